import { vec3 } from 'gl-matrix';
import { normalise } from './deform.js';
import type { Geometry, Vec3 } from './scene.js';

// Simple shapes, for collision that files give by its measures.

const SEGMENTS = 16;
const HALF_RINGS = 4;
/** Corners are numbered with a bit each for X, Y and Z. */
const BOX_FACES = [0, 2, 3, 1, 4, 5, 7, 6, 0, 1, 5, 4, 2, 6, 7, 3, 0, 4, 6, 2, 1, 3, 7, 5];

function solidOf(points: readonly Iterable<number>[], quads: readonly number[]): Geometry {
  const positions = Float32Array.from(points.flatMap((point) => [...point]));
  const indices = Uint32Array.from(
    { length: quads.length * 1.5 },
    (_, at) => quads[Math.floor(at / 6) * 4 + [0, 1, 2, 0, 2, 3][at % 6]!]!,
  );
  return { positions, indices, normals: normalise(positions.slice()), uvs: new Float32Array(points.length * 2) };
}

/** Between two opposite corners. */
export function boxOf(from: Vec3, to: Vec3): Geometry {
  const corners = Array.from({ length: 8 }, (_, corner) =>
    from.map((value, axis) => ((corner >> axis) & 1 ? to[axis]! : value)),
  );
  return solidOf(corners, BOX_FACES);
}

/** Around the line between two points, with flat or round ends. Round ends at one point make a sphere. */
export function rodOf(from: Vec3, to: Vec3, radius: number, ends: 'flat' | 'round'): Geometry {
  const along =
    vec3.distance(from, to) > 0
      ? vec3.normalize([0, 0, 0], vec3.subtract([0, 0, 0], to, from))
      : vec3.fromValues(0, 1, 0);
  const across = vec3.normalize(
    [0, 0, 0],
    vec3.cross([0, 0, 0], along, Math.abs(along[0]) < 0.9 ? [1, 0, 0] : [0, 1, 0]),
  );
  const third = vec3.cross([0, 0, 0], along, across);
  const cap = Array.from({ length: HALF_RINGS + 1 }, (_, ring) => (ring / HALF_RINGS) * (Math.PI / 2));
  const rings = [
    ...cap.map((angle) => ({ centre: from, angle: angle - Math.PI / 2 })),
    ...cap.map((angle) => ({ centre: to, angle })),
  ];
  const points = rings.flatMap(({ centre, angle }) =>
    Array.from({ length: SEGMENTS }, (_, segment) => {
      const turn = (segment / SEGMENTS) * 2 * Math.PI;
      const point = vec3.scaleAndAdd([0, 0, 0], centre, along, ends === 'round' ? radius * Math.sin(angle) : 0);
      vec3.scaleAndAdd(point, point, across, radius * Math.cos(angle) * Math.cos(turn));
      return vec3.scaleAndAdd(point, point, third, radius * Math.cos(angle) * Math.sin(turn));
    }),
  );
  const quads = Array.from({ length: (rings.length - 1) * SEGMENTS }, (_, at) => {
    const next = at - (at % SEGMENTS) + ((at + 1) % SEGMENTS);
    return [at, next, next + SEGMENTS, at + SEGMENTS];
  });
  return solidOf(points, quads.flat());
}
