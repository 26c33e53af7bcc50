import { blend, fill, lit, rgb, type Colour } from '../toolkit/colour.js';
import { add, bump, distance, noise, radius, ramp, scale, times, wave, zigzag } from '../toolkit/maths.js';
import { dots } from '../toolkit/patterns.js';
import { group, moved, piece, resized, type Painter, type Piece } from '../toolkit/piece.js';
import { sculpt, surfacePoint, type Clay } from '../toolkit/sculpt.js';
import { direction, ellipsoid, loft, rim, tube } from '../toolkit/shapes.js';
import { eye, plain, type Creature } from './creature.js';
import { FORELEG, HINDLEG, idleClip, quadrupedRig, SPINE, TAIL, walkClip, type Gait } from './quadruped.js';
import { BARK, garden } from './tortoise-garden.js';

const OLIVE = rgb(0xa3a862);
const SAND = rgb(0xe6d6a0);

const skin: Painter<Colour> = ({ s, t, normal }) =>
  fill(blend(OLIVE, SAND, ramp(normal[2], -0.1, -0.8)), lit(OLIVE, 0.84), dots(s * 22, t * 22, 0.36), 0.06);

function shell(): Piece<Colour>[] {
  const dome = loft(
    [
      [0.33, 0.47, 0.57],
      [0.44, 0.43, 0.53],
      [0.6, 0.36, 0.44],
      [0.72, 0.21, 0.26],
      [0.76, 0, 0],
    ],
    { grid: [32, 10], lift: (angle, v) => 0.09 * (1 - v) ** 3 * bump(angle, 0, 50) },
  );
  const scutes = times(12, (index) => [dome.at((index + 0.5) / 12, 0.3), dome.at(index / 12, 0.64)]).flat();
  const paint: Painter<Colour> = ({ x, y, z, v }) => {
    let [nearest, second] = [1, 1];
    for (const centre of scutes) {
      const gap = distance(centre, [x, y, z]);
      second = Math.min(second, Math.max(nearest, gap));
      nearest = Math.min(nearest, gap);
    }
    const inset = Math.min(second - nearest, v * 0.9);
    const horn = lit(blend(rgb(0x8f5a32), rgb(0xdca456), inset * 6), 1 + 0.06 * wave(inset * 26));
    const mossLine = 0.6 + 0.05 * noise(x * 9, y * 9) + 0.012 * noise(x * 40, y * 40) - z;
    const moss = blend(rgb(0x4f8c3c), rgb(0x94c456), 0.3 - mossLine * 3 + 0.2 * noise(x * 30, y * 30));
    const meadow = fill(moss, rgb(0xfff4c8), dots(x * 16, y * 16, 0.13), 0.05);
    return fill(fill(horn, BARK, Math.min(inset - 0.014, mossLine - 0.008), 0.006), meadow, mossLine, 0.004);
  };
  return [
    piece(dome, paint, { detail: 1.2 }),
    piece(rim(dome, 0, 0.04, 0.032), ({ v }) => blend(rgb(0xc08a48), BARK, ramp(zigzag(v * 24), 0.22, 0))),
    piece(ellipsoid([0, 0, 0.34], [0.44, 0.54, 0.16], [16, 6]), plain(SAND), { detail: 0.2 }),
  ];
}

const SKULL: Clay = {
  centre: [0, 0.02, 0],
  lumps: [
    [
      [0, 0, 0.01],
      [0.115, 0.125, 0.11],
    ],
    [[0, 0.08, -0.025], [0.095, 0.1, 0.072], 0.04],
  ],
};

function head(): Piece<Colour>[] {
  const paint: Painter<Colour> = ({ x, y, z }) => {
    const lip = -0.042 + 0.026 * ramp(y, 0.14, 0.04);
    const nostril = ramp(radius(Math.abs(x) - 0.018, z), 0.007, 0.003) * ramp(y, 0.1, 0.12);
    const freckled = blend(OLIVE, fill(OLIVE, lit(OLIVE, 0.82), dots(x * 24, y * 24, 0.36), 0.08), ramp(z, 0.06, 0.09));
    return blend(fill(freckled, SAND, z - lip), BARK, Math.max(nostril, bump(z, lip, 0.006) * ramp(y, 0.03, 0.05)));
  };
  return [
    piece(sculpt(SKULL, [22, 16], 0.4), paint, { detail: 1.8 }),
    ...moved(eye(0.029, 0.033, rgb(0x9a5c2a), 0.6), surfacePoint(SKULL, direction(47, 24)), 16, 0, -42),
  ];
}

function leg(x: number, y: number, bones: readonly string[]): Piece<Colour>[] {
  const column = loft(
    [
      [0, 0, 0, y, x],
      [0.012, 0.108, 0.115, y + 0.01, x],
      [0.11, 0.092, 0.096, y, x],
      [0.24, 0.1, 0.11, y, x - 0.015],
      [0.4, 0.09, 0.11, y * 0.85, x - 0.08],
    ],
    { grid: [12, 8] },
  );
  const nails = times(3, (toe) =>
    ellipsoid(add([x, y + 0.01, 0.028], scale(direction(toe * 32 - 22, 0), 0.1)), 0.028, [6, 4]),
  );
  return [piece(column, skin, { bones }), ...nails.map((nail) => piece(nail, plain(SAND), { bones: bones.slice(-1) }))];
}

const GAIT: Gait = { reach: 0.085, walkSeconds: 2.2, wag: 9 };

/** A tortoise so old that somebody has moved in on top. */
export function tortoise(): Creature {
  const neck = tube(
    [
      [0, 0.3, 0.34, 0.14],
      [0, 0.54, 0.35, 0.105],
      [0, 0.67, 0.44, 0.084],
      [0, 0.73, 0.56, 0.08],
    ],
    { grid: [12, 9] },
  );
  const tail = tube([
    [0, -0.45, 0.3, 0.07],
    [0, -0.6, 0.25, 0.042],
    [0, -0.72, 0.25, 0],
  ]);
  return {
    name: 'c_tortoise',
    rig: quadrupedRig({
      hips: [0, -0.25, 0.36],
      chest: [0, 0.25, 0.36],
      neck: [0, 0.52, 0.35],
      head: [0, 0.72, 0.53],
      tail: [
        [0, -0.52, 0.28],
        [0, -0.58, 0.26],
        [0, -0.63, 0.25],
        [0, -0.68, 0.25],
      ],
      foreleg: [
        [0.28, 0.33, 0.36],
        [0.32, 0.3, 0.21],
        [0.33, 0.34, 0.07],
      ],
      hindleg: [
        [0.27, -0.31, 0.36],
        [0.31, -0.28, 0.21],
        [0.32, -0.32, 0.07],
      ],
    }),
    pieces: [
      ...group({ bones: ['rootdummy'] }, [...shell(), ...garden()]),
      piece(neck, skin, { bones: SPINE }),
      piece(tail, skin, { bones: TAIL }),
      ...group({ bones: ['head'] }, moved(resized(head(), 1.1), [0, 0.76, 0.6])),
      ...group({ paired: true }, [...leg(0.33, 0.34, FORELEG), ...leg(0.32, -0.32, HINDLEG)]),
    ],
    clips: [idleClip(GAIT), walkClip(GAIT)],
  };
}
