import { banded, CLOTH_1, CLOTH_2, HAIR, METAL_2, toned, type Ink } from '../toolkit/ink.js';
import {
  add,
  bump,
  cos,
  FORWARD,
  lerp,
  ramp,
  scale,
  sin,
  spline,
  subtract,
  times,
  type Vec3,
} from '../toolkit/maths.js';
import { group, moved, piece, resized, type Piece } from '../toolkit/piece.js';
import { surfacePoint } from '../toolkit/sculpt.js';
import { direction, ellipsoid, loft, rim, tube, type Knot, type Shape } from '../toolkit/shapes.js';
import { buckle } from './anatomy.js';
import { face, SKULL } from './face.js';

/** A point on the skull, or `lift` above it. */
function scalp(around: number, above: number, lift: number): Vec3 {
  const ray = direction(around, above);
  return add(surfacePoint(SKULL, ray), scale(ray, lift));
}

/** `hairline` lists its height in degrees, from the brow round to the nape. */
function cap(hairline: readonly number[], thickness: number): Piece<Ink> {
  const edge = spline(hairline);
  const at: Shape['at'] = (u, v) =>
    scalp(u * 360 - 180, lerp(edge(Math.abs(u * 2 - 1)), 90, v ** 1.5), thickness * ramp(v, -0.03, 0.16) - 0.001);
  return piece({ grid: [24, 8], at }, HAIR);
}

/** A flat lock of hair, which swells from its root and ends in a point. */
function lock(width: number, ...points: Vec3[]): Piece<Ink> {
  const girth = spline([0.55, 1, 0.85, 0]);
  const knots = points.map((point, index): Knot => {
    const size = width * girth(index / (points.length - 1));
    return [...point, size, size * 0.42];
  });
  return piece(tube(knots, { grid: [6, 7], up: (point) => subtract(point, SKULL.centre) }), HAIR, { detail: 0.8 });
}

/** Combed from a parting on the left, across the brow. */
function fringe(): Piece<Ink>[] {
  return [
    lock(0.034, scalp(-35, 62, 0.008), scalp(0, 50, 0.022), scalp(30, 34, 0.018), scalp(58, 14, 0.008)),
    lock(0.028, scalp(-30, 55, 0.006), scalp(-10, 41, 0.018), scalp(8, 30, 0.014), scalp(26, 22, 0.005)),
    lock(0.036, scalp(-50, 72, 0.008), scalp(20, 66, 0.022), scalp(58, 44, 0.022), scalp(78, 14, 0.014)),
    lock(0.03, scalp(-28, 58, 0.006), scalp(-42, 44, 0.02), scalp(-56, 28, 0.018), scalp(-68, 6, 0.008)),
  ];
}

function shortHair(): Piece<Ink>[] {
  const layers = times(7, (index) => {
    const around = 85 + index * 32;
    const end = -34 * sin((around - 75) * 0.86) + 10;
    return lock(
      0.04,
      scalp(around, 80, 0.008),
      scalp(around, 52, 0.018),
      scalp(around + 5, 22, 0.018),
      scalp(around + 14, end, 0.018),
    );
  });
  return [cap([38, 36, 8, 6, -25, -40, -42], 0.012), ...fringe(), ...layers];
}

function longHair(bottom: number): Piece<Ink>[] {
  const fall = times(9, (index) => {
    const around = 80 + index * 25;
    const below = (reach: number, z: number): Vec3 => [sin(around) * reach, cos(around) * reach - 0.01, z];
    return lock(
      0.044,
      scalp(around, 72, 0.008),
      scalp(around, 30, 0.02),
      below(0.118, 0.07),
      below(0.112, bottom + 0.05),
      below(0.135, bottom),
    );
  });
  return [cap([38, 34, 8, -15, -40, -50, -50], 0.012), ...fall];
}

function ponytail(): Piece<Ink>[] {
  const tail = tube(
    [
      [0, -0.1, 0.2, 0.02],
      [0, -0.16, 0.225, 0.036],
      [0, -0.205, 0.16, 0.046],
      [0.01, -0.195, 0.05, 0.036],
      [0.02, -0.215, -0.05, 0],
    ],
    { grid: [10, 12] },
  );
  const temple = lock(0.017, scalp(62, 30, 0.008), scalp(68, 5, 0.012), scalp(68, -20, 0.014), scalp(58, -42, 0.014));
  return [
    cap([38, 34, 12, 8, -22, -36, -38], 0.014),
    ...fringe(),
    { ...temple, paired: true },
    piece(tail, HAIR, { dangly: true }),
    piece(rim(tail, 0.12, 0.01), CLOTH_2),
  ];
}

/** Grows from the jaw, and hangs `drop` below the chin. */
function beard(drop: number): Piece<Ink>[] {
  const top = spline([-39, -37, -26, -4]);
  const at: Shape['at'] = (u, v) => {
    const around = lerp(-88, 88, u);
    const point = scalp(around, lerp(top(Math.abs(u * 2 - 1)), -82, v), 0.002 + 0.024 * bump(v, 0.45, 0.56));
    const hang = drop * bump(around, 0, 75) * bump(v, 0.55, 0.55);
    return add(point, [0, hang * 0.42, -hang]);
  };
  const moustache = lock(
    0.013,
    [0.002, 0.117, 0.062],
    [0.02, 0.116, 0.056],
    [0.038, 0.108, 0.044],
    [0.054, 0.102, 0.036 - drop / 6],
  );
  return [piece({ grid: [16, 8], at }, HAIR), { ...moustache, paired: true }];
}

function circlet(): Piece<Ink>[] {
  const band: Shape = { grid: [24, 1], at: (u, v) => scalp(u * 360 - 180, 30 + v - 6 * bump(u, 0.5, 0.08), 0.014) };
  return [
    piece(rim(band, 0, 0.005), METAL_2),
    piece(ellipsoid(scalp(0, 24, 0.016), [0.01, 0.007, 0.014]), toned(CLOTH_2, 1.2)),
  ];
}

function curtains(): Piece<Ink>[] {
  return group({ paired: true }, [
    lock(
      0.032,
      scalp(2, 52, 0.004),
      scalp(28, 42, 0.016),
      scalp(56, 20, 0.018),
      scalp(70, -16, 0.02),
      [0.09, 0.06, -0.04],
    ),
    lock(0.036, scalp(0, 74, 0.006), scalp(48, 56, 0.018), scalp(72, 24, 0.022), scalp(84, -14, 0.02)),
  ]);
}

/** It takes the colours of the armour, as any cloth on a head does. */
function pointedHat(): Piece<Ink>[] {
  const brim = loft(
    [
      [-0.018, 0.235, 0.245],
      [0.002, 0.17, 0.18],
      [0.01, 0.1, 0.11],
    ],
    { grid: [24, 3], lift: (angle, v) => 0.016 * (1 - v) * cos(angle * 2 + 30) },
  );
  const crown = tube(
    [
      [0, 0, 0, 0.122, 0.132],
      [0, -0.004, 0.09, 0.098],
      [0.004, -0.016, 0.19, 0.06],
      [0.035, -0.045, 0.275, 0.034],
      [0.1, -0.075, 0.29, 0.018],
      [0.15, -0.09, 0.245, 0],
    ],
    { grid: [16, 14], up: FORWARD },
  );
  const creased = toned(CLOTH_1, ({ u, v }) => 1 + 0.1 * sin(v * 2200 + u * 360));
  const pieces = [
    piece(brim, CLOTH_1, { lining: CLOTH_2, detail: 0.5 }),
    piece(rim(brim, 0, 0.006), METAL_2, { detail: 0.5 }),
    piece(crown, banded(creased, CLOTH_2, -1, 0.12), { detail: 0.7 }),
    piece(buckle([0, 0.126, 0.036], 0.024), METAL_2),
  ];
  return moved(pieces, [0, -0.004, 0.185], 11);
}

/** A slightly large head reads better from across a room. */
const HEAD_SIZE = 1.14;

/** In the order of their numbers, from 1. */
export function heads(feminine: boolean): Piece<Ink>[][] {
  const styles = feminine
    ? [
        ponytail(),
        [...longHair(-0.04), ...curtains(), ...circlet()],
        [...longHair(-0.05), ...curtains(), ...pointedHat()],
      ]
    : [shortHair(), [...shortHair(), ...beard(0.02)], [...longHair(-0.01), ...beard(0.17), ...pointedHat()]];
  return styles.map((hair) => resized([...face(feminine), ...hair], feminine ? HEAD_SIZE * 0.94 : HEAD_SIZE));
}
