import { blend, fill, lit, rgb, type Colour } from '../toolkit/colour.js';
import { bump, fraction, lerp, ramp, times, wave, zigzag } from '../toolkit/maths.js';
import { scales } from '../toolkit/patterns.js';
import { piece, type Painter, type Piece, type Spot } from '../toolkit/piece.js';
import { place, tube, type Shape } from '../toolkit/shapes.js';

export const JADE = rgb(0x3fae96);
const DEEP = rgb(0x21707e);
export const BELLY = rgb(0xf4dfa4);
export const CORAL = rgb(0xe25c48);
export const AMBER = rgb(0xf7b458);

export const hide = ({ normal }: Spot): Colour => blend(JADE, DEEP, 0.85 * ramp(normal[2], 0.1, 1));
export const HORN: Painter<Colour> = ({ v }) =>
  lit(blend(rgb(0xc9a470), rgb(0xfff3d8), v * 1.4), 1 + 0.06 * wave(v * 7));
export const CREST: Painter<Colour> = ({ v }) => blend(CORAL, AMBER, v * v);

export function scaly(count: number): Painter<Colour> {
  return (spot) => {
    const edge = scales(spot.u * count, spot.t * 30);
    return lit(hide(spot), 0.93 + 0.16 * edge - 0.2 * ramp(edge, 0.85, 1));
  };
}

/** Scales above and broad plates below. */
export function plated(count: number, plates: number): Painter<Colour> {
  const back = scaly(count);
  return (spot) => {
    const along = fraction(spot.v * plates);
    const plate = lit(BELLY, 1.03 - 0.1 * along - 0.25 * ramp(along, 0.82, 1));
    return fill(back(spot), plate, zigzag(spot.u) - 0.31 - 0.025 * zigzag(along), 0.008);
  };
}

export const spike = (height: number): Shape =>
  tube(
    [
      [0, 0, -0.015, height * 0.2, height * 0.5],
      [0, -height * 0.12, height * 0.5, height * 0.13, height * 0.32],
      [0, -height * 0.5, height, 0],
    ],
    { grid: [6, 4] },
  );

/** Spikes along the top of a tube, between two values of v. */
export function ridge(
  shape: Shape,
  from: number,
  to: number,
  count: number,
  height: number,
  pitch: (t: number) => number,
): Piece<Colour>[] {
  return times(count, (index) => {
    const t = index / (count - 1);
    return piece(
      place(spike(height * (0.65 + 0.35 * bump(t, 0.45, 0.7))), shape.at(0.5, lerp(from, to, t)), pitch(t)),
      CREST,
    );
  });
}
