import {
  add,
  cos,
  cross,
  curve,
  lerp,
  multiply,
  normalise,
  ORIGIN,
  RIGHT,
  scale,
  sin,
  spline,
  subtract,
  type Curve,
  type Vec3,
} from './maths.js';
import { euler, rotate } from './rotation.js';

/** How many quads a surface is cut into, along u and along v. */
export type Grid = readonly [columns: number, rows: number];

/** A surface over u and v from 0 to 1. Closed shapes run round in u, with the seam at the back or underneath. */
export interface Shape {
  readonly grid: Grid;
  readonly at: (u: number, v: number) => Vec3;
  /** Roughly where the front looks. Needed only if the shape is flat or hollow. */
  readonly facing?: Vec3;
}

/** An ellipse at height z, by its two radii and the offset of its centre. */
export type Section = readonly [z: number, side: number, front: number, y?: number, x?: number];

export interface LoftOptions {
  readonly grid?: Grid;
  /** The angles covered, from the front towards the right. All the way round by default. */
  readonly arc?: readonly [number, number];
  /** Added to the radius, for folds and ridges. */
  readonly relief?: (angle: number, v: number) => number;
  /** Added to the height, for shaped hems. */
  readonly lift?: (angle: number, v: number) => number;
}

/** A skin over level sections, with v running from the first to the last. */
export function loft(sections: readonly Section[], options: LoftOptions = {}): Shape {
  const { grid = [14, (sections.length - 1) * 2], arc = [-180, 180], relief, lift } = options;
  const column = (index: number): ((v: number) => number) => {
    const values = sections.map((section) => section[index] ?? 0);
    return spline(values, true);
  };
  const [z, side, front, y, x] = [column(0), column(1), column(2), column(3), column(4)];
  return {
    grid,
    at(u, v) {
      const angle = lerp(arc[0], arc[1], u);
      const extra = relief?.(angle, v) ?? 0;
      return [
        x(v) + sin(angle) * (side(v) + extra),
        y(v) + cos(angle) * (front(v) + extra),
        z(v) + (lift?.(angle, v) ?? 0),
      ];
    },
  };
}

/** A point on a tube's path, with half the tube's width there, and half its thickness if that differs. */
export type Knot = readonly [x: number, y: number, z: number, width: number, thickness?: number];

export interface TubeOptions {
  readonly grid?: Grid;
  /** The direction of the thickness, where u is 0.5. Without it the width lies along X. */
  readonly up?: Vec3 | ((point: Vec3, v: number) => Vec3);
}

export function tube(knots: readonly Knot[], options: TubeOptions = {}): Shape {
  const widths = knots.map((knot) => knot[3]);
  const thicknesses = knots.map((knot) => knot[4] ?? knot[3]);
  const { grid = [8, (knots.length - 1) * 2], up } = options;
  return sweep(curve(knots), spline(widths, true), spline(thicknesses, true), grid, up);
}

const STEP = 1e-3;

function sweep(
  path: Curve,
  width: (v: number) => number,
  thickness: (v: number) => number,
  grid: Grid,
  up: TubeOptions['up'],
): Shape {
  return {
    grid,
    at(u, v) {
      const centre = path(v);
      const along = normalise(subtract(path(v + STEP), path(v - STEP)));
      const hint = typeof up === 'function' ? up(centre, v) : (up ?? cross(RIGHT, along));
      const side = normalise(cross(along, hint));
      const angle = u * 360 - 180;
      const offset = add(scale(side, sin(angle) * width(v)), scale(cross(side, along), cos(angle) * thickness(v)));
      return add(centre, offset);
    },
  };
}

/** A strap or cord that lies on a shape, along the (u, v) that `route` gives. */
export function strap(
  shape: Shape,
  route: (t: number) => readonly [number, number],
  width: number,
  thickness: number,
  steps: number,
): Shape {
  const normal = (_: Vec3, t: number): Vec3 => {
    const [u, v] = route(t);
    const alongU = subtract(shape.at(u + STEP, v), shape.at(u - STEP, v));
    return cross(alongU, subtract(shape.at(u, v + STEP), shape.at(u, v - STEP)));
  };
  const path: Curve = (t) => shape.at(...route(t));
  return sweep(
    path,
    () => width,
    () => thickness,
    [4, steps],
    normal,
  );
}

/** A cord all along one value of v. On an edge, it gives a thin plate or a hem its thickness. */
export function rim(shape: Shape, v: number, width: number, thickness = width): Shape {
  return strap(shape, (t) => [t, v], width, thickness, shape.grid[0]);
}

/** A cord all along one value of u. */
export function rib(shape: Shape, u: number, width: number, thickness = width): Shape {
  return strap(shape, (t) => [u, t], width, thickness, shape.grid[1]);
}

/** A unit vector, by its angle from the front towards the right and its angle above the level. */
export function direction(around: number, above: number): Vec3 {
  return [sin(around) * cos(above), cos(around) * cos(above), sin(above)];
}

export function ellipsoid(centre: Vec3, radii: Vec3 | number, grid: Grid = [10, 6]): Shape {
  const size: Vec3 = typeof radii === 'number' ? [radii, radii, radii] : radii;
  return { grid, at: (u, v) => add(centre, multiply(direction(u * 360 - 180, v * 180 - 90), size)) };
}

/** A box with worn edges. `half` is half its size. */
export function block(centre: Vec3, half: Vec3, grid: Grid = [16, 8]): Shape {
  return deform(ellipsoid(ORIGIN, 1, grid), (ray) => {
    const reach = (ray[0] ** 10 + ray[1] ** 10 + ray[2] ** 10) ** -0.1;
    return add(centre, multiply(scale(ray, reach), half));
  });
}

/** A flat four-sided sheet. Seen from the front, `up` lies a quarter turn anticlockwise from `across`. */
export function panel(corner: Vec3, across: Vec3, up: Vec3, grid: Grid = [4, 4]): Shape {
  return { grid, facing: cross(across, up), at: (u, v) => add(corner, add(scale(across, u), scale(up, v))) };
}

/** Turned on a lathe, from heights and radii. */
export function lathe(profile: readonly (readonly [z: number, radius: number])[], options: LoftOptions = {}): Shape {
  return loft(
    profile.map(([z, reach]) => [z, reach, reach]),
    options,
  );
}

export function deform(shape: Shape, change: (point: Vec3, u: number, v: number) => Vec3): Shape {
  return { grid: shape.grid, at: (u, v) => change(shape.at(u, v), u, v) };
}

/** Turns a shape about the origin, then moves it. */
export function place(shape: Shape, position: Vec3, pitch = 0, roll = 0, yaw = 0): Shape {
  const rotation = euler(pitch, roll, yaw);
  return deform(shape, (point) => add(position, rotate(rotation, point)));
}
