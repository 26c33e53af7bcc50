import { toned, type Ink } from '../toolkit/ink.js';
import { add, bump, FORWARD, ramp, RIGHT, times, UP, type Vec3 } from '../toolkit/maths.js';
import { piece, type Painter, type Piece } from '../toolkit/piece.js';
import { deform, ellipsoid, loft, tube, type Section, type Shape } from '../toolkit/shapes.js';

/** The first four are modelled in the body's space, and the rest on the right side, from their own joint. */
export const TRUNK_FAMILIES = ['neck', 'chest', 'belt', 'pelvis'] as const;
export const LIMB_FAMILIES = ['shoulder', 'bicep', 'forearm', 'hand', 'legs', 'shin', 'foot'] as const;

export type Family = (typeof TRUNK_FAMILIES)[number] | (typeof LIMB_FAMILIES)[number];

/** One style of part for every slot. */
export type Outfit = Record<Family, Piece<Ink>[]>;

// Parts are rigid. Each ends in a ball round its joint, so that no gap opens when the joint bends.

export const CHEST: readonly Section[] = [
  [0.98, 0.14, 0.1],
  [1.08, 0.148, 0.108, 0.004],
  [1.2, 0.172, 0.124, 0.012],
  [1.32, 0.198, 0.136, 0.014],
  [1.415, 0.225, 0.116],
  [1.468, 0.18, 0.086, -0.008],
  [1.505, 0.05, 0.05, -0.01],
];

export const HIPS: readonly Section[] = [
  [0.8, 0, 0],
  [0.85, 0.13, 0.09],
  [0.95, 0.155, 0.108],
  [1.06, 0.135, 0.095],
];

export const NECK: readonly Section[] = [
  [1.46, 0.068, 0.066, -0.01],
  [1.53, 0.054, 0.056, -0.005],
  [1.62, 0.052, 0.054],
];

export const BICEP: readonly Section[] = [
  [-0.325, 0, 0],
  [-0.29, 0.048, 0.05],
  [-0.14, 0.062, 0.068],
  [-0.03, 0.068, 0.074, 0, -0.006],
  [0.025, 0.054, 0.058, 0, -0.024],
  [0.046, 0, 0, 0, -0.045],
];

export const FOREARM: readonly Section[] = [
  [-0.26, 0.033, 0.036],
  [-0.19, 0.04, 0.043],
  [-0.07, 0.055, 0.057],
  [0.015, 0.048, 0.05],
  [0.045, 0, 0],
];

export const THIGH: readonly Section[] = [
  [-0.47, 0, 0],
  [-0.42, 0.06, 0.063],
  [-0.3, 0.076, 0.08, 0.004],
  [-0.13, 0.088, 0.094, 0.004],
  [0, 0.078, 0.088, 0, -0.006],
  [0.06, 0, 0, 0, -0.01],
];

export const SHIN: readonly Section[] = [
  [-0.42, 0.05, 0.056],
  [-0.32, 0.05, 0.054],
  [-0.15, 0.068, 0.074, -0.008],
  [0, 0.062, 0.066],
  [0.055, 0, 0],
];

/** The same sections under a layer of clothing. */
export function padded(sections: readonly Section[], by: number): Section[] {
  return sections.map(([z, side, front, y = 0, x = 0]) => [z, side && side + by, front && front + by, y, x]);
}

/** A skirt is rigid, so it is pushed out in front of each thigh to leave room for a stride. */
export const strideRoom = (angle: number, v: number): number => 0.034 * bump(Math.abs(angle), 30, 50) * (1 - v * v);

/** Closed round a grip that runs along Y. */
export function fist(back: Painter<Ink>, fingers: Painter<Ink>): Piece<Ink>[] {
  const finger = (index: number): Shape => {
    const y = 0.034 - index * 0.0225;
    const knuckle = -0.092 - 0.007 * bump(index, 1.2, 2);
    return tube(
      [
        [0.024, y, -0.06, 0.012],
        [0.022, y, knuckle, 0.0145],
        [-0.008, y, knuckle - 0.016, 0.0135],
        [-0.032, y, knuckle + 0.006, 0.012],
        [-0.03, y, -0.068, 0],
      ],
      { grid: [6, 5], up: FORWARD },
    );
  };
  const thumb = tube(
    [
      [0, 0.018, -0.018, 0.02],
      [-0.01, 0.046, -0.044, 0.018],
      [-0.026, 0.05, -0.074, 0.014],
      [-0.032, 0.042, -0.094, 0],
    ],
    { grid: [6, 5], up: RIGHT },
  );
  return [
    piece(ellipsoid([0.006, 0, -0.042], [0.036, 0.048, 0.062]), back),
    ...[thumb, ...times(4, finger)].map((shape) => piece(shape, fingers)),
  ];
}

/** The ground, from the ankle. */
const SOLE = -0.11;

/** `toe` moves the tip, to point it or curl it up. */
export function boot(paint: Painter<Ink>, toe: Vec3 = [0, 0, 0]): Piece<Ink>[] {
  const last = tube(
    [
      [0, -0.078, -0.075, 0],
      [0, -0.055, -0.068, 0.048, 0.058],
      [0, 0.02, -0.055, 0.056, 0.075],
      [0, 0.1, -0.078, 0.06, 0.052],
      [0, 0.165, -0.083, 0.05, 0.042],
      [...add([0, 0.2, -0.088], toe), 0],
    ],
    { grid: [12, 12], up: UP },
  );
  const flat = deform(last, ([x, y, z]) => [x, y, Math.max(z, SOLE)]);
  const soled = toned(paint, ({ z }) => 1 - 0.5 * ramp(z, SOLE + 0.02, SOLE + 0.016));
  return [piece(flat, soled), piece(ellipsoid([0, 0, -0.02], [0.052, 0.06, 0.07]), paint)];
}

/** A plain band round the waist. */
export function girdle(halfHeight: number): Shape {
  const sections: Section[] = [
    [1.02 - halfHeight, 0.16, 0.118],
    [1.024 - halfHeight, 0.172, 0.13],
    [1.016 + halfHeight, 0.166, 0.126],
    [1.02 + halfHeight, 0.145, 0.105],
  ];
  return loft(sections, { grid: [18, 3] });
}

/** A ring that faces forwards. */
export function buckle(centre: Vec3, size: number): Shape {
  const corners: Vec3[] = [
    [0, 0, -1],
    [1, 0, -0.8],
    [1, 0, 0.8],
    [0, 0, 1],
    [-1, 0, 0.8],
    [-1, 0, -0.8],
    [0, 0, -1],
  ];
  const knots = corners.map(([x, y, z]) => [...add(centre, [x * size, y, z * size]), size * 0.28] as const);
  return tube(knots, { grid: [5, 12], up: FORWARD });
}
