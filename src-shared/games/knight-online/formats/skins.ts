import { fileOf, type N3Reader } from './blocks.js';

export const DETAIL_LEVELS = 4;

export interface Influence {
  readonly joint: number;
  readonly weight: number;
}

export interface SkinMesh {
  readonly name: string;
  /** In the bind pose. Files also hold positions, which are often those of some other pose. */
  readonly origins: Float32Array;
  readonly normals: Float32Array;
  readonly indices: Uint16Array;
  /** They have indices of their own. Both may be empty. */
  readonly uvs: Float32Array;
  readonly uvIndices: Uint16Array;
  /** Per vertex. */
  readonly influences: readonly (readonly Influence[])[];
}

/** `.n3cskin` */
export const readSkin = fileOf(readSkinBlock);

/** `.n3cskins`: the levels of detail, the finest first. Any may be empty. */
export const readSkins = fileOf((reader): SkinMesh[] => {
  reader.text('name');
  return Array.from({ length: DETAIL_LEVELS }, () => readSkinBlock(reader));
});

function readSkinBlock(reader: N3Reader): SkinMesh {
  const name = reader.text('name');
  const counts = [reader.count('faces', 0), reader.count('vertices', 0), reader.count('UVs', 0)] as const;
  const [faces, vertices, uvCount] = counts[0] > 0 && counts[1] > 0 ? counts : [0, 0, 0];
  const stored = reader.numbers(vertices * 6, 'vertices');
  const normals = new Float32Array(vertices * 3).map((_, at) => stored[Math.floor(at / 3) * 6 + 3 + (at % 3)]!);
  const indices = reader.indices(faces * 3, vertices, 'vertices');
  const uvs = reader.numbers(uvCount * 2, 'UVs');
  const uvIndices = reader.indices(uvCount > 0 ? faces * 3 : 0, uvCount, 'UVs');

  const origins = new Float32Array(vertices * 3);
  const influences = Array.from({ length: vertices }, (_, vertex) => {
    origins.set(reader.vec3('origin'), vertex * 3);
    const count = reader.count('influences', 4);
    reader.take(8, 'stale pointers');
    const joints = Array.from({ length: count }, () => reader.i32('joint'));
    return joints.map((joint) => ({ joint, weight: count > 1 ? reader.number('weight') : 1 }));
  });
  return { name, origins, normals, indices, uvs, uvIndices, influences };
}
