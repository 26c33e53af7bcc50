import { BLACK, blend, fill, lit, rgb, type Colour } from '../toolkit/colour.js';
import { bump, FORWARD, noise, radius, ramp, UP, wave, zigzag, type Vec3 } from '../toolkit/maths.js';
import { group, moved, piece, resized, type Painter, type Piece, type Spot } from '../toolkit/piece.js';
import { SIDES } from '../toolkit/rig.js';
import { sculpt, surfacePoint, type Clay } from '../toolkit/sculpt.js';
import { direction, ellipsoid, tube, type Knot } from '../toolkit/shapes.js';
import { eye, plain, type Creature } from './creature.js';
import {
  FORELEG,
  HINDLEG,
  idleClip,
  quadrupedRig,
  rearClip,
  runClip,
  SPINE,
  TAIL,
  walkClip,
  type Gait,
} from './quadruped.js';

const RUSSET = rgb(0xe47a2e);
const SADDLE = rgb(0xbc4e22);
const CREAM = rgb(0xfbf0dc);
const SOOT = rgb(0x40292a);

const furry = (colour: Colour, { s, t }: Spot): Colour =>
  lit(colour, 1 + 0.05 * noise(s * 150, t * 28) + 0.03 * noise(s * 40, t * 14));
const coat = ({ normal }: Spot): Colour => blend(RUSSET, SADDLE, 0.8 * ramp(normal[2], 0.4, 1));

const HEAD: Vec3 = [0, 0.275, 0.555];
const SKULL: Clay = {
  centre: [0, 0.03, -0.012],
  lumps: [
    [
      [0, 0, 0.005],
      [0.076, 0.076, 0.068],
    ],
    [
      [0.045, 0, -0.024],
      [0.046, 0.046, 0.036],
    ],
    [[0, 0.076, -0.024], [0.027, 0.064, 0.025], 0.035],
  ],
};

function head(): Piece<Colour>[] {
  const mask: Painter<Colour> = (spot) => {
    const { y, z } = spot;
    const x = Math.abs(spot.x);
    const cheeks = fill(
      coat(spot),
      CREAM,
      z + 0.024 - 0.024 * ramp(x, 0.03, 0.08) + 0.09 * ramp(y, -0.02, -0.07),
      0.003,
    );
    const brows = blend(
      cheeks,
      CREAM,
      0.7 * ramp(radius((x - 0.032) * 0.7, z - 0.046), 0.008, 0.004) * ramp(y, 0, 0.02),
    );
    const smile = bump(z, -0.035 + 0.012 * ramp(y, 0.095, 0.055), 0.003) * ramp(y, 0.056, 0.064);
    return blend(lit(brows, 1 + 0.03 * noise(spot.s * 90, spot.t * 90)), SOOT, smile);
  };
  const ear = tube(
    [
      [0, 0, -0.02, 0.026, 0.02],
      [0, 0, 0.03, 0.037, 0.016],
      [0, 0.002, 0.075, 0.023, 0.01],
      [0, 0.006, 0.118, 0],
    ],
    { grid: [10, 8], up: FORWARD },
  );
  const earPaint: Painter<Colour> = (spot) => {
    const hollow = Math.abs(spot.u - 0.5) - 0.14 * ramp(spot.v, 0.95, 0.5);
    const inside = blend(rgb(0xc98872), CREAM, ramp(hollow, -0.12, -0.03));
    return furry(fill(blend(RUSSET, SOOT, ramp(spot.v, 0.45, 0.7)), inside, hollow, 0.015), spot);
  };
  const whiskers = [0, 1].map((row) =>
    tube(
      [
        [0.05, 0.005, -0.016 - row * 0.018, 0.028],
        [0.09, -0.01, -0.018 - row * 0.024, 0.02 - row * 0.004],
        [0.128 - row * 0.016, -0.03, -0.012 - row * 0.042, 0],
      ],
      { up: UP },
    ),
  );
  return [
    piece(sculpt(SKULL, [28, 22], 0.75), mask, { detail: 1.8 }),
    piece(ellipsoid([0, 0.136, -0.014], [0.014, 0.011, 0.01]), ({ normal }) =>
      blend(BLACK, CREAM, 0.4 * ramp(normal[2], 0.6, 1)),
    ),
    ...moved(eye(0.016, 0.0175, rgb(0x96541c), 0.64), surfacePoint(SKULL, direction(52, 31)), 18, -10, -34),
    ...whiskers.map((shape) => piece(shape, mask, { paired: true })),
    ...moved(
      [piece(ear, earPaint, { paired: true, bones: ['rear'], detail: 1.4 })],
      [0.044, -0.012, 0.052],
      0,
      20,
      -16,
    ),
  ];
}

/** The tail, trailing from the origin. */
export function brush(): Piece<Colour>[] {
  const shape = tube(
    [
      [0, 0.04, -0.01, 0.036],
      [0, -0.07, -0.014, 0.045],
      [0, -0.18, -0.02, 0.074],
      [0, -0.3, 0.02, 0.088],
      [0, -0.39, 0.1, 0.06],
      [0, -0.43, 0.21, 0],
    ],
    { grid: [14, 15] },
  );
  return [
    piece(shape, (spot) => furry(fill(coat(spot), CREAM, 0.66 + 0.08 * zigzag(spot.u * 7) - spot.v, 0.008), spot)),
  ];
}

function body(): Piece<Colour>[] {
  const trunk = tube(
    [
      [0, -0.28, 0.37, 0],
      [0, -0.2, 0.35, 0.076, 0.078],
      [0, -0.06, 0.342, 0.078, 0.084],
      [0, 0.08, 0.335, 0.086, 0.1],
      [0, 0.185, 0.385, 0.084, 0.096],
      [0, 0.24, 0.48, 0.068, 0.072],
      [0, 0.265, 0.56, 0.045],
    ],
    { grid: [16, 20] },
  );
  const bib: Painter<Colour> = (spot) => {
    const edge = 0.3 * ramp(spot.v, 0.1, 0.3) - 0.04 + 0.2 * ramp(spot.v, 0.5, 0.8) + 0.04 * zigzag(spot.v * 16);
    return furry(fill(coat(spot), CREAM, zigzag(spot.u) - edge, 0.012), spot);
  };
  const tuft = (x: number, drop: number): Piece<Colour> => {
    const knots: Knot[] = [
      [x, 0.255, 0.49 - drop, 0.03],
      [x * 1.1, 0.272 - drop * 0.2, 0.42 - drop, 0.038, 0.028],
      [x * 0.8, 0.272 - drop * 0.5, 0.335 - drop, 0],
    ];
    return piece(tube(knots, { grid: [8, 6] }), (spot) => furry(CREAM, spot), { bones: SPINE, paired: x > 0 });
  };
  const stocking: Painter<Colour> = (spot) =>
    furry(blend(coat(spot), SOOT, ramp(spot.z + 0.02 * zigzag(spot.u * 5), 0.2, 0.14)), spot);
  const foreleg = tube(
    [
      [0.02, 0.15, 0.42, 0.03],
      [0.05, 0.15, 0.33, 0.04, 0.054],
      [0.058, 0.122, 0.2, 0.026, 0.03],
      [0.056, 0.134, 0.1, 0.019, 0.021],
      [0.056, 0.142, 0.02, 0.02],
    ],
    { grid: [10, 12] },
  );
  const hindleg = tube(
    [
      [0.01, -0.18, 0.4, 0.02],
      [0.048, -0.178, 0.325, 0.044, 0.074],
      [0.066, -0.152, 0.23, 0.034, 0.05],
      [0.068, -0.215, 0.13, 0.019, 0.024],
      [0.068, -0.205, 0.02, 0.02],
    ],
    { grid: [10, 14] },
  );
  return [
    piece(trunk, bib, { bones: SPINE }),
    tuft(0, 0.03),
    tuft(0.034, 0),
    ...group({ paired: true }, [
      piece(foreleg, stocking, { bones: FORELEG }),
      piece(hindleg, stocking, { bones: HINDLEG }),
      piece(ellipsoid([0.056, 0.156, 0.019], [0.026, 0.036, 0.02]), plain(SOOT), { bones: ['rhand'] }),
      piece(ellipsoid([0.068, -0.19, 0.019], [0.026, 0.038, 0.02]), plain(SOOT), { bones: ['rfoot'] }),
    ]),
  ];
}

const GAIT: Gait = {
  reach: 0.095,
  walkSeconds: 0.85,
  wag: 11,
  flourish(pose, phase, effort) {
    for (const [side, sign] of SIDES) {
      const twitch = ramp(wave(phase + sign * 0.3), 0.85, 1);
      pose.turn(`${side}ear`, 22 * effort, sign * 12 * twitch, -sign * 14 * twitch);
    }
  },
};

export function fox(): Creature {
  const rig = quadrupedRig(
    {
      hips: [0, -0.16, 0.35],
      chest: [0, 0.06, 0.35],
      neck: [0, 0.2, 0.41],
      head: [0, 0.255, 0.52],
      tail: [
        [0, -0.26, 0.38],
        [0, -0.37, 0.36],
        [0, -0.49, 0.375],
        [0, -0.6, 0.44],
      ],
      foreleg: [
        [0.055, 0.15, 0.34],
        [0.058, 0.118, 0.2],
        [0.056, 0.142, 0.035],
      ],
      hindleg: [
        [0.056, -0.18, 0.345],
        [0.066, -0.14, 0.235],
        [0.068, -0.217, 0.13],
      ],
    },
    [['rear', 'head', [0.054, 0.26, 0.62]]],
  );
  return {
    name: 'c_fox',
    rig,
    pieces: [
      ...body(),
      ...group({ bones: ['head'] }, moved(resized(head(), 1.22), HEAD)),
      ...group({ bones: TAIL }, moved(brush(), [0, -0.24, 0.385])),
    ],
    clips: [idleClip, walkClip, runClip, rearClip].map((clip) => clip(GAIT)),
  };
}
