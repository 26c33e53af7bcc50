import { vec3 } from 'gl-matrix';
import type { Geometry } from '../../scene/scene.js';

/** For each vertex, the way that its picture's right lies, and 1 or -1 for whether its up is normal × that. */
export function tangentsOf({ positions, normals, uvs, indices }: Geometry): Float32Array {
  const rights = new Float32Array(positions.length);
  const ups = new Float32Array(positions.length);
  const of = (values: Float32Array, vertex: number): Float32Array => values.subarray(vertex * 3, vertex * 3 + 3);
  for (let at = 0; at < indices.length; at += 3) {
    const corners = indices.subarray(at, at + 3);
    const [first, second] = [1, 2].map((corner) => ({
      edge: vec3.subtract([0, 0, 0], of(positions, corners[corner]!), of(positions, corners[0]!)),
      u: uvs[corners[corner]! * 2]! - uvs[corners[0]! * 2]!,
      v: uvs[corners[corner]! * 2 + 1]! - uvs[corners[0]! * 2 + 1]!,
    }));
    const sign = Math.sign(first!.u * second!.v - second!.u * first!.v);
    for (const vertex of corners) {
      const [right, up] = [of(rights, vertex), of(ups, vertex)];
      vec3.scaleAndAdd(right, right, first!.edge, sign * second!.v);
      vec3.scaleAndAdd(right, right, second!.edge, -sign * first!.v);
      // V runs down the picture.
      vec3.scaleAndAdd(up, up, first!.edge, sign * second!.u);
      vec3.scaleAndAdd(up, up, second!.edge, -sign * first!.u);
    }
  }

  const tangents = new Float32Array((positions.length / 3) * 4);
  for (let vertex = 0; vertex < positions.length / 3; vertex++) {
    const normal = of(normals, vertex);
    const right = vec3.normalize([0, 0, 0], of(rights, vertex));
    vec3.scaleAndAdd(right, right, normal, -vec3.dot(right, normal));
    // Where the UVs have no area, any direction along the surface serves.
    if (!(vec3.length(right) > 1e-3)) vec3.cross(right, normal, Math.abs(normal[0]!) < 0.9 ? [1, 0, 0] : [0, 1, 0]);
    const isMirrored = vec3.dot(vec3.cross([0, 0, 0], normal, right), of(ups, vertex)) < 0;
    tangents.set([...vec3.normalize(right, right), isMirrored ? -1 : 1], vertex * 4);
  }
  return tangents;
}
