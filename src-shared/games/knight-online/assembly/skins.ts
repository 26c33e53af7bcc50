import { counted } from '../../../names.js';
import type { Geometry, Skin } from '../../../scene/scene.js';
import type { Part } from '../formats/character.js';
import { readSkins, type Influence, type SkinMesh } from '../formats/skins.js';
import { trianglesOf, type Build, type Loaded } from './build.js';
import type { Skeleton } from './skeleton.js';
import { toSceneGeometry } from './space.js';

/** Without a skeleton it lies as it is bound. Gives how high it reaches, in the game's metres. */
export function addPart(build: Build, part: Loaded<Part>, slot: string, skeleton?: Skeleton): number {
  const { surface, texture, skins: reference } = part.content;
  const skins = build.follow(part, 'mesh', reference, readSkins);
  const material = build.materials.add(part, surface, [texture]);
  if (!skins) return 0;
  const node = build.addNode({ name: slot, kind: 'part', parent: skeleton?.base ?? -1, resource: part.file });
  addLevels(build, skins, node, material, skeleton);
  return skins.content[0]!.origins.reduce((top, value, at) => (at % 3 === 1 ? Math.max(top, value) : top), 0);
}

/** Draws the level that was asked for, or the nearest finer one that is not empty. */
export function addLevels(
  build: Build,
  skins: Loaded<readonly SkinMesh[]>,
  node: number,
  material: number,
  skeleton?: Skeleton,
): void {
  const levels = skins.content;
  const filled = levels.filter((level) => trianglesOf(level) > 0);
  const asked = levels.slice(0, Math.round(build.level) + 1).findLast((level) => filled.includes(level));
  // The game draws nothing for an empty level. That is of no use for a part that is opened alone.
  const chosen = asked ?? (skeleton ? undefined : filled[0]);
  if (!asked && filled[0]) {
    const outcome = chosen ? 'so that one is shown' : 'so it is not drawn at this one';
    build.findings.warn(
      'empty-detail-level',
      `its first level of detail with triangles is ${levels.indexOf(filled[0])}, ${outcome}. Give every level a mesh`,
      { resource: skins.file },
    );
  }
  if (filled.length > 1) build.levelStep ??= 1;
  for (const level of filled) if (level !== chosen) build.hiddenTriangles += trianglesOf(level);
  if (chosen) build.addMesh({ node, material, ...skinned(build, { ...skins, content: chosen }, skeleton) });
}

export function skinned(
  build: Build,
  { file, content }: Loaded<SkinMesh>,
  skeleton?: Skeleton,
): { geometry: Geometry; skin?: Skin } {
  const { origins, normals, uvs, uvIndices } = content;
  // A Scene has one index for both, so each pair of a vertex and a UV becomes a vertex.
  const pairs = new Map<number, number>();
  const vertexOf: number[] = [];
  const uvOf: number[] = [];
  const indices = Uint32Array.from(content.indices, (vertex, corner) => {
    const uv = uvIndices[corner] ?? 0;
    const pair = vertex * 0x10000 + uv;
    if (!pairs.has(pair)) {
      pairs.set(pair, vertexOf.push(vertex) - 1);
      uvOf.push(uv);
    }
    return pairs.get(pair)!;
  });
  const gather = (values: Float32Array, from: readonly number[], width: number): Float32Array =>
    new Float32Array(from.length * width).map(
      (_, at) => values[from[Math.floor(at / width)]! * width + (at % width)] ?? 0,
    );
  const stored = {
    positions: gather(origins, vertexOf, 3),
    normals: gather(normals, vertexOf, 3),
    uvs: gather(uvs, uvOf, 2),
    indices,
  };
  const geometry = toSceneGeometry(stored, build.size);
  if (!skeleton) return { geometry };

  const jointCount = skeleton.nodes.length;
  const isKnown = ({ joint }: Influence): boolean => joint >= 0 && joint < jointCount;
  const strays = content.influences.filter((influences) => !influences.every(isKnown)).length;
  if (strays > 0 && jointCount > 0) {
    build.findings.warn(
      'missing-joint',
      `${counted(strays, 'vertex follows', 'vertices follow')} joints that the skeleton, with ${jointCount}, lacks. Use the skeleton that the skin was made for`,
      { resource: file },
    );
  }
  // The largest first, for importers that take only four.
  const kept = content.influences.map((influences) =>
    influences.filter((each) => isKnown(each) && each.weight > 0).toSorted((a, b) => b.weight - a.weight),
  );
  const bones = jointCount > 0 ? skeleton.nodes : [skeleton.root];
  return {
    geometry,
    skin: toSkin(
      vertexOf.map((vertex) => kept[vertex]!),
      bones,
    ),
  };
}

/** A vertex with no influence follows the first bone. */
function toSkin(vertices: readonly (readonly Influence[])[], bones: readonly number[]): Skin {
  const width = Math.ceil(vertices.reduce((most, { length }) => Math.max(most, length), 1) / 4) * 4;
  const joints = new Uint16Array(vertices.length * width);
  const weights = new Float32Array(joints.length);
  for (const [vertex, influences] of vertices.entries()) {
    const total = influences.reduce((sum, { weight }) => sum + weight, 0);
    weights[vertex * width] = 1;
    for (const [place, { joint, weight }] of influences.entries()) {
      joints[vertex * width + place] = joint;
      weights[vertex * width + place] = weight / total;
    }
  }
  return { bones, joints, weights };
}
