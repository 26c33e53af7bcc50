import { blend, fill, rgb, type Colour } from '../toolkit/colour.js';
import { add, bump, lerp, radius, ramp, RIGHT, times, UP, wave, type Vec3 } from '../toolkit/maths.js';
import { group, moved, piece, resized, type Painter, type Piece } from '../toolkit/piece.js';
import { SIDES } from '../toolkit/rig.js';
import { sculpt, surfacePoint, type Clay } from '../toolkit/sculpt.js';
import { direction, ellipsoid, place, tube, type Knot } from '../toolkit/shapes.js';
import { eye, type Creature } from './creature.js';
import { AMBER, BELLY, CORAL, CREST, hide, HORN, JADE, plated, ridge, scaly, spike } from './drake-hide.js';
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
import { batWing } from './wings.js';

const SKULL: Clay = {
  centre: [0, 0.045, -0.015],
  lumps: [
    [
      [0, 0, 0.005],
      [0.1, 0.105, 0.092],
    ],
    [
      [0.05, 0.005, -0.04],
      [0.058, 0.06, 0.048],
    ],
    [[0, 0.125, -0.032], [0.064, 0.09, 0.048], 0.04],
    [[0.03, 0.175, -0.002], [0.02, 0.024, 0.018], 0.02],
    [[0.052, 0.045, 0.066], [0.032, 0.04, 0.02], 0.025],
  ],
};

function head(): Piece<Colour>[] {
  const paint: Painter<Colour> = (spot) => {
    const { x, y, z } = spot;
    const lip = -0.048 + 0.02 * ramp(y, 0.11, 0.03);
    const jaw = fill(blend(hide(spot), JADE, 0.7 * ramp(y, 0.05, 0.2)), BELLY, z - lip);
    const mouth = bump(z, lip, 0.005) * ramp(y, 0.025, 0.04);
    const nostril = ramp(radius(Math.abs(x) - 0.032, z), 0.011, 0.006) * ramp(y, 0.17, 0.18);
    return blend(jaw, rgb(0x1c3440), Math.max(mouth, nostril));
  };
  const horn = tube([
    [0.045, -0.02, 0.06, 0.03],
    [0.066, -0.075, 0.125, 0.025],
    [0.078, -0.145, 0.16, 0.015],
    [0.074, -0.19, 0.22, 0],
  ]);
  const frill = times(3, (index) =>
    piece(place(spike(0.1 - index * 0.016), [0.088, -0.03, 0.01 - index * 0.028], 30, 62 + index * 30), CREST),
  );
  const fang = place(spike(0.022), [0.049, 0.16, -0.058], 180);
  return [
    piece(sculpt(SKULL, [30, 24], 0.6), paint, { detail: 1.6 }),
    ...moved(eye(0.031, 0.035, rgb(0xffb52e), 0.5), surfacePoint(SKULL, direction(68, 31)), 6, 0, -44),
    ...group({ paired: true }, [piece(horn, HORN), piece(fang, () => rgb(0xffffff)), ...frill]),
    piece(place(spike(0.055), [0, 0, 0.096], 0), CREST),
    piece(place(spike(0.06), [0, -0.065, 0.075], 40), CREST),
  ];
}

/** Trails from the origin. */
export function drakeTail(): Piece<Colour>[] {
  const shape = tube(
    [
      [0, 0.08, 0.02, 0.1],
      [0, -0.08, -0.04, 0.086],
      [0, -0.24, -0.11, 0.058],
      [0, -0.4, -0.11, 0.038],
      [0, -0.52, -0.03, 0.023],
      [0, -0.57, 0.07, 0.012],
    ],
    { grid: [12, 18], up: [0, 0.5, 1] },
  );
  const spade = tube(
    [
      [0, -0.56, 0.045, 0],
      [0, -0.57, 0.075, 0.062, 0.018],
      [0, -0.585, 0.13, 0.036, 0.012],
      [0, -0.59, 0.21, 0],
    ],
    { up: RIGHT },
  );
  return [
    piece(shape, plated(14, 18)),
    piece(spade, CREST),
    ...ridge(shape, 0.2, 0.76, 6, 0.06, (t) => lerp(25, -30, t * t)),
  ];
}

export const drakeWing = (): Piece<Colour>[] => batWing(hide, HORN, CORAL, AMBER);

function paw(centre: Vec3, bone: string): Piece<Colour>[] {
  const claws = [-1, 0, 1].map((toe) => {
    const knots: Knot[] = [
      [...add(centre, [toe * 0.026, 0.03, 0]), 0.018],
      [...add(centre, [toe * 0.034, 0.07 - Math.abs(toe) * 0.008, -0.006]), 0.014],
      [...add(centre, [toe * 0.039, 0.098 - Math.abs(toe) * 0.01, -0.03]), 0],
    ];
    return piece(tube(knots, { grid: [6, 4], up: UP }), HORN);
  });
  return group({ bones: [bone] }, [piece(ellipsoid(centre, [0.056, 0.068, 0.036]), () => JADE), ...claws]);
}

function body(): Piece<Colour>[] {
  const trunk = tube(
    [
      [0, -0.31, 0.34, 0],
      [0, -0.21, 0.345, 0.12, 0.122],
      [0, -0.05, 0.35, 0.15, 0.155],
      [0, 0.11, 0.39, 0.138, 0.15],
      [0, 0.215, 0.5, 0.098, 0.105],
      [0, 0.235, 0.63, 0.074],
      [0, 0.265, 0.76, 0.066],
    ],
    { grid: [18, 22] },
  );
  const foreleg = tube(
    [
      [0.05, 0.13, 0.47, 0.04],
      [0.108, 0.135, 0.36, 0.056, 0.074],
      [0.13, 0.105, 0.21, 0.047, 0.052],
      [0.125, 0.15, 0.03, 0.042],
    ],
    { grid: [10, 10] },
  );
  const hindleg = tube(
    [
      [0.04, -0.17, 0.42, 0.04],
      [0.116, -0.165, 0.33, 0.07, 0.105],
      [0.148, -0.125, 0.215, 0.058, 0.076],
      [0.15, -0.19, 0.11, 0.04, 0.046],
      [0.15, -0.185, 0.03, 0.042],
    ],
    { grid: [10, 12] },
  );
  return [
    ...group({ bones: SPINE }, [piece(trunk, plated(26, 19)), ...ridge(trunk, 0.17, 0.5, 4, 0.075, (t) => 25 * t)]),
    ...group(
      { bones: SPINE },
      ridge(trunk, 0.72, 0.86, 2, 0.05, () => 70),
    ),
    ...group({ paired: true }, [
      piece(foreleg, scaly(10), { bones: FORELEG }),
      piece(hindleg, scaly(14), { bones: HINDLEG }),
      ...paw([0.125, 0.17, 0.034], 'rhand'),
      ...paw([0.15, -0.16, 0.034], 'rfoot'),
    ]),
  ];
}

const GAIT: Gait = {
  reach: 0.1,
  walkSeconds: 1.1,
  wag: 10,
  flourish(pose, phase, effort) {
    const beat = (delay: number): number => wave(phase - delay) * lerp(5, 26, effort);
    for (const [side, sign] of SIDES) {
      pose.turn(`${side}wing1`, 0, sign * (beat(0) + 8 * effort), sign * 10 * effort);
      pose.turn(`${side}wing2`, 0, sign * beat(0.15) * 0.7);
    }
  },
};

export function drake(): Creature {
  const shoulder: Vec3 = [0.075, 0.05, 0.5];
  const rig = quadrupedRig(
    {
      hips: [0, -0.16, 0.35],
      chest: [0, 0.05, 0.37],
      neck: [0, 0.215, 0.5],
      head: [0, 0.255, 0.73],
      tail: [
        [0, -0.3, 0.33],
        [0, -0.44, 0.26],
        [0, -0.58, 0.225],
        [0, -0.72, 0.27],
      ],
      foreleg: [
        [0.112, 0.14, 0.36],
        [0.13, 0.1, 0.21],
        [0.125, 0.15, 0.05],
      ],
      hindleg: [
        [0.122, -0.17, 0.34],
        [0.148, -0.11, 0.215],
        [0.15, -0.19, 0.09],
      ],
    },
    [
      ['rwing1', 'chest', shoulder],
      ['rwing2', 'rwing1', [0.3, -0.17, 0.8]],
    ],
  );
  return {
    name: 'c_drake',
    rig,
    pieces: [
      ...body(),
      ...group({ bones: ['head'] }, moved(resized(head(), 1.18), [0, 0.285, 0.79], -4)),
      ...group({ bones: TAIL }, moved(drakeTail(), [0, -0.25, 0.345])),
      ...group({ paired: true, bones: ['rwing1', 'rwing2'] }, moved(resized(drakeWing(), 0.95), shoulder, 16, -4, -28)),
    ],
    clips: [idleClip, walkClip, runClip, rearClip].map((clip) => clip(GAIT)),
  };
}
