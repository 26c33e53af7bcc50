import type { TextEncoding } from '../../../../bytes/code-pages.js';
import { formatDiagnostics, type Diagnostic } from '../../../../diagnostics/diagnostic.js';
import type { ModelNode } from './nodes.js';
import type { Animated, Track, Vec3 } from './tracks.js';

export * from './nodes.js';
export * from './tracks.js';

/**
 * What an MDX or MDL file holds, in the game's space: Z up, facing +X, times in milliseconds, -1 for no id.
 * Ids are as stored and can point at nothing; `faults` lists those that do.
 * Typed arrays are views of one shared buffer: copy one before changing it or moving it to another thread.
 */
export interface Model {
  readonly isBinary: boolean;
  readonly version: number;
  readonly name: string;
  readonly animationFile: string;
  /** A mark that some editors leave in the last bytes of that field. */
  readonly watermark: string;
  readonly extent: Extent;
  readonly blendTime: number;
  readonly sequences: readonly Sequence[];
  /** The length of each. */
  readonly globalSequences: readonly number[];
  readonly textures: readonly Texture[];
  readonly sounds: readonly Sound[];
  readonly materials: readonly Material[];
  readonly textureAnimations: readonly TextureAnimation[];
  readonly geosets: readonly Geoset[];
  readonly geosetAnimations: readonly GeosetAnimation[];
  /** In the file's order. Look one up by `objectId`, which can have gaps, and not by its place here. */
  readonly nodes: readonly ModelNode[];
  /** Three numbers per object id. There can be fewer or more than there are nodes. */
  readonly pivots: Float32Array;
  readonly cameras: readonly Camera[];
  readonly faceEffects: readonly FaceEffect[];
  /** Twelve numbers per node and camera, or none. */
  readonly bindPose: Float32Array;
  readonly unknownChunks: readonly UnknownChunk[];
  /** The tags of a binary file in its own order, empty chunks included. */
  readonly chunkOrder: readonly string[];
  /** What its names and paths were decoded as. */
  readonly encoding: TextEncoding;
  /** The bytes of each that is not ASCII, which are written back unchanged. */
  readonly storedNames: ReadonlyMap<string, Uint8Array>;
  /** What could not be read as it stands. These do not name the file. */
  readonly warnings: readonly Diagnostic[];
  /** Where a model that was read whole contradicts itself. */
  readonly faults: readonly ModelFault[];
}

export interface ModelFault {
  /**
   * - `reference`: it names something that is not there, and that changes what is drawn.
   * - `value`: it is not what the format allows, but real models with it are in use.
   */
  readonly kind: 'reference' | 'value';
  /** Such as `geoset 2`. */
  readonly part: string;
  readonly message: string;
}

export function complaintsOf({ warnings, faults }: Model): string[] {
  return [...formatDiagnostics(warnings), ...faults.map(({ message }) => message)];
}

export interface Extent {
  readonly radius: number;
  readonly min: Vec3;
  readonly max: Vec3;
}

export const SequenceFlag = { nonLooping: 1 } as const;

export interface Sequence {
  readonly name: string;
  readonly start: number;
  readonly end: number;
  readonly moveSpeed: number;
  readonly flags: number;
  readonly rarity: number;
  readonly syncPoint: number;
  readonly extent: Extent;
}

export const TextureFlag = { wrapWidth: 1, wrapHeight: 2 } as const;

export interface Texture {
  /** 0 for none, 1 for team colour, 2 for team glow. */
  readonly replaceableId: number;
  readonly path: string;
  readonly flags: number;
}

export interface Sound {
  readonly path: string;
  readonly volume: number;
  readonly pitch: number;
  readonly flags: number;
}

export const MaterialFlag = {
  constantColor: 0x1,
  twoSided: 0x2,
  sortNearZ: 0x8,
  sortFarZ: 0x10,
  fullResolution: 0x20,
} as const;

export interface Material {
  /** Higher is drawn later. */
  readonly priority: number;
  readonly flags: number;
  /** Only in versions 900 and 1000. Ask the layer whether it is HD. */
  readonly shader: string;
  /** An HD material has one layer with a texture per slot, in every version. */
  readonly layers: readonly Layer[];
  /** The layer per slot that versions 900 and 1000 store for an HD material. Only for writing it back. */
  readonly storedLayers?: readonly Layer[];
}

export const FilterMode = {
  none: 0,
  transparent: 1,
  blend: 2,
  additive: 3,
  addAlpha: 4,
  modulate: 5,
  modulate2x: 6,
} as const;

export const LayerFlag = {
  unshaded: 0x1,
  sphereMap: 0x2,
  wrapWidth: 0x4,
  wrapHeight: 0x8,
  twoSided: 0x10,
  unfogged: 0x20,
  noDepthTest: 0x40,
  noDepthWrite: 0x80,
  unlit: 0x100,
} as const;

export const Shader = { classic: 0, hd: 1 } as const;

export const Slot = { baseColor: 0, normal: 1, orm: 2, emissive: 3, teamColor: 4, environment: 5 } as const;

/** The value is an index into the model's textures. A track makes a flip-book. */
export interface LayerTexture extends Animated<number> {
  readonly slot: number;
}

export interface Layer {
  /** A `FilterMode`, or junk. */
  readonly filterMode: number;
  readonly flags: number;
  /** A `Shader`. Versions after 1200 have further ones. */
  readonly shader: number;
  /** A classic layer has one, in slot 0. */
  readonly textures: readonly LayerTexture[];
  readonly textureAnimation: number;
  readonly uvSet: number;
  readonly alpha: Animated<number>;
  readonly emissiveGain: Animated<number>;
  readonly fresnelColor: Animated<Vec3>;
  readonly fresnelOpacity: Animated<number>;
  readonly fresnelTeamColor: Animated<number>;
}

export interface TextureAnimation {
  readonly translation?: Track;
  readonly rotation?: Track;
  readonly scaling?: Track;
}

export const TRIANGLE_LIST = 4;
export const UNSELECTABLE = 4;

export interface Geoset {
  readonly name: string;
  /** Levels 0 and -1 are the full detail. */
  readonly lod: number;
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  /** Four numbers a vertex, or none. */
  readonly tangents: Float32Array;
  readonly uvSets: readonly Float32Array[];
  /** The runs into which `indices` is divided. Every known file has triangle lists only. */
  readonly runTypes: Uint32Array;
  readonly runLengths: Uint32Array;
  readonly indices: Uint16Array;
  /** Each vertex's matrix group. It can be empty beside `skin`. */
  readonly vertexGroups: Uint8Array;
  /** How many of `groupNodes` belong to each group. */
  readonly groupSizes: Uint32Array;
  /** Object ids, one group after another. */
  readonly groupNodes: Int32Array;
  /** Per vertex four bones and then four weights that sum to 255, or empty. It replaces the groups. */
  readonly skin: Uint8Array | Uint16Array;
  readonly material: number;
  readonly selectionGroup: number;
  readonly selectionFlags: number;
  readonly extent: Extent;
  /** Seven numbers each (radius, min, max). Meant as one per sequence, but the count often differs. */
  readonly sequenceExtents: Float32Array;
}

export const GeosetAnimationFlag = { dropShadow: 1, color: 2 } as const;

export interface GeosetAnimation {
  readonly geoset: number;
  readonly flags: number;
  readonly alpha: Animated<number>;
  readonly color: Animated<Vec3>;
}

export interface Camera {
  readonly name: string;
  readonly position: Vec3;
  readonly target: Vec3;
  /** In radians. */
  readonly fieldOfView: number;
  readonly far: number;
  readonly near: number;
  /** Offsets from `position` and `target`. */
  readonly translation?: Track;
  readonly targetTranslation?: Track;
  readonly roll?: Track;
  /** After version 1200. */
  readonly focusDistance?: Track;
  readonly focalLength?: Track;
  readonly fStop?: Track;
}

export interface FaceEffect {
  readonly target: string;
  readonly path: string;
}

export interface UnknownChunk {
  readonly tag: string;
  readonly bytes: Uint8Array;
}
