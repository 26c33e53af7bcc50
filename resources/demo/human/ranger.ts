import {
  banded,
  CLOTH_1,
  CLOTH_2,
  draped,
  inlay,
  LEATHER_1,
  LEATHER_2,
  METAL_1,
  METAL_2,
  quilted,
  SKIN,
  stitched,
  studded,
  toned,
  type Ink,
} from '../toolkit/ink.js';
import { bump, cos, lerp, sin, times, zigzag } from '../toolkit/maths.js';
import { piece, type Painter, type Piece } from '../toolkit/piece.js';
import { ellipsoid, loft, place, rim, strap, tube } from '../toolkit/shapes.js';
import {
  BICEP,
  boot,
  buckle,
  CHEST,
  fist,
  FOREARM,
  girdle,
  HIPS,
  NECK,
  padded,
  SHIN,
  strideRoom,
  THIGH,
  type Outfit,
} from './anatomy.js';

const HOSE = draped(toned(CLOTH_2, 0.85), 5, 0.07);

/** Criss-crossed thongs below one value of v. */
function gartered(under: Painter<Ink>, top: number): Painter<Ink> {
  return inlay(under, LEATHER_2, ({ u, v }) => (v < top ? Math.abs(zigzag(v * 5) - zigzag(u * 2)) * 0.04 - 0.009 : 1));
}

/** Leaf-shaped flaps that hang from the waist. */
function flaps(count: number, bottom: number, gap: number, paint: Painter<Ink>): Piece<Ink> {
  const shape = loft(
    [
      [bottom, 0.238 + gap, 0.198 + gap, 0.01],
      [0.89, 0.194 + gap, 0.148 + gap],
      [1.04, 0.138 + gap, 0.098 + gap],
    ],
    {
      grid: [count * 4, 3],
      relief: strideRoom,
      lift: (angle, v) => 0.07 * (1 - v) * zigzag((angle * count) / 360) ** 2,
    },
  );
  const parted = toned(paint, ({ u }) => 1 - 0.5 * bump(zigzag(u * count), 1, 0.14));
  return piece(shape, parted, { lining: toned(paint, 0.6) });
}

function lame(drop: number, size: number): Piece<Ink>[] {
  const dome = loft(
    [
      [-0.03, size, size * 1.05],
      [0.025, size * 0.78, size * 0.82],
      [0.052, 0, 0],
    ],
    { grid: [14, 4] },
  );
  const shape = place(dome, [0.004 + drop * 0.2, 0, 0.035 - drop], 0, 24 + drop * 120);
  return [
    piece(shape, studded(LEATHER_1, 0.16, 10, 0.005), { lining: LEATHER_1 }),
    piece(rim(shape, 0, 0.006), LEATHER_2),
  ];
}

/** Part 3: a quilted jerkin with a baldric, a scarf and cross-gartered boots. */
export function ranger(): Outfit {
  const jerkin = loft(padded(CHEST, 0.004), { grid: [20, 12] });
  const baldric = strap(jerkin, (t) => [t, 0.39 - 0.37 * sin(t * 360) + 0.09 * sin(t * 360) ** 2], 0.026, 0.011, 28);
  const placket = inlay(quilted(LEATHER_1, 14), LEATHER_2, ({ x, y }) => (y > 0 ? Math.abs(x) - 0.016 : 1));
  const scarf = loft(
    [
      [1.445, 0.125, 0.118],
      [1.485, 0.122, 0.116],
      [1.53, 0.09, 0.092, -0.008],
      [1.55, 0.052, 0.052, -0.008],
    ],
    {
      grid: [16, 6],
      lift: (angle, v) => -0.02 * cos(angle) - 0.06 * bump(angle, 0, 55) * (1 - v),
      relief: (angle, v) => 0.026 * bump(angle, 0, 55) * (1 - v),
    },
  );
  const bracer = loft(
    [
      [-0.24, 0.044, 0.047],
      [-0.15, 0.054, 0.057],
      [-0.05, 0.067, 0.069],
    ],
    { lift: (angle, v) => 0.02 * v * sin(angle) },
  );
  const bootTop = loft(
    [
      [-0.09, 0.072, 0.078, -0.004],
      [-0.02, 0.08, 0.086, 0.004],
    ],
    { lift: (angle, v) => v * 0.07 * bump(angle, 0, 110) },
  );
  const sheath = tube([
    [0.165, 0.02, 1.0, 0.012, 0.022],
    [0.215, -0.02, 0.88, 0.012, 0.022],
    [0.235, -0.07, 0.77, 0],
  ]);
  const pouches = times(2, (index) => {
    const angle = lerp(-38, -68, index);
    return place(
      ellipsoid([0, 0, 0], [0.036, 0.028, 0.048]),
      [0.19 * sin(angle), 0.15 * cos(angle), 0.99],
      0,
      0,
      -angle,
    );
  });
  return {
    neck: [
      piece(loft(NECK), SKIN, { detail: 0.5 }),
      piece(
        scarf,
        toned(CLOTH_1, ({ u, v }) => 1.05 + 0.16 * sin(v * 1100 + u * 720)),
      ),
    ],
    chest: [piece(jerkin, placket), piece(baldric, LEATHER_2), piece(buckle([0, 0.155, 1.242], 0.026), METAL_2)],
    belt: [
      piece(girdle(0.034), studded(LEATHER_2, 0.5, 18, 0.006)),
      piece(buckle([0, 0.135, 1.02], 0.03), METAL_1),
      piece(sheath, banded(LEATHER_2, METAL_2, 0.75, 2)),
      ...pouches.map((pouch) => piece(pouch, banded(LEATHER_1, LEATHER_2, 0.55, 2))),
    ],
    pelvis: [
      piece(loft(HIPS, { grid: [10, 3] }), HOSE, { detail: 0.3 }),
      flaps(10, 0.68, 0, CLOTH_1),
      flaps(8, 0.78, 0.018, stitched(LEATHER_1, 0.12)),
    ],
    shoulder: [...lame(0, 0.098), ...lame(0.05, 0.088)],
    bicep: [piece(loft(padded(BICEP, 0.003)), banded(draped(CLOTH_1, 6), LEATHER_2, 0.3, 0.35))],
    forearm: [
      piece(loft(FOREARM, { grid: [12, 6] }), CLOTH_1, { detail: 0.6 }),
      piece(bracer, gartered(LEATHER_1, 1)),
      piece(rim(bracer, 1, 0.007), LEATHER_2),
    ],
    hand: fist(LEATHER_2, SKIN),
    legs: [piece(loft(THIGH), banded(HOSE, studded(LEATHER_2, 0.385, 8, 0.005), 0.36, 0.41))],
    shin: [
      piece(loft(padded(SHIN, 0.002)), banded(HOSE, gartered(LEATHER_1, 0.6), -1, 0.7)),
      piece(bootTop, stitched(LEATHER_2, 0.8), { lining: LEATHER_2 }),
    ],
    foot: boot(LEATHER_1, [0, 0.03, 0.03]),
  };
}
