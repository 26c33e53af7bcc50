import { expect, test } from 'vitest';
import { tangentsOf } from '../../src-shared/export/gltf/tangents.js';

/** Of a triangle that faces +Z, with corners at the origin, to its right, and above it. */
const firstTangent = (...uvs: number[]) =>
  Array.from(
    tangentsOf({
      positions: Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0),
      normals: Float32Array.of(0, 0, 1, 0, 0, 1, 0, 0, 1),
      uvs: Float32Array.from(uvs),
      indices: Uint32Array.of(0, 1, 2),
    }).subarray(0, 4),
    (value) => value + 0,
  );

test("a tangent follows the picture's right, and says when the picture is mirrored", () => {
  expect(firstTangent(0, 1, 1, 1, 0, 0)).toEqual([1, 0, 0, 1]);
  expect(firstTangent(1, 1, 0, 1, 1, 0)).toEqual([-1, 0, 0, -1]);
  expect(firstTangent(0, 0, 0, 0, 0, 0)).toEqual([0, 1, 0, 1]);
});
