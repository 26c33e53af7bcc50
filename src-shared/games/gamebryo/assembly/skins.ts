import { counted } from '../../../names.js';
import type { Skin } from '../../../scene/scene.js';
import type { ShapeBlock, Triangles } from '../formats/nif/blocks/shapes.js';
import type { Partition, SkinBone } from '../formats/nif/blocks/skins.js';
import { follow } from '../formats/nif/nif.js';
import { partitionsOf } from '../formats/nif/triangles.js';
import type { Build, Model } from './build.js';
import { toSceneMatrix } from './space.js';

const WIDTH = 4;

/** The four largest weights of each vertex. */
class Weights {
  readonly joints: Uint16Array;
  readonly weights: Float32Array;

  constructor(
    private readonly vertexCount: number,
    private readonly boneCount: number,
  ) {
    this.joints = new Uint16Array(vertexCount * WIDTH);
    this.weights = new Float32Array(vertexCount * WIDTH);
  }

  add(vertex: number, bone: number, weight: number): void {
    if (!(weight > 0 && weight < Infinity && vertex < this.vertexCount && bone < this.boneCount)) return;
    const { joints, weights } = this;
    let at = vertex * WIDTH + WIDTH - 1;
    if (weight <= weights[at]!) return;
    for (; at % WIDTH > 0 && weights[at - 1]! < weight; at--) {
      weights[at] = weights[at - 1]!;
      joints[at] = joints[at - 1]!;
    }
    weights[at] = weight;
    joints[at] = bone;
  }

  has(vertex: number): boolean {
    return this.weights[vertex * WIDTH]! > 0;
  }

  /** A vertex with no weight follows the first bone. */
  normalise(): void {
    const { weights } = this;
    for (let at = 0; at < weights.length; at += WIDTH) {
      const sum = weights[at]! + weights[at + 1]! + weights[at + 2]! + weights[at + 3]!;
      if (sum === 0) weights[at] = 1;
      else for (let part = at; part < at + WIDTH; part++) weights[part]! /= sum;
    }
  }
}

/** Undefined for a shape that has no skin, or none that can be used. */
export function skinOf(build: Build, model: Model, shape: ShapeBlock, node: number, data: Triangles): Skin | undefined {
  const { nif, file, nodeOf } = model;
  const instance = follow(nif, shape.skin, 'skin');
  const bones = instance && follow(nif, instance.data, 'skinData')?.bones.slice(0, instance.bones.length);
  if (!instance || !bones?.length) return undefined;
  const nodes = bones.map((_, at) => nodeOf.get(instance.bones[at]!));
  const stand = nodes.findIndex((bone) => bone !== undefined);
  const lost = nodes.filter((bone) => bone === undefined).length;
  if (lost > 0) {
    const message = `the file lacks ${counted(lost, 'bone')} of the skin of "${shape.name}". Export the mesh again with all its bones`;
    build.findings.warn('missing-bone', message, { resource: file });
  }
  if (stand < 0) return undefined;

  const weights = new Weights(data.positions!.length / 3, bones.length);
  if (data.weights && data.bones) addPacked(weights, data.weights, data.bones);
  else addByBone(weights, bones);
  for (const partition of partitionsOf(nif, shape)?.parts ?? []) addPartition(weights, partition);
  weights.normalise();

  const usable = nodes.map((bone, at) => (bone === undefined ? stand : at));
  const inverseBinds = usable.map((at) => toSceneMatrix(bones[at]!.inverseBind));
  const bound = build.binder.bind(
    node,
    usable.map((at) => nodes[at]!),
    inverseBinds,
  );
  return { bones: bound, joints: weights.joints, weights: weights.weights };
}

function addPacked(weights: Weights, values: Float32Array, bones: Uint8Array): void {
  for (let at = 0; at < values.length; at++) weights.add(at >> 2, bones[at]!, values[at]!);
}

function addByBone(weights: Weights, bones: readonly SkinBone[]): void {
  for (const [bone, { vertices, weights: values }] of bones.entries()) {
    for (let at = 0; at < vertices.length; at++) weights.add(vertices[at]!, bone, values[at]!);
  }
}

/** Only for vertices that have no weights yet: those on a seam are in two partitions. */
function addPartition(weights: Weights, { bones, vertexMap, width, weights: values, boneIndices }: Partition): void {
  if (!values) return;
  for (let own = 0; own * width < values.length; own++) {
    const vertex = vertexMap?.[own] ?? own;
    if (weights.has(vertex)) continue;
    for (let part = 0, at = own * width; part < width; part++, at++) {
      weights.add(vertex, bones[boneIndices?.[at] ?? part] ?? Infinity, values[at]!);
    }
  }
}
