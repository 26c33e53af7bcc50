import { gilded } from '../human/plate.js';
import { CLOTH_1, CLOTH_2, inlay, MAIL, METAL_1, METAL_2, SHADOW, studded, toned, type Ink } from '../toolkit/ink.js';
import { bump, cos, fraction, lerp, noise, radius, RIGHT, sin, times, type Vec3 } from '../toolkit/maths.js';
import { group, piece, type Painter, type Piece } from '../toolkit/piece.js';
import { ellipsoid, loft, place, rib, rim, tube } from '../toolkit/shapes.js';

// A helmet is drawn instead of the head, so each is closed. The origin is the joint at the top of the neck.

const prow = (angle: number): number => Math.max(0, 1 - Math.abs(angle) / 70) ** 1.3;

const FEATHER: Painter<Ink> = toned(
  CLOTH_2,
  ({ u, v, s, t }) => 0.92 + 0.26 * v + 0.13 * noise(s * 110, t * 14) + 0.06 * cos(u * 720),
);

function plume(): Piece<Ink>[] {
  const feather = (spread: number, rise: number, reach: number): Piece<Ink> => {
    const shape = tube(
      [
        [0, -0.035, 0.28, 0.01],
        [spread * 0.35, -0.045 - 0.02 * reach, 0.32 + 0.07 * rise, 0.025, 0.03],
        [spread * 0.8, -0.07 - 0.1 * reach, 0.325 + 0.115 * rise, 0.034, 0.04],
        [spread, -0.09 - 0.185 * reach, 0.25 + 0.12 * rise, 0.028, 0.032],
        [spread * 1.1, -0.1 - 0.215 * reach, 0.15 + 0.12 * rise, 0.014, 0.016],
        [spread * 1.3, -0.12 - 0.25 * reach, 0.08 + 0.13 * rise, 0],
      ],
      { grid: [8, 14] },
    );
    return piece(shape, FEATHER, { paired: spread > 0, detail: 0.6, dangly: true });
  };
  const socket = loft([
    [0.26, 0.026, 0.03, -0.035],
    [0.295, 0.015, 0.017, -0.035],
    [0.32, 0.024, 0.027, -0.038],
  ]);
  return [piece(socket, METAL_2), feather(0, 1, 1), feather(0.036, 0.55, 0.85), feather(0, 0.1, 0.7)];
}

/** A close helmet with a beaked visor and a plume. */
export function armet(): Piece<Ink>[] {
  const skull = loft(
    [
      [-0.025, 0.104, 0.116],
      [0.02, 0.098, 0.11, 0.004],
      [0.1, 0.12, 0.132, 0.004],
      [0.185, 0.12, 0.134],
      [0.25, 0.078, 0.092, -0.004],
      [0.282, 0, 0, -0.01],
    ],
    { grid: [20, 12] },
  );
  const visor = loft(
    [
      [0.012, 0.123, 0.12, 0.006],
      [0.07, 0.126, 0.136, 0.006],
      [0.132, 0.127, 0.14, 0.006],
    ],
    {
      grid: [20, 6],
      arc: [-95, 95],
      relief: (angle, v) => prow(angle) * (0.014 + 0.04 * bump(v, 0.72, 0.85)),
      lift: (angle, v) => lerp(0.085, 0.016, v) * (angle / 95) ** 2 - 0.016 * prow(angle),
    },
  );
  const brow = loft(
    [
      [0.168, 0.127, 0.142, 0.004],
      [0.205, 0.118, 0.134],
    ],
    {
      grid: [20, 2],
      arc: [-95, 95],
      relief: (angle, v) => prow(angle) * lerp(0.03, 0.006, v),
      lift: (angle, v) => lerp(-0.016, 0.024, v) * prow(angle) - lerp(0.016, 0.035, v) * (angle / 95) ** 4,
    },
  );
  const sight = inlay(METAL_1, SHADOW, ({ y, z }) => Math.max(Math.abs(z - 0.14) - 0.035, 0.04 - y));
  const breaths = inlay(
    METAL_1,
    SHADOW,
    ({ u, v }) => {
      const across = Math.abs(u - 0.5) * 19;
      return across < 1 || across > 5
        ? 1
        : radius((fraction(across) - 0.5) * 0.022, Math.max(Math.abs(v - 0.5) - 0.16, 0) * 0.13) - 0.0036;
    },
    0.002,
  );
  const comb = tube(
    times(
      7,
      (index) =>
        [
          0,
          0.128 * cos(35 + index * 24) - 0.004,
          0.16 + 0.12 * sin(35 + index * 24),
          0.007,
          0.016 * sin(index * 30) + 0.002,
        ] as const,
    ),
    { grid: [6, 10] },
  );
  return [
    ...gilded(skull, sight, [0]),
    ...group({ detail: 1.4 }, gilded(visor, breaths, [0, 1], 0.005)),
    piece(rib(visor, 0.5, 0.005), METAL_2),
    ...gilded(brow, studded(CLOTH_1, 0.5, 9, 0.0045), [0, 1], 0.005),
    piece(ellipsoid([0.126, -0.004, 0.14], [0.012, 0.03, 0.03]), METAL_2, { paired: true }),
    piece(comb, METAL_2),
    ...plume(),
  ];
}

/** A flat-faced helm with a cross on the front and a wing on either side. */
export function wingedHelm(): Piece<Ink>[] {
  const barrel = loft(
    [
      [0, 0.118, 0.13, 0.006],
      [0.1, 0.122, 0.136, 0.006],
      [0.19, 0.118, 0.13],
      [0.25, 0.07, 0.08],
      [0.295, 0, 0],
    ],
    {
      grid: [20, 10],
      relief: (angle, v) => 0.016 * prow(angle) * (1 - v),
      lift: (angle, v) => -0.04 * prow(angle) * (1 - v) ** 3,
    },
  );
  const slit: Painter<number> = ({ x, y, z }) =>
    y < 0
      ? 1
      : Math.min(
          Math.max(Math.abs(z - 0.128 - Math.abs(x) * 0.12) - 0.011, Math.abs(x) - 0.085),
          Math.max(Math.abs(x) - 0.009, Math.abs(z - 0.07) - 0.06),
        );
  const face = inlay(
    inlay(METAL_1, METAL_2, (spot) => slit(spot) - 0.014, 0.002),
    SHADOW,
    slit,
    0.002,
  );
  const root: Vec3 = [0.118, 0, 0.17];
  const wing = times(4, (index) => {
    const reach = 0.21 - index * 0.028;
    const feather = tube(
      [
        [0, 0, 0, 0.014, 0.006],
        [0.012, 0.012, reach * 0.4, 0.024, 0.007],
        [0.012, 0, reach * 0.75, 0.02, 0.006],
        [0.016, -0.03, reach, 0],
      ],
      { grid: [6, 6], up: RIGHT },
    );
    return piece(place(feather, root, 12 + index * 22, 14), FEATHER);
  });
  return [
    piece(ellipsoid([0, 0, 0.01], [0.105, 0.115, 0.05]), MAIL, { detail: 0.6 }),
    ...group({ detail: 1.4 }, gilded(barrel, face, [0])),
    piece(rim(barrel, 0.5, 0.011, 0.006), METAL_2),
    ...group({ paired: true }, [...wing, piece(ellipsoid(root, [0.018, 0.028, 0.028]), METAL_2)]),
  ];
}
