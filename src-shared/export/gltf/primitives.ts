import type { Document, Material, Primitive } from '@gltf-transform/core';
import { joinArrays } from '../../bytes/join.js';
import type { Influences } from '../../scene/deform.js';
import type { Geometry } from '../../scene/scene.js';
import { addAccessor } from './accessors.js';
import { toLinear } from './materials.js';
import { tangentsOf } from './tangents.js';

export interface Piece {
  readonly geometry: Geometry;
  /** Here the nodes are indices into the skin's joints. */
  readonly influences?: Influences;
}

/** Joins pieces that share a material into one primitive. */
export function addPrimitive(document: Document, pieces: readonly Piece[], material: Material): Primitive {
  const floats = (pick: (piece: Piece) => ArrayLike<number>): Float32Array =>
    joinArrays(Float32Array, pieces.map(pick));
  const positions = floats(({ geometry }) => geometry.positions);
  const primitive = document
    .createPrimitive()
    .setMaterial(material)
    .setIndices(addAccessor(document, 'SCALAR', joinIndices(pieces, positions.length / 3)));
  const set = (name: string, type: 'VEC2' | 'VEC3' | 'VEC4', values: Float32Array | Uint16Array): void =>
    void primitive.setAttribute(name, addAccessor(document, type, values));

  const normals = floats(({ geometry }) => geometry.normals);
  const uvs = floats(({ geometry }) => geometry.uvs);
  set('POSITION', 'VEC3', positions);
  set('NORMAL', 'VEC3', normals);
  set('TEXCOORD_0', 'VEC2', uvs);
  if (pieces.some(({ geometry }) => geometry.colours)) set('COLOR_0', 'VEC4', floats(linearColours));
  if (material.getNormalTexture())
    set(
      'TANGENT',
      'VEC4',
      floats(({ geometry }) => tangentsOf(geometry)),
    );
  if (pieces[0]?.influences) {
    const tidied = pieces.map(({ influences }) => tidyInfluences(influences!));
    // glTF holds them in sets of four.
    for (let first = 0; tidied.some(({ width }) => width > first); first += 4) {
      const four = (part: 'nodes' | 'weights'): Float32Array =>
        joinArrays(
          Float32Array,
          tidied.map((each) => fourOf(each[part], each.width, first)),
        );
      set(`JOINTS_${first / 4}`, 'VEC4', Uint16Array.from(four('nodes')));
      set(`WEIGHTS_${first / 4}`, 'VEC4', four('weights'));
    }
  }
  return primitive;
}

function linearColours({ geometry: { colours, positions } }: Piece): Float32Array {
  if (!colours) return new Float32Array((positions.length / 3) * 4).fill(1);
  return colours.map((value, at) => (at % 4 === 3 ? value : toLinear(value)));
}

function joinIndices(pieces: readonly Piece[], vertexCount: number): Uint16Array | Uint32Array {
  const size = pieces.reduce((sum, { geometry }) => sum + geometry.indices.length, 0);
  const joined = vertexCount < 0xffff ? new Uint16Array(size) : new Uint32Array(size);
  let at = 0;
  let firstVertex = 0;
  for (const { geometry } of pieces) {
    for (const index of geometry.indices) joined[at++] = firstVertex + index;
    firstVertex += geometry.positions.length / 3;
  }
  return joined;
}

function fourOf(values: ArrayLike<number>, width: number, first: number): Float32Array {
  const four = new Float32Array((values.length / width) * 4);
  return first < width ? four.map((_, at) => values[(at >> 2) * width + first + (at & 3)]!) : four;
}

/** glTF wants each joint once per vertex, and joint 0 wherever the weight is 0. */
function tidyInfluences(influences: Influences): Influences {
  const { width } = influences;
  const [joints, weights] = [influences.nodes.slice(), influences.weights.slice()];
  for (let at = 0; at < joints.length; at++) {
    for (let earlier = at - (at % width); earlier < at; earlier++) {
      if (joints[earlier] !== joints[at] || weights[earlier] === 0) continue;
      weights[earlier]! += weights[at]!;
      weights[at] = 0;
    }
    if (weights[at] === 0) joints[at] = 0;
  }
  return { nodes: joints, weights, width };
}
