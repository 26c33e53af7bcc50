import {
  banded,
  CLOTH_1,
  draped,
  inlay,
  LEATHER_1,
  LEATHER_2,
  MAIL,
  METAL_1,
  METAL_2,
  studded,
  toned,
  type Ink,
} from '../toolkit/ink.js';
import { bump, clamp, cos, fraction, lerp, ramp, times, type Vec3 } from '../toolkit/maths.js';
import { compass, compassFacet } from '../toolkit/patterns.js';
import { group, piece, type Painter, type Piece } from '../toolkit/piece.js';
import { ellipsoid, loft, place, rib, rim, type Shape } from '../toolkit/shapes.js';
import { BICEP, boot, buckle, CHEST, fist, FOREARM, girdle, HIPS, padded, THIGH, type Outfit } from './anatomy.js';

const INSIDE = toned(LEATHER_1, 0.5);

/** A plate with a gilt edge at each of the given values of v. */
export function gilded(shape: Shape, paint: Painter<Ink>, edges: readonly number[], width = 0.007): Piece<Ink>[] {
  return [piece(shape, paint), ...edges.map((v) => piece(rim(shape, v, width), METAL_2, { detail: 0.6 }))];
}

/** Overlapping strips across v. */
function laminated(count: number): Painter<Ink> {
  return toned(METAL_1, ({ v }) => lerp(1.12, 0.9, fraction(v * count)) - 0.4 * ramp(fraction(v * count), 0.8, 1));
}

/** The ridge down the front of a plate. */
const keel = (height: number) => (angle: number) => height * Math.max(0, 1 - Math.abs(angle) / 40);

/** The cup over an elbow or a knee, with a disc on its outer side. */
function cop(centre: Vec3, size: number, pitch: number): Piece<Ink>[] {
  const cup = loft(
    [
      [0, size, size * 1.12],
      [size * 0.5, size * 0.74, size * 0.84],
      [size * 0.85, 0, 0],
    ],
    { grid: [12, 4] },
  );
  const disc = ellipsoid([size * 1.14, centre[1] * 0.3, centre[2]], [0.012, size * 0.55, size * 0.55], [8, 4]);
  return [...gilded(place(cup, centre, pitch), METAL_1, [0], 0.006), piece(disc, METAL_2)];
}

function pauldron(): Piece<Ink>[] {
  const dome = (size: number): Shape =>
    loft(
      [
        [-0.3 * size, size, size * 1.04],
        [0.15 * size, size * 0.9, size * 0.94],
        [0.52 * size, size * 0.55, size * 0.58],
        [0.7 * size, 0, 0],
      ],
      { grid: [16, 6] },
    );
  const top = place(dome(0.128), [0.012, 0, 0.026], 0, 30);
  const lames = times(2, (index) => place(dome(0.1 - 0.009 * index), [0.018, 0, -0.04 - 0.048 * index], 0, 26));
  return [
    ...gilded(top, banded(METAL_1, toned(CLOTH_1, 1.05), -1, 0.24), [0], 0.009),
    piece(rim(top, 0.25, 0.004), METAL_2, { detail: 0.6 }),
    piece(place(ellipsoid([0, 0, -0.03], [0.122, 0.127, 0.01], [10, 2]), [0.012, 0, 0.026], 0, 30), INSIDE, {
      detail: 0.1,
    }),
    ...group(
      { detail: 0.6 },
      lames.flatMap((lame) => gilded(lame, METAL_1, [0], 0.005)),
    ),
  ];
}

function cuirass(): Piece<Ink>[] {
  const breastplate = loft(
    [
      [1.09, 0.158, 0.118, 0.004],
      [1.19, 0.184, 0.14, 0.014],
      [1.31, 0.208, 0.152, 0.016],
      [1.42, 0.214, 0.13, 0.002],
      [1.48, 0.166, 0.098, -0.008],
      [1.51, 0.06, 0.06, -0.01],
    ],
    {
      grid: [24, 10],
      relief: (angle, v) => keel(0.014)(angle) * (1 - v),
      lift: (angle, v) => keel(0.06)(angle) * ramp(v, 0.4, 0),
    },
  );
  const field = inlay(METAL_1, METAL_2, ({ x, y, z }) => (y > 0 ? yoke(x, z) - 0.011 : 1));
  const enamel = inlay(field, toned(CLOTH_1, 1.08), ({ x, y, z }) => (y > 0 ? yoke(x, z) : 1));
  const gold = toned(METAL_2, ({ x, z }) => 1.1 + 0.14 * compassFacet(x, z - 1.33));
  const badge = inlay(enamel, gold, ({ x, y, z }) => (y > 0 ? compass(x, z - 1.33, 0.078) : 1), 0.003);
  return [
    piece(loft(padded(CHEST.slice(0, 3), 0.003), { grid: [16, 3] }), laminated(5), { detail: 0.6 }),
    ...gilded(breastplate, badge, [0]),
  ];
}

/** The signed distance to the shield-shaped panel on the breastplate. */
function yoke(x: number, z: number): number {
  const sides = Math.abs(x) - 0.115 * Math.sqrt(clamp((z - 1.205) / 0.17)) + Math.max(0, 1.205 - z);
  return Math.max(sides, z - 1.425);
}

function skirt(): Piece<Ink>[] {
  const mail = loft(
    [
      [0.72, 0.21, 0.155],
      [0.88, 0.19, 0.136],
      [1.05, 0.142, 0.102],
    ],
    { grid: [16, 3] },
  );
  const tasset = (index: number): Shape => {
    const [top, flare] = [1.02 - 0.075 * index, 0.022 * index];
    return loft(
      [
        [top - 0.095, 0.202 + flare, 0.154 + flare * 0.8],
        [top, 0.164 + flare * 1.1, 0.122 + flare],
      ],
      { grid: [8, 1], arc: [24, 150], lift: (angle, v) => -0.018 * (1 - v) * bump(angle, 75, 70) },
    );
  };
  const tabard = (front: number): Shape => ({
    grid: [4, 6],
    at(u, v) {
      const across = u * 2 - 1;
      const y = lerp(0.205, 0.122, v ** 2.4) - 0.016 * across * across;
      return [across * lerp(0.082, 0.07, v), y * front, lerp(0.56 + 0.06 * Math.abs(across), 1.03, v)];
    },
  });
  const hem: Painter<number> = ({ s, t, size }) => Math.min(s, size[0] - s, t * 0.8) - 0.016;
  const cloth = inlay(
    inlay(draped(CLOTH_1, 2, 0.08), METAL_2, hem),
    METAL_2,
    ({ x, z }) => compass(x, z - 0.68, 0.042),
    0.002,
  );
  return [
    piece(loft(HIPS, { grid: [8, 3] }), INSIDE, { detail: 0.1 }),
    piece(mail, MAIL, { lining: INSIDE, detail: 0.7 }),
    ...group(
      { paired: true },
      times(3, tasset).flatMap((shape) => gilded(shape, METAL_1, [0], 0.006)),
    ),
    piece(tabard(1), cloth, { lining: CLOTH_1, detail: 1.5 }),
    piece(tabard(-0.92), cloth, { lining: CLOTH_1 }),
  ];
}

/** Part 4: full plate with gilt edges, over mail. */
export function plate(): Outfit {
  const gorget = loft([
    [1.472, 0.128, 0.118, 0.002],
    [1.51, 0.082, 0.082, -0.008],
    [1.55, 0.078, 0.08, -0.006],
  ]);
  const vambrace = loft([
    [-0.25, 0.041, 0.044],
    [-0.15, 0.054, 0.057],
    [-0.04, 0.064, 0.066],
  ]);
  const cuff = loft([
    [-0.025, 0.043, 0.05],
    [0.015, 0.048, 0.052],
    [0.07, 0.066, 0.069],
  ]);
  const cuisse = loft(padded(THIGH.slice(1, 5), 0.008), { grid: [12, 6], arc: [-90, 135], relief: keel(0.008) });
  const greave = loft(
    [
      [-0.41, 0.064, 0.074, 0.004],
      [-0.33, 0.06, 0.064],
      [-0.16, 0.083, 0.088, -0.008],
      [-0.04, 0.072, 0.076],
    ],
    { grid: [16, 6], relief: keel(0.012), lift: (angle, v) => 0.014 * cos(angle) * (1 - v) },
  );
  return {
    neck: [
      piece(ellipsoid([0, -0.005, 1.55], [0.064, 0.066, 0.09]), MAIL),
      ...gilded(gorget, laminated(2), [0, 1], 0.006),
    ],
    chest: cuirass(),
    belt: [
      piece(girdle(0.028), studded(LEATHER_1, 0.5, 16)),
      piece(buckle([0, 0.137, 1.02], 0.03), METAL_2),
      piece(ellipsoid([0, 0.134, 1.02], [0.022, 0.014, 0.02]), toned(CLOTH_1, 1.3)),
    ],
    pelvis: skirt(),
    shoulder: pauldron(),
    bicep: [
      piece(loft(BICEP, { grid: [12, 7] }), MAIL),
      ...gilded(
        loft([
          [-0.23, 0.064, 0.068],
          [-0.08, 0.067, 0.074],
        ]),
        METAL_1,
        [0],
        0.005,
      ),
    ],
    forearm: [
      piece(loft(FOREARM, { grid: [10, 5] }), MAIL, { detail: 0.8 }),
      ...gilded(vambrace, METAL_1, [1], 0.005),
      ...cop([0, -0.036, 0.005], 0.054, 90),
    ],
    hand: [...fist(laminated(5), toned(METAL_1, 0.85)), ...gilded(cuff, METAL_1, [1], 0.006)],
    legs: [
      piece(loft(THIGH, { grid: [12, 7] }), LEATHER_2, { detail: 0.5 }),
      piece(cuisse, banded(METAL_1, laminated(7), -1, 0.285)),
      ...[0, 1].map((u) => piece(rib(cuisse, u, 0.006), METAL_2, { detail: 0.6 })),
    ],
    shin: [
      piece(ellipsoid([0, 0, -0.02], [0.064, 0.068, 0.075]), MAIL),
      ...gilded(greave, METAL_1, [0, 1], 0.006),
      ...cop([0, 0.058, 0.005], 0.062, -90),
    ],
    foot: boot(banded(banded(METAL_1, laminated(10), 0.4, 2), METAL_2, 0.8, 2), [0, 0.025, 0.002]),
  };
}
