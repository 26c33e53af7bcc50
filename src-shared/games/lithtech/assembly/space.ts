import { FormatError } from '../../../bytes/format-error.js';
import type { Origin } from '../../../diagnostics/diagnostic.js';
import { toSceneGeometry, toScenePlace, toSceneTurn } from '../../../scene/left-handed.js';
import { vertexNormals } from '../../../scene/normals.js';
import type { Geometry, Quat, Skin, Vec3 } from '../../../scene/scene.js';
import type { Surface } from '../formats/model.js';

// The engine's space is left-handed and in centimetres. Everything enters a Scene through here.

export const METRES_PER_UNIT = 0.01;
/** In the engine's units. Larger numbers come from damage, and would overflow when posed. */
const FARTHEST = 1e9;

export function isSane(values: Iterable<number>): boolean {
  for (const value of values) if (!(Math.abs(value) < FARTHEST)) return false;
  return true;
}

export function placeOf(position: ArrayLike<number> & Iterable<number>): Vec3 {
  return toScenePlace(isSane(position) ? position : [0, 0, 0], METRES_PER_UNIT);
}

export function turnOf(rotation: ArrayLike<number> & Iterable<number>): Quat {
  return toSceneTurn(isSane(rotation) ? rotation : [0, 0, 0, 1]);
}

export function geometryOf(
  { positions, normals, uvs, indices }: Pick<Surface, 'positions' | 'normals' | 'uvs' | 'indices'>,
  source: Origin,
): Geometry {
  if (!isSane(positions)) throw new FormatError(source, 'a mesh has positions that are not sensible numbers');
  const own = {
    positions: positions.slice(),
    normals: normals?.slice() ?? vertexNormals(positions, indices),
    uvs: isSane(uvs) ? uvs : uvs.map((value) => (isSane([value]) ? value : 0)),
    indices,
  };
  return toSceneGeometry(own, METRES_PER_UNIT);
}

/** The model's nodes are the first `nodeCount` of the Scene's. A vertex with no usable weight follows its first node. */
export function skinOf({ positions, nodes, weights: stored }: Surface, nodeCount: number): Skin {
  const width = nodes.length / (positions.length / 3);
  const boneOf = new Map<number, number>();
  const joints = new Uint16Array(nodes.length);
  const weights = stored.map((weight, at) => (weight > 0 && weight < Infinity && nodes[at]! < nodeCount ? weight : 0));
  for (let first = 0; first < weights.length; first += width) {
    let sum = 0;
    for (let at = first; at < first + width; at++) sum += weights[at]!;
    if (sum === 0) weights[first] = sum = 1;
    for (let at = first; at < first + width; at++) {
      if (weights[at] === 0) continue;
      weights[at]! /= sum;
      const node = nodes[at]! < nodeCount ? nodes[at]! : 0;
      if (!boneOf.has(node)) boneOf.set(node, boneOf.size);
      joints[at] = boneOf.get(node)!;
    }
  }
  return { bones: [...boneOf.keys()], joints, weights };
}
