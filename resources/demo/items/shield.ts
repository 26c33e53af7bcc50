import { fill, lit, rgb, type Colour } from '../toolkit/colour.js';
import { lerp, noise, ORIGIN, radius, ramp, spline, wave } from '../toolkit/maths.js';
import { compass, compassFacet } from '../toolkit/patterns.js';
import { moved, piece, type Painter, type Piece } from '../toolkit/piece.js';
import { ellipsoid, loft, rib, rim, type Shape } from '../toolkit/shapes.js';
import { GOLD, WOOD } from './weapons.js';

/** A heater shield with the compass star on a field of the given colour. */
export function shield(field: number): Piece<Colour>[] {
  const halfWidth = spline([0, 0.125, 0.195, 0.228, 0.24, 0.24]);
  const height = spline([-0.38, -0.29, -0.16, -0.02, 0.12, 0.25]);
  const board: Shape = {
    grid: [10, 12],
    at(u, v) {
      const across = u * 2 - 1;
      const x = across * halfWidth(v);
      return [x, 0.05 - 0.95 * x * x - 0.12 * height(v) ** 2, height(v) + 0.05 * v ** 4 * (1 - Math.abs(across)) ** 2];
    },
  };
  const arms: Painter<Colour> = ({ u, v, x, z }) => {
    const ground = lit(rgb(field), (x * z > 0 ? 1.1 : 0.88) + 0.04 * noise(x * 60, z * 9) + 0.25 * z);
    const inset = Math.min((1 - Math.abs(u * 2 - 1)) * halfWidth(v) * lerp(0.6, 1, ramp(v, 0, 0.5)), (1 - v) * 0.7);
    const ring = Math.abs(radius(x, z) - 0.105) - 0.005;
    const lined = fill(ground, rgb(0xf1e6c8), Math.min(Math.abs(inset - 0.034) - 0.003, ring));
    const badge = compass(x, z, 0.175);
    return fill(
      fill(lined, lit(ground, 0.55), badge - 0.005),
      lit(rgb(0xeab84c, 0.1), 1 + 0.15 * compassFacet(x, z)),
      badge,
    );
  };
  const planks: Painter<Colour> = (spot) => lit(WOOD(spot), 0.9 - 0.3 * ramp(wave(spot.x * 11), 0.9, 1));
  const edges = [rib(board, 0, 0.014), rib(board, 1, 0.014), rim(board, 1, 0.014)];
  const studs = [board.at(0, 1), board.at(1, 1), board.at(0.5, 1), board.at(0.5, 0)].map((at) =>
    ellipsoid(at, 0.021, [8, 4]),
  );
  const pieces = [
    piece(board, arms, { lining: planks, detail: 2 }),
    ...[...edges, ...studs].map((shape) => piece(shape, GOLD)),
  ];
  // Faced outwards and forwards, then tipped against the arm's spread and bend, so that it is upright at ease.
  const faced = moved(pieces, [-0.03, 0.06, -0.03], 0, 0, 48);
  const armStrap = loft(
    [
      [-0.045, 0.088, 0.066, 0.012, 0.036],
      [-0.01, 0.09, 0.068, 0.012, 0.038],
    ],
    { grid: [12, 1] },
  );
  const leather = (): Colour => rgb(0x5d3524);
  return [...moved(moved(faced, ORIGIN, 0, -9), ORIGIN, -40), piece(armStrap, leather, { lining: leather })];
}
