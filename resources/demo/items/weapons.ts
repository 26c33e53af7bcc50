import { blend, lit, rgb, WHITE, type Colour } from '../toolkit/colour.js';
import { bump, cos, FORWARD, noise, ORIGIN, ramp, sin, spline, times, wave } from '../toolkit/maths.js';
import { polish } from '../toolkit/patterns.js';
import { moved, piece, type Painter, type Piece } from '../toolkit/piece.js';
import { ellipsoid, loft, rim, tube, type Knot, type Shape } from '../toolkit/shapes.js';

// The origin is the middle of the grip, which runs along Y.

export const GOLD: Painter<Colour> = ({ normal }) => lit(rgb(0xe0ac45, 0.15), polish(normal));
const IRON: Painter<Colour> = ({ normal }) => lit(rgb(0x7f8898, 0.25), polish(normal));
export const WOOD: Painter<Colour> = ({ s, t }) => lit(rgb(0x8a5c38), 1 + 0.16 * noise(s * 90, t * 7));

function gem(hex: number): Painter<Colour> {
  return ({ normal }) => blend(lit(rgb(hex, 0.15), 1.15 - 0.25 * normal[2]), WHITE, 0.7 * bump(normal[2], 0.6, 0.2));
}

/** The three parts of a sword, each in two designs. */
export function pommel(jewelled: boolean): Piece<Colour>[] {
  const grip = tube([
    [0, -0.085, 0, 0.014],
    [0, 0, 0, 0.018],
    [0, 0.07, 0, 0.015],
  ]);
  const wrapped: Painter<Colour> = ({ u, y }) => lit(rgb(0x5d3524), 1 + 0.25 * wave(y * 60 + u));
  return [
    piece(grip, wrapped),
    piece(ellipsoid([0, -0.105, 0], [0.018, 0.032, 0.032]), jewelled ? GOLD : IRON),
    ...(jewelled ? [piece(ellipsoid([0, -0.105, 0], [0.023, 0.016, 0.016]), gem(0xc22c3c))] : []),
  ];
}

export function guard(jewelled: boolean): Piece<Colour>[] {
  const sweep = jewelled ? 0.045 : -0.012;
  const girth = [0, 0.02, 0.011, 0.017, 0.011, 0.02, 0];
  const knots = [-1, -0.86, -0.55, 0, 0.55, 0.86, 1].map((t, index): Knot => [
    0,
    0.075 + sweep * t * t,
    t * 0.135,
    girth[index]! * 0.8,
    girth[index]!,
  ]);
  const boss = ellipsoid([0, 0.082, 0], [0.019, 0.034, 0.03]);
  return [
    piece(tube(knots), jewelled ? GOLD : IRON),
    piece(boss, jewelled ? GOLD : IRON),
    ...(jewelled ? [piece(ellipsoid([0, 0.082, 0], [0.024, 0.017, 0.014]), gem(0x2f7fe0))] : []),
  ];
}

export function blade(leafShaped: boolean): Piece<Colour>[] {
  const width = spline(
    leafShaped ? [0.026, 0.022, 0.028, 0.04, 0.046, 0.034, 0] : [0.04, 0.036, 0.035, 0.034, 0.033, 0.03, 0],
    true,
  );
  const along = spline([0.08, 0.2, 0.36, 0.52, 0.66, 0.78, 0.89]);
  // Each facet is a piece of its own, so that the edges and the ridge stay sharp.
  const facet = (side: number, edge: number): Shape => ({
    grid: [2, 12],
    at: (u, v) => [side * width(v) * 0.24 * (1 - u * u), along(v), edge * width(v) * u],
  });
  const steel: Painter<Colour> = ({ u, y, z }) => {
    const body = lit(rgb(0xc4cfdd, 0.3), (z > 0 ? 1.06 : 0.86) + 0.07 * wave(y * 2.2 + z * 5));
    const fuller = blend(body, rgb(0x5d6f8e, 0.3), ramp(u, 0.3, 0.2) * ramp(y, 0.62, 0.5));
    return blend(fuller, WHITE, 0.6 * ramp(u, 0.7, 0.8));
  };
  return [1, -1].map((edge) => piece(facet(1, edge), steel, { paired: true }));
}

/** A crook that cradles a crystal. It leans in the grip, so that it stands upright in a hand at ease. */
export function staff(): Piece<Colour>[] {
  const shaft = times(9, (index): Knot => [
    0.008 * sin(index * 130),
    0.008 * cos(index * 100),
    -0.78 + index * 0.18,
    0.014 + index * 0.001,
  ]);
  const crook = times(8, (index): Knot => {
    const angle = -60 + index * 41;
    const reach = 0.115 - index * 0.004;
    return [reach * cos(angle), 0, 0.82 + reach * sin(angle), 0.024 * (1 - (index / 7) ** 2.5)];
  });
  const wood = tube([...shaft, ...crook], { grid: [8, 40], up: FORWARD });
  const crystal = loft(
    [
      [0.755, 0, 0],
      [0.815, 0.044, 0.044],
      [0.89, 0, 0],
    ],
    { grid: [6, 2] },
  );
  const glow: Painter<Colour> = ({ u, v }) =>
    blend(rgb(0x28c8dc), WHITE, 0.12 + 0.22 * ((Math.floor(u * 6) + Math.floor(v * 2)) % 2) + 0.4 * bump(v, 0.5, 0.06));
  const pieces = [
    piece(wood, WOOD),
    piece(crystal, glow, { detail: 2 }),
    ...[0.012, 0.46, 0.485].map((v) => piece(rim(wood, v, 0.011, 0.007), GOLD)),
  ];
  return moved(pieces, ORIGIN, -47, 0, -17);
}
