import { banded, CLOTH_1, CLOTH_2, inlay, LEATHER_1, METAL_2, toned, type Ink } from '../toolkit/ink.js';
import { bump, clamp, cos, fraction, lerp, ramp, random, UP, zigzag, type Vec3 } from '../toolkit/maths.js';
import { compass, star } from '../toolkit/patterns.js';
import { group, piece, type Painter, type Piece, type Weights } from '../toolkit/piece.js';
import { ellipsoid, loft, place, rim, tube } from '../toolkit/shapes.js';
import { CHEST, girdle, padded, SHIN } from './anatomy.js';
import { CLOAK_CHAINS, SKELETON } from './skeleton.js';

function cloakWeights(point: Vec3): Weights {
  const across = clamp(point[0] / 0.28, -1, 1);
  const hanging = ramp(point[2], 1.44, 1.22);
  const chains = CLOAK_CHAINS.flatMap((chain, column) => {
    const share = hanging * clamp(1 - Math.abs(across - (column - 1)));
    return SKELETON.weigh(chain, point).map(([bone, weight]) => [bone, weight * share] as const);
  });
  return [['torso_g', 1 - hanging], ...chains];
}

/** Both designs have one shape and one layout, since the game picks a cloak's model and its texture separately. */
export function cloak(heraldic: boolean): Piece<Ink>[] {
  const folds = (angle: number): number => cos((angle - 180) * 13);
  const cape = loft(
    [
      [0.3, 0.42, 0.27, -0.1],
      [0.62, 0.37, 0.23, -0.075],
      [0.95, 0.305, 0.19, -0.055],
      [1.25, 0.255, 0.165, -0.04],
      [1.44, 0.225, 0.15, -0.024],
      [1.52, 0.105, 0.1, -0.014],
    ],
    {
      grid: [36, 12],
      arc: [97, 263],
      relief: (angle, v) => 0.026 * folds(angle) * ramp(v, 0.95, 0.1),
      lift: (angle, v) => 0.07 * ramp(v, 0.4, 0) * ((angle - 180) / 83) ** 2,
    },
  );
  const folded = (paint: Painter<Ink>, depth: number): Painter<Ink> =>
    toned(paint, ({ u, v }) => 1 + depth * folds(lerp(97, 263, u)) * ramp(v, 1, 0.4));
  const edge: Painter<number> = ({ s, t, size }) => Math.min(s, size[0] - s, t);
  const bordered = heraldic
    ? inlay(CLOTH_1, METAL_2, (spot) =>
        Math.min(edge(spot) - 0.03, Math.abs(spot.t - 0.062) - 0.006, compass(spot.x, spot.z - 1.08, 0.17)),
      )
    : inlay(CLOTH_1, CLOTH_2, ({ u, t }) => t - 0.05 - 0.05 * zigzag(u * 14));
  const collar = tube(
    [
      [-0.03, -0.11, 1.515, 0.024],
      [0.085, -0.08, 1.52, 0.028],
      [0.122, 0, 1.512, 0.026],
      [0.112, 0.075, 1.478, 0.02],
      [0.1, 0.11, 1.445, 0.01],
    ],
    { up: UP },
  );
  const brooch = place(ellipsoid([0, 0, 0], [0.026, 0.012, 0.026]), [0.1, 0.118, 1.445], 35, 0, -15);
  return [
    piece(cape, folded(bordered, 0.14), { lining: folded(toned(CLOTH_2, 1.1), -0.14), bones: cloakWeights }),
    ...group({ paired: true, bones: ['torso_g'] }, [piece(collar, CLOTH_1), piece(brooch, toned(METAL_2, 1.15))]),
  ];
}

/** The skirt goes with the leg on its own side, and halfway between them in the middle. */
function skirtWeights([x, , z]: Vec3): Weights {
  const [legs, shins, right] = [ramp(z, 1.02, 0.62) * 0.9, ramp(z, 0.6, 0.1) * 0.62, ramp(x, -0.17, 0.17)];
  return [
    ['pelvis_g', 1 - legs],
    ['rthigh_g', legs * right * (1 - shins)],
    ['lthigh_g', legs * (1 - right) * (1 - shins)],
    ['rshin_g', legs * right * shins],
    ['lshin_g', legs * (1 - right) * shins],
  ];
}

const starry: Painter<Ink> = inlay(
  CLOTH_1,
  toned(METAL_2, 1.2),
  ({ u, t }) => {
    const row = Math.floor(t * 7);
    const column = u * 12 + row / 2;
    const size = 0.012 + 0.016 * random(Math.floor(column), row);
    return row < 1 || row > 4
      ? 1
      : star((fraction(column) - 0.5) / 7.5, (fraction(t * 7) - 0.5) / 7, 4, size, size * 0.36);
  },
  0.002,
);

/** An open gown with bell sleeves and a mantle, over a plain one. */
export function robe(): Piece<Ink>[] {
  const folds = (angle: number): number => cos(angle * 10);
  const opening = (paint: Painter<Ink>): Painter<Ink> => {
    const gap: Painter<number> = ({ x, y, z }) => (y > 0 ? Math.abs(x) - 0.02 - Math.abs(z - 1.05) * 0.11 : 1);
    return inlay(
      inlay(paint, METAL_2, (spot) => gap(spot) - 0.02),
      CLOTH_2,
      gap,
    );
  };
  const skirt = loft(
    [
      [0.09, 0.31, 0.29, -0.01],
      [0.4, 0.262, 0.232],
      [0.75, 0.218, 0.172],
      [0.94, 0.182, 0.134],
      [1.05, 0.148, 0.108],
    ],
    { grid: [40, 10], relief: (angle, v) => 0.016 * folds(angle) * (1 - v) },
  );
  const hemmed = opening(banded(banded(starry, METAL_2, 0.055, 0.068), METAL_2, -1, 0.035));
  const sleeve = loft(
    [
      [0.9, 0.075, 0.115, -0.05, 0.245],
      [1.02, 0.068, 0.082, -0.026, 0.24],
      [1.14, 0.062, 0.066, -0.01, 0.24],
      [1.36, 0.07, 0.076, -0.01, 0.238],
      [1.46, 0, 0, -0.01, 0.21],
    ],
    { grid: [14, 12] },
  );
  const wrist = loft([
    [0.87, 0.034, 0.038, -0.01, 0.24],
    [1.05, 0.045, 0.048, -0.01, 0.24],
  ]);
  const mantle = loft(
    [
      [1.35, 0.35, 0.175, 0.002],
      [1.445, 0.3, 0.14, -0.004],
      [1.505, 0.17, 0.1, -0.008],
      [1.53, 0.075, 0.075, -0.01],
      [1.57, 0.088, 0.088, -0.016],
    ],
    {
      grid: [28, 8],
      arc: [10, 350],
      lift: (angle, v) => -0.075 * ramp(v, 0.4, 0) * bump(Math.abs(cos(angle)), 1, 0.7),
    },
  );
  const sash = tube([
    [0.07, 0.125, 1.02, 0.016, 0.008],
    [0.09, 0.16, 0.88, 0.026, 0.007],
    [0.105, 0.196, 0.7, 0.03, 0.007],
    [0.11, 0.21, 0.64, 0],
  ]);
  const arm = ['rbicep_g', 'rforearm_g'];
  const shoulders = ([x]: Vec3): Weights => {
    const raised = ramp(Math.abs(x), 0.16, 0.34) * 0.6;
    return [
      ['torso_g', 1 - raised],
      [x > 0 ? 'rbicep_g' : 'lbicep_g', raised],
    ];
  };
  return [
    piece(
      skirt,
      toned(hemmed, ({ u, v }) => 1 + 0.15 * folds(u * 360 - 180) * (1 - v * v)),
      {
        lining: toned(CLOTH_2, 0.5),
        bones: skirtWeights,
      },
    ),
    piece(loft(padded(CHEST, 0.002), { grid: [18, 9] }), opening(CLOTH_1), { bones: ['torso_g'] }),
    piece(sleeve, banded(CLOTH_1, METAL_2, 0.03, 0.08), { lining: CLOTH_2, paired: true, bones: arm }),
    piece(place(loft(SHIN, { grid: [8, 4] }), SKELETON.position('rshin_g')), LEATHER_1, {
      paired: true,
      bones: ['rshin_g'],
      detail: 0.3,
    }),
    piece(wrist, CLOTH_2, { paired: true, bones: ['rforearm_g'], detail: 0.4 }),
    piece(mantle, banded(toned(CLOTH_1, 0.85), METAL_2, 0.06, 0.085), { lining: CLOTH_2, bones: shoulders }),
    piece(rim(mantle, 0, 0.007), METAL_2, { bones: shoulders }),
    piece(girdle(0.036), LEATHER_1, { bones: ['pelvis_g'] }),
    piece(ellipsoid([0, 0.132, 1.02], [0.036, 0.014, 0.036]), METAL_2, { bones: ['pelvis_g'] }),
    piece(sash, banded(LEATHER_1, METAL_2, 0.7, 2), { bones: skirtWeights }),
  ];
}
