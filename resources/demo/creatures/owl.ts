import { blend, fill, lit, rgb, type Colour } from '../toolkit/colour.js';
import { angleOf, bump, noise, radius, ramp, times, UP, wave, zigzag } from '../toolkit/maths.js';
import { dots, scales } from '../toolkit/patterns.js';
import { group, moved, piece, type Painter, type Piece } from '../toolkit/piece.js';
import { sculpt, type Clay } from '../toolkit/sculpt.js';
import { ellipsoid, loft, place, tube } from '../toolkit/shapes.js';
import { bipedClips, bipedRig, LEG } from './biped.js';
import { eye, plain, type Creature } from './creature.js';
import { feather, vane } from './wings.js';

export interface Plumage {
  readonly coat: Colour;
  readonly dark: Colour;
  readonly pale: Colour;
  readonly iris: Colour;
}

export const TAWNY: Plumage = { coat: rgb(0xa8703f), dark: rgb(0x5c3a2a), pale: rgb(0xf5e4c2), iris: rgb(0xff9a24) };
export const SNOWY: Plumage = { coat: rgb(0xe4e9f2), dark: rgb(0x66748f), pale: rgb(0xffffff), iris: rgb(0xffc62e) };

const HORN = rgb(0xe2a23e);

const SKULL: Clay = {
  centre: [0, 0, 0],
  lumps: [
    [
      [0, 0, 0],
      [0.15, 0.135, 0.122],
    ],
    [
      [0.062, 0.06, 0],
      [0.088, 0.075, 0.09],
    ],
  ],
};

function head({ coat, dark, pale, iris }: Plumage): Piece<Colour>[] {
  const paint: Painter<Colour> = ({ x: signed, y, z, s, t }) => {
    const x = Math.abs(signed);
    const crown = fill(lit(coat, 1 + 0.06 * noise(s * 90, t * 30)), dark, dots(s * 34, t * 26, 0.2), 0.07);
    if (y < 0.02) return crown;
    const fromEye = radius(x - 0.058, z + 0.004);
    const rays = lit(blend(pale, coat, 0.7 * ramp(fromEye, 0.062, 0.036)), 1 + 0.04 * wave(angleOf(x - 0.058, z) / 12));
    return fill(fill(crown, dark, fromEye - 0.086), rays, fromEye - 0.078);
  };
  const brow = tube(
    [
      [0.006, 0.122, 0.058, 0.003],
      [0.052, 0.108, 0.086, 0.011, 0.01],
      [0.11, 0.07, 0.094, 0.021, 0.016],
      [0.165, 0.035, 0.145, 0],
    ],
    { grid: [8, 9], up: [0, 1, 0.4] },
  );
  const beak = tube([
    [0, 0.12, 0.002, 0.02],
    [0, 0.158, -0.016, 0.018],
    [0, 0.162, -0.066, 0],
  ]);
  return [
    piece(sculpt(SKULL, [26, 18], 0.45), paint, { detail: 1.5 }),
    ...moved(eye(0.041, 0.041, iris, 0.62), [0.06, 0.13, 0], 0, 0, -9),
    piece(brow, ({ s, t, v }) => lit(blend(coat, dark, 0.2 + v), 1 + 0.08 * noise(s * 150, t * 20)), { paired: true }),
    piece(beak, ({ v }) => blend(HORN, dark, 0.7 * v * v)),
  ];
}

/** Folded, and hanging from the shoulder at the origin. */
function wing({ coat, dark, pale }: Plumage): Piece<Colour>[] {
  const barred: Painter<Colour> = (spot) =>
    blend(vane(coat, coat)(spot), dark, 0.85 * ramp(wave(spot.t * 19 + zigzag(spot.u * 2) * 0.25), 0.3, 0.6));
  const coverts: Painter<Colour> = ({ u, v }) => {
    const edge = scales(u * 12, v * 9);
    return blend(
      blend(blend(dark, coat, 0.55 + edge * 0.5), pale, bump(edge, 0.8, 0.2) * 0.5),
      dark,
      ramp(edge, 0.88, 1),
    );
  };
  return [
    piece(ellipsoid([0, -0.002, -0.085], [0.088, 0.03, 0.12], [12, 8]), coverts),
    ...times(5, (index) =>
      moved(feather(0.17 + index * 0.016, 0.028, barred), [-0.052 + index * 0.026, 0.002, -0.1], -6, 8 - index * 4, 12),
    ).flat(),
  ];
}

function leg({ pale }: Plumage): Piece<Colour>[] {
  const toe = tube(
    [
      [0, -0.005, 0.018, 0.014],
      [0, 0.035, 0.017, 0.015],
      [0, 0.062, 0.014, 0.011],
      [0, 0.082, 0.001, 0],
    ],
    { grid: [6, 6], up: UP },
  );
  const talon: Painter<Colour> = ({ v }) => fill(lit(HORN, 1 + 0.08 * wave(v * 8)), rgb(0x3a2c30), 0.72 - v, 0.03);
  const shank = tube([
    [0.068, 0.01, 0.16, 0.05],
    [0.07, 0.025, 0.085, 0.04],
    [0.07, 0.012, 0.035, 0.022],
    [0.07, 0.012, 0.015, 0],
  ]);
  return [
    piece(shank, plain(pale), { bones: LEG }),
    ...[-42, -8, 26, 175].map((yaw) => piece(place(toe, [0.07, 0.012, 0], 0, 0, yaw), talon, { bones: ['rfoot'] })),
  ];
}

export function owl(plumage: Plumage): Creature {
  const { coat, dark, pale } = plumage;
  const trunk = loft(
    [
      [0.075, 0, 0, -0.01],
      [0.12, 0.11, 0.11, -0.01],
      [0.23, 0.162, 0.156],
      [0.35, 0.152, 0.146, 0.008],
      [0.46, 0.1, 0.1, 0.008],
    ],
    { grid: [20, 12] },
  );
  const breast: Painter<Colour> = ({ u, v }) => {
    const edge = scales(u * 22, v * 14);
    const ground = blend(coat, pale, ramp(Math.abs(u - 0.5), 0.21, 0.13));
    return blend(
      lit(ground, 0.92 + 0.1 * edge),
      blend(coat, dark, 0.55),
      ramp(edge, 0.76, 0.95) * (0.5 + 0.4 * noise(u * 22, v * 14)),
    );
  };
  const tail = times(5, (index) =>
    moved(feather(0.17, 0.03, vane(coat, dark)), [0, -0.11, 0.17], -52, (index - 2) * 13, (index - 2) * -6),
  );
  return {
    name: 'c_owl',
    rig: bipedRig({
      body: [0, 0, 0.16],
      head: [0, 0.01, 0.43],
      shoulder: [0.135, 0, 0.38],
      hip: [0.068, 0.01, 0.16],
      knee: [0.07, 0.03, 0.09],
      ankle: [0.07, 0.012, 0.025],
    }),
    pieces: [
      ...group({ bones: ['body'] }, [piece(trunk, breast), ...tail.flat()]),
      ...group({ bones: ['head'] }, moved(head(plumage), [0, 0.012, 0.49])),
      ...group({ paired: true, bones: ['rarm'] }, moved(wing(plumage), [0.148, 0, 0.4], 9, -16, -92)),
      ...group({ paired: true }, leg(plumage)),
    ],
    clips: bipedClips({ reach: 0.045, gaze: 62, swing: 5 }),
  };
}
