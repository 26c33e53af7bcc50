import { blend, fill, lit, rgb, type Colour } from '../toolkit/colour.js';
import { bump, cos, fraction, radius, ramp, random, times, wave, zigzag } from '../toolkit/maths.js';
import { scales } from '../toolkit/patterns.js';
import { moved, piece, resized, type Painter, type Piece } from '../toolkit/piece.js';
import { ellipsoid, loft, tube } from '../toolkit/shapes.js';
import { plain } from './creature.js';
import { sprout } from './toadstool.js';

export const BARK = rgb(0x5c3c2a);

function tower(): Piece<Colour>[] {
  const wall = loft(
    [
      [-0.06, 0.145, 0.145],
      [0.2, 0.118, 0.118],
      [0.44, 0.128, 0.128],
    ],
    { grid: [16, 4] },
  );
  const masonry: Painter<Colour> = ({ u, z }) => {
    const course = Math.floor(z * 24);
    const along = u * 11 + course / 2;
    const mortar = Math.min(zigzag(along) * 1.6, zigzag(z * 24));
    const stone = lit(rgb(0xe6dcc8), 0.76 + 0.14 * ramp(mortar, 0, 0.3) + 0.14 * random(Math.floor(along), course));
    const arch = (across: number, foot: number, top: number, width: number): number =>
      Math.max(radius(across, Math.max(z - top, 0)) - width, foot - z);
    const door = arch((u - 0.5) * 0.8, -1, 0.09, 0.044);
    const window = arch((fraction(u * 4 + 0.5) - 0.5) * 0.19, 0.26, 0.31, 0.026);
    const framed = fill(stone, BARK, Math.min(door, window) - 0.009);
    return fill(fill(framed, lit(rgb(0x3c7c94), 0.9 + 0.1 * wave(u * 40)), door), rgb(0xffd45c), window);
  };
  const roof = loft(
    [
      [0.4, 0.19, 0.19],
      [0.49, 0.115, 0.115],
      [0.62, 0.048, 0.048],
      [0.76, 0, 0],
    ],
    { grid: [16, 6] },
  );
  const tiles: Painter<Colour> = ({ u, v }) => {
    const edge = scales(u * 18, v * 9);
    return lit(rgb(0xcf5440), 0.85 + 0.25 * edge - 0.4 * ramp(edge, 0.8, 1));
  };
  const pennant = tube(
    [
      [0, 0, 0.81, 0.003, 0.028],
      [0.015, -0.06, 0.805, 0.003, 0.02],
      [-0.01, -0.15, 0.81, 0],
    ],
    { grid: [4, 5] },
  );
  return [
    piece(wall, masonry, { detail: 1.7 }),
    piece(roof, tiles, { lining: plain(BARK), detail: 1.3 }),
    piece(ellipsoid([0, 0, 0.78], [0.007, 0.007, 0.08], [5, 4]), plain(BARK)),
    piece(pennant, plain(rgb(0xf4bc48))),
  ];
}

function pine(height: number): Piece<Colour>[] {
  const tiers = times(3, (tier) => {
    const [base, reach] = [0.2 + tier * 0.23, 0.3 - tier * 0.07];
    const shape = loft(
      [
        [base + 0.03, 0, 0],
        [base, reach, reach],
        [base + 0.4, 0, 0],
      ],
      { grid: [12, 4], lift: (angle, v) => 0.025 * cos(angle * 6) * bump(v, 0.5, 0.4) },
    );
    return piece(shape, ({ v }) => blend(rgb(0x5aa06a), rgb(0x27644c), ramp(v, 0.5, 0.8)), { detail: 0.5 });
  });
  return resized([piece(ellipsoid([0, 0, 0.08], [0.05, 0.05, 0.3], [6, 4]), plain(BARK)), ...tiers], height);
}

/** What stands on the tortoise's shell. */
export function garden(): Piece<Colour>[] {
  return [
    ...moved(tower(), [0, 0.02, 0.75]),
    ...moved(pine(0.46), [0.19, -0.2, 0.67]),
    ...moved(pine(0.34), [-0.06, -0.31, 0.67]),
    ...moved(pine(0.3), [-0.25, -0.06, 0.68]),
    ...moved(sprout(0.11), [0.2, 0.2, 0.67], -12, 14),
    ...moved(sprout(0.075), [0.265, 0.14, 0.655], 0, 24),
  ];
}
