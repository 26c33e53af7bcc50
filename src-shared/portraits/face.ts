import { vec3 } from 'gl-matrix';
import { boundGeometry, influencesOf, posedGeometries } from '../scene/deform.js';
import { matrixAt, Poser } from '../scene/pose.js';
import type { Clip, Geometry, Scene, Vec3 } from '../scene/scene.js';

/** What a portrait is of. */
export interface Face {
  readonly centre: Vec3;
  /** Metres from crown to chin, or across if that is more. */
  readonly size: number;
  /** False where it is a guess from the subject's shape. */
  readonly isHead: boolean;
}

interface Triangle {
  readonly corners: readonly Vec3[];
  readonly area: number;
  /** The node that moves its first corner most. */
  readonly node: number;
}

/** A head is measured without this part of its area at each end, so that a plume or antlers do not count. */
const HEAD_OUTLYING = 0.22;
const BODY_OUTLYING = 0.03;
/** A "head" with more of the surface than this is the body. */
const MOST_HEAD_AREA = 0.8;
/** With less than this, it is only an eye or an earring. */
const LEAST_HEAD_AREA = 0.008;
/** A shape this many times taller than long stands upright, and has its face at the top. */
const UPRIGHT = 1.4;
const BISECTIONS = 16;
const HEAD_NAME = /(^|[^a-z])(head|skull)([^a-z]|$)/i;

/** Finds a subject's face in any pose. */
export class FaceFinder {
  private readonly poser: Poser;
  /** In the pose that skins are bound in, so that its size does not change as it moves. */
  private readonly head?: { readonly node: number; readonly face: Face };

  constructor(scene: Scene) {
    const poser = (this.poser = new Poser(scene));
    const body = trianglesOf(
      scene,
      scene.meshes.map((mesh) => boundGeometry(poser, mesh)),
    );
    const named = scene.nodes.flatMap(({ name }, node) => (HEAD_NAME.test(name) ? [node] : []));
    // The node that a table names is often only a marker, and the head is its parent.
    const given = scene.head === undefined ? [] : [scene.head, scene.nodes[scene.head]!.parent];
    for (const node of [...given, ...named]) {
      const moved = nodesBelow(scene, node);
      const head = body.filter((triangle) => moved.has(triangle.node));
      const share = areaOf(head) / areaOf(body);
      if (!(share >= LEAST_HEAD_AREA && share <= MOST_HEAD_AREA)) continue;
      this.head = { node, face: { ...measure(head, HEAD_OUTLYING), isHead: true } };
      break;
    }
  }

  at(clip: Clip | undefined, time: number): Face {
    const { poser, head } = this;
    const moment = clip?.loops && clip.duration > 0 ? time % clip.duration : time;
    if (!head) return guessFace(poser.scene, posedGeometries(poser, clip, moment));
    const movement = matrixAt(poser.deformation(clip, moment), head.node);
    const [x = 0, y = 0, z = 0] = vec3.transformMat4([], head.face.centre, movement);
    // A clip may scale the whole figure.
    const scale = Math.hypot(...movement.subarray(4, 7)) || 1;
    return { centre: [x, y, z], size: head.face.size * scale, isHead: true };
  }
}

/** The top of an upright figure, or else the whole thing. */
function guessFace(scene: Scene, pose: readonly Geometry[]): Face {
  const body = trianglesOf(scene, pose);
  if (body.length === 0) return { centre: [0, 1, 0], size: 1, isHead: false };
  const [bottom, top] = rangeOf(body, 1);
  const [back, front] = rangeOf(body, 2);
  const whole = measure(body);
  if (!scene.rigged || top - bottom < UPRIGHT * (front - back))
    return { ...whole, size: whole.size * 0.7, isHead: false };
  const upper = body.filter(({ corners }) => corners.some(([, y]) => y >= top - (top - bottom) / 6));
  return { centre: measure(upper).centre, size: (top - bottom) / 3, isHead: false };
}

function measure(triangles: readonly Triangle[], outlying = BODY_OUTLYING): Omit<Face, 'isHead'> {
  const [[left, right], [bottom, top], [back, front]] = [
    rangeOf(triangles, 0, outlying),
    rangeOf(triangles, 1, outlying),
    rangeOf(triangles, 2, outlying),
  ];
  return {
    centre: [(left + right) / 2, (bottom + top) / 2, (back + front) / 2],
    // It is seen mostly from the front, which shortens a snout.
    size: Math.max(top - bottom, right - left, (front - back) * 0.75, 1e-3),
  };
}

/**
 * The ends of a surface along an axis, judged by its middle part. A ball's area is spread evenly along any axis, so
 * for a ball this is exact.
 */
function rangeOf(triangles: readonly Triangle[], axis: 0 | 1 | 2, outlying = BODY_OUTLYING): [number, number] {
  // Each triangle counts as its area spread between its two ends.
  const spans = triangles.map(({ corners, area }) => {
    const values = corners.map((corner) => corner[axis]);
    return { from: Math.min(...values), to: Math.max(...values), area };
  });
  const total = areaOf(triangles);
  const shareBelow = (value: number): number =>
    spans.reduce(
      (sum, { from, to, area }) =>
        sum + (value >= to ? area : value > from ? (area * (value - from)) / (to - from) : 0),
      0,
    ) / total;
  const placeOf = (share: number): number => {
    let low = spans.reduce((least, { from }) => Math.min(least, from), Infinity);
    let high = spans.reduce((most, { to }) => Math.max(most, to), -Infinity);
    for (let step = 0; step < BISECTIONS; step++) {
      const middle = (low + high) / 2;
      if (shareBelow(middle) < share) low = middle;
      else high = middle;
    }
    return (low + high) / 2;
  };
  const [first, last] = [placeOf(outlying), placeOf(1 - outlying)];
  const rest = ((last - first) * outlying) / (1 - 2 * outlying);
  return [first - rest, last + rest];
}

function areaOf(triangles: readonly Triangle[]): number {
  return triangles.reduce((sum, { area }) => sum + area, 0);
}

function nodesBelow({ nodes }: Scene, top: number): Set<number> {
  const below = new Set([top]);
  for (const [node, { parent }] of nodes.entries()) if (below.has(parent)) below.add(node);
  return below;
}

/** `geometries` are the Scene's meshes, placed in the world. */
function trianglesOf({ meshes }: Scene, geometries: readonly Geometry[]): Triangle[] {
  return geometries.flatMap(({ positions, indices }, mesh) => {
    const { nodes, weights } = influencesOf(meshes[mesh]!);
    const cornerAt = (at: number): Vec3 => {
      const from = indices[at]! * 3;
      return [positions[from]!, positions[from + 1]!, positions[from + 2]!];
    };
    const triangles: Triangle[] = [];
    for (let at = 0; at < indices.length; at += 3) {
      const [a, b, c] = [cornerAt(at), cornerAt(at + 1), cornerAt(at + 2)];
      const area = vec3.length(vec3.cross([], vec3.subtract([], b, a), vec3.subtract([], c, a))) / 2;
      const first = indices[at]! * 4;
      const pulls = weights.subarray(first, first + 4);
      const node = nodes[first + pulls.indexOf(Math.max(...pulls))]!;
      if (area > 0 && area < Infinity) triangles.push({ corners: [a, b, c], area, node });
    }
    return triangles;
  });
}
