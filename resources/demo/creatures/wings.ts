import { blend, fill, lit, type Colour } from '../toolkit/colour.js';
import {
  add,
  bump,
  curve,
  FORWARD,
  lerp,
  mix,
  noise,
  ORIGIN,
  ramp,
  sin,
  times,
  zigzag,
  type Curve,
  type Vec3,
} from '../toolkit/maths.js';
import { moved, piece, type Painter, type Piece } from '../toolkit/piece.js';
import { tube, type Knot, type Shape } from '../toolkit/shapes.js';

// Each is a right wing, spread upright from its root at the origin.

export const WRIST: Vec3 = [0.27, 0, 0.36];

/** Skin stretched between fingers. */
export function batWing(bone: Painter<Colour>, claw: Painter<Colour>, inner: Colour, outer: Colour): Piece<Colour>[] {
  const elbow: Vec3 = [0.17, -0.03, 0.13];
  const tips: Vec3[] = [
    [0.8, -0.1, 0.4],
    [0.7, -0.14, 0.08],
    [0.44, -0.14, -0.08],
  ];
  const fingers = tips.map((tip, index) =>
    curve([WRIST, add(mix(WRIST, tip, 0.5), [0.03, 0.01, 0.07 - index * 0.03]), tip]),
  );
  const spars: Curve[] = [...fingers, curve([WRIST, elbow, [0, -0.04, -0.04]])];
  const panel = (index: number): Shape => ({
    grid: [6, 6],
    at(u, v) {
      const scalloped = v * (1 - 0.2 * sin(u * 180));
      return add(mix(spars[index]!(scalloped), spars[index + 1]!(scalloped), u), [0, -0.025 * v * sin(u * 180), 0]);
    },
  });
  const skin: Painter<Colour> = ({ u, v }) =>
    lit(blend(inner, outer, v * v * (0.4 + 0.6 * sin(u * 180))), 1 + 0.05 * noise(u * 14, v * 2));
  const arm = tube(
    [
      [-0.02, 0, -0.02, 0.036],
      [...elbow, 0.025],
      [...WRIST, 0.022],
      [0.275, 0, 0.385, 0],
    ],
    { up: FORWARD },
  );
  const hook = tube(
    [
      [...WRIST, 0.017],
      [0.255, 0.005, 0.415, 0.012],
      [0.215, 0.01, 0.45, 0],
    ],
    { grid: [6, 4], up: FORWARD },
  );
  const finger = (path: Curve): Shape => {
    const knots = times(4, (index): Knot => [...path(index * 0.35), index < 3 ? 0.016 - index * 0.003 : 0]);
    return tube(knots, { grid: [6, 6], up: FORWARD });
  };
  return [
    ...times(3, (index) => piece(panel(index), skin, { lining: skin, detail: 0.7 })),
    ...[arm, ...fingers.map(finger)].map((shape) => piece(shape, bone, { detail: 0.7 })),
    piece(hook, claw),
  ];
}

/** Hangs from the origin, flat in XZ. */
export function feather(length: number, width: number, paint: Painter<Colour>): Piece<Colour>[] {
  const shape = tube(
    [
      [0, 0, 0, width * 0.5, 0.004],
      [0, 0, -length * 0.45, width, 0.008],
      [0, 0, -length * 0.85, width * 0.8, 0.005],
      [0, 0, -length, 0],
    ],
    { grid: [4, 5], up: FORWARD },
  );
  return [piece(shape, paint)];
}

/** A vane that changes colour towards its tip, with a pale shaft. */
export function vane(root: Colour, tip: Colour): Painter<Colour> {
  return ({ u, v }) => {
    const fromShaft = zigzag(u * 2);
    return lit(
      fill(root, tip, 0.62 - v - 0.15 * fromShaft, 0.2),
      1.04 - 0.12 * fromShaft ** 2 + 0.08 * bump(fromShaft, 0, 0.15),
    );
  };
}

/** Three rows of feathers, fanned along an arm. */
export function birdWing(down: Colour, tips: Colour): Piece<Colour>[] {
  const arm = curve([ORIGIN, [0.14, -0.02, 0.16], WRIST, [0.42, -0.02, 0.42]]);
  const row = (count: number, length: number, paint: Painter<Colour>, depths: readonly number[]): Piece<Colour>[] =>
    times(count, (index) => {
      const t = (index + 0.5) / count;
      const size = length * lerp(0.55, 1, ramp(t, 0, 0.9));
      return depths.flatMap((depth) =>
        moved(feather(size, 0.046, paint), add(arm(t), [0, depth, 0]), 0, -lerp(4, 92, t ** 1.8), 10),
      );
    }).flat();
  const edge = times(5, (index): Knot => [...arm(index / 4), index < 4 ? 0.042 - index * 0.003 : 0]);
  return [
    ...row(13, 0.56, vane(down, tips), [0]),
    ...row(10, 0.33, vane(down, blend(down, tips, 0.35)), [-0.014, 0.014]),
    ...row(8, 0.17, vane(down, down), [-0.027, 0.027]),
    piece(tube(edge, { up: FORWARD }), () => down),
  ];
}
