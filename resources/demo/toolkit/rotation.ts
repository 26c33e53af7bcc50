import { add, cos, cross, dot, scale, sin, type Vec3 } from './maths.js';

/** A unit quaternion: x, y, z, w. */
export type Rotation = readonly [number, number, number, number];

export const NO_ROTATION: Rotation = [0, 0, 0, 1];

export const invert = ([x, y, z, w]: Rotation): Rotation => [-x, -y, -z, w];

/** `inner` and then `outer`. */
export function compose(outer: Rotation, inner: Rotation): Rotation {
  const [ax, ay, az, aw] = outer;
  const [bx, by, bz, bw] = inner;
  return [
    aw * bx + ax * bw + ay * bz - az * by,
    aw * by + ay * bw + az * bx - ax * bz,
    aw * bz + az * bw + ax * by - ay * bx,
    aw * bw - ax * bx - ay * by - az * bz,
  ];
}

/** Applied in this order. Pitch lifts the nose, roll drops the right side, and yaw turns to the left. */
export function euler(pitch: number, roll = 0, yaw = 0): Rotation {
  const tilt = compose([0, sin(roll / 2), 0, cos(roll / 2)], [sin(pitch / 2), 0, 0, cos(pitch / 2)]);
  return compose([0, 0, sin(yaw / 2), cos(yaw / 2)], tilt);
}

export function rotate([x, y, z, w]: Rotation, point: Vec3): Vec3 {
  const twice = scale(cross([x, y, z], point), 2);
  return add(add(point, scale(twice, w)), cross([x, y, z], twice));
}

/** The shortest turn from one unit vector to another, which must not be its opposite. */
export function between(from: Vec3, to: Vec3): Rotation {
  const w = 1 + dot(from, to);
  const size = Math.sqrt(2 * w);
  return [...scale(cross(from, to), 1 / size), w / size];
}
