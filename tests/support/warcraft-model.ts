import { encodeUtf8 } from '../../src-shared/bytes/code-pages.js';
import { readModel, writeBinaryModel } from '../../src-shared/games/warcraft3/formats/mdx/mdx.js';

export const SENTRY_TEXTURE = 'Textures\\Sentry.blp';
/** The body's eight and the corpse's two. */
export const SENTRY_TRIANGLES = 10;

/** Each sequence's start and end. In Walk the head rises by 20; in Death the body falls and gives way to the corpse. */
export const SENTRY_SEQUENCES = { Stand: [0, 1000], Walk: [2000, 3000], Death: [4000, 5000] } as const;

export interface Sentry {
  readonly version?: number;
  readonly texture?: string;
  /** Names for the three sequences, in order. With fewer names there are fewer sequences. */
  readonly sequences?: readonly string[];
  /** The attachment's name, or null for none. Its object id is 2, so further nodes start at 3. */
  readonly origin?: string | null;
  /** Statements for the skin's layer, and for the head bone. Of two with one keyword, the later counts. */
  readonly layer?: string;
  readonly head?: string;
  /** Further blocks. There are pivots for object ids up to 7. */
  readonly extra?: string;
  /** Texts to replace, each of which must occur. */
  readonly replace?: Readonly<Record<string, string>>;
}

/** A unit of our own, 100 high: a team-coloured double pyramid on two bones, and a flat corpse that only Death shows. */
export function sentryText(sentry: Sentry = {}): string {
  const { version = 800, texture = SENTRY_TEXTURE, origin = 'Origin Ref', layer = '', head = '', extra = '' } = sentry;
  const { sequences = Object.keys(SENTRY_SEQUENCES), replace = {} } = sentry;
  const extent = 'MinimumExtent { -30, -30, 0 }, MaximumExtent { 30, 30, 100 }, BoundsRadius 65,';
  const anims = Object.values(SENTRY_SEQUENCES)
    .slice(0, sequences.length)
    .map(([start, end], index) => {
      const playing = ['', 'MoveSpeed 270,', 'NonLooping,'][index];
      return `Anim "${sequences[index]}" { Interval { ${start}, ${end} }, ${playing} ${extent} }`;
    });
  const text = `Version { FormatVersion ${version}, }
Model "Sentry" { BlendTime 150, ${extent} }
Sequences ${anims.length} {
  ${anims.join('\n  ')}
}
Textures 2 {
  Bitmap { Image "${texture}", }
  Bitmap { Image "", ReplaceableId 1, }
}
Materials 2 {
  Material {
    Layer { FilterMode None, Unshaded, static TextureID 1, }
    Layer { FilterMode Blend, static TextureID 0, ${layer} }
  }
  Material { Layer { FilterMode Transparent, TwoSided, static TextureID 0, } }
}
Geoset {
  Vertices 6 { { 0, 0, 0 }, { 30, 0, 50 }, { 0, 20, 50 }, { -20, 0, 50 }, { 0, -20, 50 }, { 0, 0, 100 }, }
  Normals 6 { { 0, 0, -1 }, { 1, 0, 0 }, { 0, 1, 0 }, { -1, 0, 0 }, { 0, -1, 0 }, { 0, 0, 1 }, }
  TVertices 6 { { 0.5, 1 }, { 0.5, 0.5 }, { 1, 0.5 }, { 0.5, 0.5 }, { 0, 0.5 }, { 0.5, 0 }, }
  VertexGroup { 0, 1, 1, 1, 1, 2, }
  Faces 1 24 { Triangles { { 0, 2, 1, 0, 3, 2, 0, 4, 3, 0, 1, 4, 5, 1, 2, 5, 2, 3, 5, 3, 4, 5, 4, 1 }, } }
  Groups 3 4 { Matrices { 0 }, Matrices { 0, 1 }, Matrices { 1 }, }
  ${extent}
  MaterialID 0,
  SelectionGroup 0,
}
Geoset {
  Vertices 4 { { -30, -30, 1 }, { 30, -30, 1 }, { 30, 30, 1 }, { -30, 30, 1 }, }
  Normals 4 { { 0, 0, 1 }, { 0, 0, 1 }, { 0, 0, 1 }, { 0, 0, 1 }, }
  TVertices 4 { { 0, 1 }, { 1, 1 }, { 1, 0 }, { 0, 0 }, }
  VertexGroup { 0, 0, 0, 0, }
  Faces 1 6 { Triangles { { 0, 1, 2, 0, 2, 3 }, } }
  Groups 1 1 { Matrices { 0 }, }
  MaterialID 1,
  SelectionGroup 0,
}
GeosetAnim { GeosetId 0, Alpha 2 { DontInterp, 4000: 1, 4800: 0, } }
GeosetAnim { GeosetId 1, Alpha 4 { DontInterp, 0: 0, 2000: 0, 4000: 0, 4800: 1, } }
Bone "Root" {
  ObjectId 0, GeosetId Multiple, GeosetAnimId None,
  Rotation 3 { Linear, 4000: { 0, 0, 0, 1 }, 4700: { 0, -0.707107, 0, 0.707107 }, 4800: { 0, 0, 0, 1 }, }
}
Bone "Head" {
  ObjectId 1, Parent 0, GeosetId 0, GeosetAnimId 0,
  Translation 3 { Linear, 2000: { 0, 0, 0 }, 2500: { 0, 0, 20 }, 3000: { 0, 0, 0 }, }
  ${head}
}
${origin === null ? '' : `Attachment "${origin}" { ObjectId 2, AttachmentID 0, }`}
${extra}
PivotPoints 8 { { 0, 0, 0 }, { 0, 0, 75 }, { 0, 0, 0 }, ${'{ 0, 0, 50 }, '.repeat(5)}}
`;
  return Object.entries(replace).reduce((changed, [from, to]) => {
    if (!changed.includes(from)) throw new Error(`The sentry has no "${from}"`);
    return changed.replace(from, () => to);
  }, text);
}

export function sentryMdl(sentry?: Sentry): Uint8Array {
  return encodeUtf8(sentryText(sentry));
}

export function sentryMdx(sentry?: Sentry): Uint8Array {
  return writeBinaryModel(readModel(sentryMdl(sentry), 'sentry.mdl'));
}
