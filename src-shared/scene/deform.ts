import { matrixAt, type Matrices, type Poser, type Viewing } from './pose.js';
import type { Clip, Geometry, Mesh } from './scene.js';

export type Shape = Pick<Mesh, 'node' | 'geometry' | 'skin'>;

/** `width` node indices and weights per vertex. A rigid mesh follows its own node alone. */
export interface Influences {
  readonly nodes: Uint16Array;
  readonly weights: Float32Array;
  readonly width: number;
}

export function influencesOf({ node, geometry, skin }: Shape): Influences {
  const count = geometry.positions.length / 3;
  if (skin) {
    const nodes = skin.joints.map((joint) => skin.bones[joint] ?? node);
    return { nodes, weights: skin.weights, width: nodes.length / count };
  }
  const size = count * 4;
  return {
    width: 4,
    nodes: new Uint16Array(size).fill(node),
    weights: new Float32Array(size).map((_, at) => (at % 4 === 0 ? 1 : 0)),
  };
}

/** The mesh in the world, in the pose that skins are bound in. */
export function boundGeometry(poser: Pick<Poser, 'bind'>, mesh: Shape): Geometry {
  const matrix = matrixAt(poser.bind, mesh.node);
  return transform(mesh.geometry, () => matrix);
}

/** The Scene's meshes in the world, `time` seconds into the clip, or at rest. */
export function posedGeometries(
  poser: Poser,
  clip?: Clip,
  time = 0,
  shapes: readonly Shape[] = poser.scene.meshes,
  viewing?: Viewing,
): Geometry[] {
  const deformation = poser.deformation(clip, time, viewing);
  const blended = new Float32Array(16);
  return shapes.map((mesh) => {
    const influences = influencesOf(mesh);
    return transform(boundGeometry(poser, mesh), (vertex) => blend(deformation, influences, vertex, blended));
  });
}

export function blend(
  matrices: Matrices,
  { nodes, weights, width }: Influences,
  vertex: number,
  out: Float32Array,
): Float32Array {
  out.fill(0);
  for (let at = vertex * width; at < (vertex + 1) * width; at++) {
    const weight = weights[at]!;
    if (weight === 0) continue;
    for (let cell = 0; cell < 16; cell++) out[cell]! += weight * matrices[nodes[at]! * 16 + cell]!;
  }
  return out;
}

function transform(geometry: Geometry, matrixOf: (vertex: number) => Float32Array): Geometry {
  const positions = new Float32Array(geometry.positions.length);
  const normals = new Float32Array(positions.length);
  for (let at = 0; at < positions.length; at += 3) {
    const matrix = matrixOf(at / 3);
    for (let axis = 0; axis < 3; axis++) {
      positions[at + axis] = dotRow(matrix, axis, geometry.positions, at) + matrix[12 + axis]!;
      normals[at + axis] = dotRow(matrix, axis, geometry.normals, at);
    }
  }
  return { ...geometry, positions, normals: normalise(normals) };
}

function dotRow(matrix: Float32Array, row: number, vectors: Float32Array, at: number): number {
  return matrix[row]! * vectors[at]! + matrix[4 + row]! * vectors[at + 1]! + matrix[8 + row]! * vectors[at + 2]!;
}

/** Brings each vector to unit length, in place. One with no direction points along Y. */
export function normalise(vectors: Float32Array): Float32Array {
  for (let at = 0; at < vectors.length; at += 3) {
    const length = Math.sqrt(vectors[at]! ** 2 + vectors[at + 1]! ** 2 + vectors[at + 2]! ** 2);
    if (length > 1e-20 && length < Infinity) for (let axis = 0; axis < 3; axis++) vectors[at + axis]! /= length;
    else vectors.set([0, 1, 0], at);
  }
  return vectors;
}
