import type { Animated, NodeKind, Track } from './model.js';

/** A tag as the little-endian number that a file holds. */
export function codeOf(tag: string): number {
  return tag.charCodeAt(0) | (tag.charCodeAt(1) << 8) | (tag.charCodeAt(2) << 16) | (tag.charCodeAt(3) << 24);
}

export function tagOf(code: number): string {
  return String.fromCharCode(code & 255, (code >> 8) & 255, (code >> 16) & 255, code >>> 24);
}

/** `bgr` is a colour whose keys are stored blue first. */
export type ValueType = 'float' | 'integer' | 'vector' | 'bgr' | 'quaternion';

export const WIDTHS: Readonly<Record<ValueType, number>> = { float: 1, integer: 1, vector: 3, bgr: 3, quaternion: 4 };

export interface TrackTag {
  readonly tag: string;
  readonly code: number;
  readonly type: ValueType;
  readonly width: number;
  /** The owner's property that holds the track. */
  readonly field: string;
}

function tagList(...rows: (readonly [tag: string, field: string, type?: ValueType])[]): readonly TrackTag[] {
  return rows.map(([tag, field, type = 'float']) => ({ tag, code: codeOf(tag), type, width: WIDTHS[type], field }));
}

/**
 * The tracks that each owner can have. The binary reader gets them in this order.
 * Only `KGAC` is known to be stored blue first; the other colours of version 800 are taken to follow it.
 */
export const TRACK_TAGS = {
  node: tagList(['KGTR', 'translation', 'vector'], ['KGRT', 'rotation', 'quaternion'], ['KGSC', 'scaling', 'vector']),
  layer: tagList(
    ['KMTF', 'texture', 'integer'],
    ['KMTA', 'alpha'],
    ['KMTE', 'emissiveGain'],
    ['KFC3', 'fresnelColor', 'vector'],
    ['KFCA', 'fresnelOpacity'],
    ['KFTC', 'fresnelTeamColor'],
  ),
  textureAnimation: tagList(
    ['KTAT', 'translation', 'vector'],
    ['KTAR', 'rotation', 'quaternion'],
    ['KTAS', 'scaling', 'vector'],
  ),
  geosetAnimation: tagList(['KGAO', 'alpha'], ['KGAC', 'color', 'bgr']),
  light: tagList(
    ['KLAS', 'attenuationStart'],
    ['KLAE', 'attenuationEnd'],
    ['KLAC', 'color', 'bgr'],
    ['KLAI', 'intensity'],
    ['KLBC', 'ambientColor', 'bgr'],
    ['KLBI', 'ambientIntensity'],
    ['KLAV', 'visibility'],
    ['KLSS', 'shadowStart'],
    ['KLSE', 'shadowEnd'],
    ['KLQF', 'quadraticFalloff'],
    ['KLLF', 'linearFalloff'],
    ['KLDA', 'damping'],
  ),
  attachment: tagList(['KATV', 'visibility']),
  modelEmitter: tagList(
    ['KPEE', 'rate'],
    ['KPEG', 'gravity'],
    ['KPLN', 'longitude'],
    ['KPLT', 'latitude'],
    ['KPEL', 'life'],
    ['KPES', 'speed'],
    ['KPEV', 'visibility'],
  ),
  particles: tagList(
    ['KP2S', 'speed'],
    ['KP2R', 'variation'],
    ['KP2L', 'latitude'],
    ['KP2G', 'gravity'],
    ['KP2E', 'rate'],
    ['KP2N', 'width'],
    ['KP2W', 'length'],
    ['KP2V', 'visibility'],
  ),
  popcorn: tagList(
    ['KPPL', 'life'],
    ['KPPE', 'rate'],
    ['KPPS', 'speed'],
    ['KPPC', 'color', 'vector'],
    ['KPPA', 'alpha'],
    ['KPPV', 'visibility'],
  ),
  ribbon: tagList(
    ['KRHA', 'heightAbove'],
    ['KRHB', 'heightBelow'],
    ['KRAL', 'alpha'],
    ['KRCO', 'color', 'bgr'],
    ['KRTX', 'cell', 'integer'],
    ['KRVS', 'visibility'],
  ),
  camera: tagList(
    ['KCTR', 'translation', 'vector'],
    ['KTTR', 'targetTranslation', 'vector'],
    ['KCRL', 'roll'],
    ['IDUF', 'focusDistance'],
    ['ELAF', 'focalLength'],
    ['PTSF', 'fStop'],
  ),
} as const;

export const TAGS_BY_CODE: ReadonlyMap<number, TrackTag> = new Map(
  Object.values(TRACK_TAGS).flatMap((owner) => owner.map((each) => [each.code, each])),
);

export const FLIP_BOOK = TRACK_TAGS.layer[0]!;

/** Swaps red and blue in place. */
export function swapColors(values: Float32Array): Float32Array {
  for (let at = 0; at + 2 < values.length; at += 3) {
    const first = values[at]!;
    values[at] = values[at + 2]!;
    values[at + 2] = first;
  }
  return values;
}

/** The track in a property that is either a track or an animated field. */
export function trackIn(owner: object, field: string): Track | undefined {
  const held = (owner as Record<string, Track | Animated<unknown> | undefined>)[field];
  return held && ('times' in held ? held : held.track);
}

/** An owner's tracks with their tags, in the order that its file had them. */
export function tracksOf(owner: object, tags: readonly TrackTag[]): (readonly [TrackTag, Track])[] {
  return tags
    .flatMap((tag) => {
      const track = trackIn(owner, tag.field);
      return track ? [[tag, track] as const] : [];
    })
    .toSorted(([, a], [, b]) => (a.place ?? 0) - (b.place ?? 0));
}

/** The tags of a node's own tracks, beyond the three that every node has. */
export function tagsOfKind(kind: NodeKind): readonly TrackTag[] {
  return kind in TRACK_TAGS ? TRACK_TAGS[kind as keyof typeof TRACK_TAGS] : [];
}
