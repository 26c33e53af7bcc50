import { vec3 } from 'gl-matrix';
import type { Chunk, CompressedMesh, PackedMesh, Part, WeldedTriangle } from '../formats/nif/blocks/havok/meshes.js';
import type { Patch } from './patch.js';

/** A patch for each chunk, made when it is asked for, and then the big triangles. */
export function* compressedPatches(mesh: CompressedMesh): Generator<Patch> {
  for (const chunk of mesh.chunks) {
    const stored = mesh.chunks[chunk.reference ?? -1] ?? chunk;
    yield {
      material: mesh.materials[chunk.material],
      points: pointsOf(stored, mesh.step, mesh.transforms[chunk.transform]),
      ...trianglesOf(stored),
    };
  }
  for (const [material, triangles] of Map.groupBy(mesh.bigTriangles, (triangle) => triangle.material)) {
    yield patchOf(triangles, mesh.bigPoints, mesh.materials[material]);
  }
}

function pointsOf(chunk: Chunk, step: number, transform?: CompressedMesh['transforms'][number]): Float32Array {
  const points = Float32Array.from(chunk.vertices, (steps, at) => steps * step + chunk.translation[at % 3]!);
  if (!transform) return points;
  // As in any of Havok's transforms, the rotation comes first.
  for (let at = 0; at + 3 <= points.length; at += 3) {
    const point = points.subarray(at, at + 3);
    vec3.add(point, vec3.transformQuat(point, point, transform.rotation), transform.translation);
  }
  return points;
}

function trianglesOf({ indices, stripLengths, welding }: Chunk): Pick<Patch, 'corners' | 'welding'> {
  const corners: number[] = [];
  const welds: number[] = [];
  /** Reversing every other triangle of a strip also puts its edges in the order of its welding bits. */
  const add = (at: number, isReversed: boolean): void => {
    const [a, b, c] = [indices[at]!, indices[at + 1]!, indices[at + 2]!];
    if (a === b || b === c || c === a) return;
    corners.push(isReversed ? c : a, b, isReversed ? a : c);
    welds.push(welding[at]!);
  };
  let start = 0;
  for (const length of stripLengths) {
    const end = Math.min(start + length, indices.length);
    for (let at = start; at + 3 <= end; at++) add(at, (at - start) % 2 === 1);
    start = end;
  }
  for (let at = start; at + 3 <= indices.length; at += 3) add(at, false);
  return { corners, welding: welding.length >= indices.length ? welds : undefined };
}

export function packedPatches({ triangles, points }: PackedMesh, parts: readonly Part[]): Patch[] {
  const materials = Array.from<number | undefined>({ length: points.length / 3 }).fill(parts.at(-1)?.material);
  let start = 0;
  for (const { vertexCount, material } of parts) materials.fill(material, start, (start += vertexCount));
  const byMaterial = Map.groupBy(triangles, ({ corners }) => materials[corners[0]]);
  return Array.from(byMaterial, ([material, own]) => patchOf(own, points, material));
}

function patchOf(triangles: readonly WeldedTriangle[], points: Float32Array, material: number | undefined): Patch {
  const welding = triangles.map((triangle) => triangle.welding);
  const corners = triangles.flatMap((triangle) => triangle.corners);
  // Zeros throughout mean that the mesh was never welded.
  return { material, points, corners, welding: welding.some(Boolean) ? welding : undefined };
}
