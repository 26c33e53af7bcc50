import { blend, fill, lit, rgb, type Colour } from '../toolkit/colour.js';
import { bump, cos, distance, noise, radius, ramp, random, times, wave, zigzag } from '../toolkit/maths.js';
import { group, moved, piece, resized, type Painter, type Piece } from '../toolkit/piece.js';
import { ellipsoid, loft, tube } from '../toolkit/shapes.js';
import { bipedClips, bipedRig, LEG } from './biped.js';
import { eye, plain, type Creature } from './creature.js';

const FLESH = rgb(0xf6e8cc);
const EARTH = rgb(0xa9805a);
const LEAF = rgb(0x6aa346);

const stalk: Painter<Colour> = ({ s, t, z }) =>
  lit(blend(FLESH, EARTH, ramp(z, 0.2, -0.02)), 1 + 0.03 * noise(s * 80, t * 8));

/** With the middle of its underside at the origin. */
function cap(grid: readonly [number, number]): Piece<Colour>[] {
  const dome = loft(
    [
      [-0.02, 0.275, 0.275],
      [0.015, 0.3, 0.3],
      [0.11, 0.245, 0.245],
      [0.2, 0.135, 0.135],
      [0.228, 0, 0],
    ],
    { grid, lift: (angle, v) => 0.012 * cos(angle * 3) * (1 - v) },
  );
  // The golden angle spreads the spots evenly.
  const spots = times(22, (index) => ({
    centre: dome.at((index * 0.382) % 1, 0.93 - 0.62 * ((index + 0.2) / 22) ** 0.72),
    size: 0.022 + 0.024 * random(index),
  }));
  const spotted: Painter<Colour> = ({ x, y, z, v }) => {
    let nearest = 1;
    for (const { centre, size } of spots) nearest = Math.min(nearest, distance(centre, [x, y, z]) - size);
    const skin = blend(rgb(0xf0703c), rgb(0xc92c30), ramp(v, 0.1, 0.55));
    return fill(lit(skin, 1 - 0.18 * ramp(nearest, 0.009, 0)), FLESH, nearest, 0.003);
  };
  const underside = loft(
    [
      [-0.02, 0.275, 0.275],
      [-0.038, 0.17, 0.17],
      [-0.052, 0, 0],
    ],
    { grid: [grid[0], 2], lift: (angle, v) => 0.012 * cos(angle * 3) * (1 - v) },
  );
  const gills: Painter<Colour> = ({ u }) => lit(rgb(0xf0cfa4), 1.1 - 0.25 * zigzag(u * 44) ** 2);
  return [piece(dome, spotted), piece(underside, gills, { detail: 0.8 })];
}

/** A plain toadstool of the given height, growing from the origin. */
export function sprout(height: number): Piece<Colour>[] {
  const stem = loft(
    [
      [-0.1, 0.11, 0.11],
      [0.36, 0.075, 0.075],
    ],
    { grid: [6, 1] },
  );
  return resized([piece(stem, plain(FLESH)), ...moved(cap([10, 4]), [0, 0, 0.36])], height / 0.6);
}

export function toadstool(): Creature {
  const trunk = loft(
    [
      [0.095, 0, 0],
      [0.125, 0.105, 0.1],
      [0.22, 0.148, 0.14],
      [0.34, 0.13, 0.124],
      [0.46, 0.122, 0.116],
      [0.6, 0.095, 0.095],
    ],
    { grid: [20, 14] },
  );
  const face: Painter<Colour> = (spot) => {
    const { x, y, z } = spot;
    if (y < 0) return stalk(spot);
    const cheeks = blend(
      stalk(spot),
      rgb(0xf58f7c),
      0.75 * ramp(radius(Math.abs(x) - 0.082, (z - 0.418) * 1.3), 0.032, 0.008),
    );
    const smile = bump(z, 0.408 + 22 * x * x, 0.0055) * ramp(Math.abs(x), 0.028, 0.022);
    return blend(lit(cheeks, 1 + 0.16 * ramp(z, 0.38, 0.5)), rgb(0x5a2c28), smile * 1.3);
  };
  const ruff = loft(
    [
      [0.315, 0.172, 0.166],
      [0.355, 0.152, 0.146],
      [0.375, 0.12, 0.114],
    ],
    { grid: [36, 3], lift: (angle, v) => -0.045 * (1 - v) * (1 - zigzag(angle / 40)) },
  );
  const leaves: Painter<Colour> = ({ u, v }) =>
    lit(blend(rgb(0xa4c858), LEAF, v * 1.6), 1.08 - 0.28 * zigzag(u * 9 + 0.5) ** 3 + 0.05 * wave(v * 4));
  const arm = tube(
    [
      [0.1, 0, 0.32, 0.034],
      [0.168, 0.012, 0.275, 0.028],
      [0.198, 0.035, 0.215, 0.026],
    ],
    { grid: [8, 6], up: [0, 1, 0.2] },
  );
  const leg = tube([
    [0.064, 0, 0.17, 0.046],
    [0.068, 0.012, 0.1, 0.038],
    [0.07, 0, 0.03, 0.036],
  ]);
  const hat = [
    ...cap([30, 12]),
    ...moved(sprout(0.13), [-0.16, 0.03, 0.165], 0, -28),
    ...moved(sprout(0.085), [-0.205, 0.075, 0.115], -14, -44),
  ];
  return {
    name: 'c_toadstool',
    rig: bipedRig({
      body: [0, 0, 0.17],
      head: [0, 0, 0.39],
      shoulder: [0.12, 0, 0.31],
      hip: [0.064, 0, 0.17],
      knee: [0.068, 0.018, 0.1],
      ankle: [0.07, 0, 0.035],
    }),
    pieces: [
      piece(trunk, face, { bones: ['body', 'head'], detail: 1.5 }),
      piece(ruff, leaves, { lining: plain(LEAF), bones: ['body', 'head'] }),
      ...group({ bones: ['head'] }, [
        ...moved(hat, [0, -0.015, 0.59], 15, 5),
        ...moved(eye(0.019, 0.026, rgb(0x70402a), 0.6), [0.052, 0.105, 0.458], 3, 0, -24),
      ]),
      ...group({ paired: true }, [
        piece(arm, plain(FLESH), { bones: ['rarm'] }),
        piece(ellipsoid([0.2, 0.037, 0.21], 0.034), plain(FLESH), { bones: ['rarm'] }),
        piece(ellipsoid([0.18, 0.058, 0.225], 0.015, [6, 4]), plain(FLESH), { bones: ['rarm'] }),
        piece(leg, stalk, { bones: LEG }),
        piece(ellipsoid([0.074, 0.022, 0.034], [0.048, 0.072, 0.035], [12, 8]), plain(rgb(0x8a5a3a)), {
          bones: ['rfoot'],
        }),
      ]),
    ],
    clips: bipedClips({ reach: 0.055, gaze: 22, swing: 28 }),
  };
}
