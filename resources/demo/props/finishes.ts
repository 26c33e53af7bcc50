import { blend, lit, rgb, type Colour } from '../toolkit/colour.js';
import { fraction, noise, ramp, random, zigzag } from '../toolkit/maths.js';
import { polish } from '../toolkit/patterns.js';
import type { Painter } from '../toolkit/piece.js';

// Scenery has no environment map, so nothing here has any shine: it would be drawn as transparency.

export const BRASS: Painter<Colour> = ({ normal }) => lit(rgb(0xdca844), polish(normal));

export const WROUGHT_IRON: Painter<Colour> = ({ normal, s, t }) =>
  lit(rgb(0x565c6c), polish(normal) + 0.08 * noise(s * 45, t * 45));

/** Boards one unit of `across` wide. `along` is in metres. */
export function boards(colour: number, across: number, along: number): Colour {
  const board = Math.floor(across);
  const drift = 0.5 * noise(across * 2, along * 2.5 + board * 7);
  const grain = 0.1 * noise((fraction(across) + drift * 0.3) * 11, along * 2 + board * 13) + 0.06 * drift;
  return lit(rgb(colour), (0.9 + 0.2 * random(board) + grain) * (0.45 + 0.55 * ramp(zigzag(across), 0.02, 0.13)));
}

/** Weathered, with moss creeping up from the ground. */
export function stone(colour: number, mossHeight: number): Painter<Colour> {
  return ({ x, y, z }) => {
    const [across, up] = [x + y * 0.7, z + y * 0.6];
    const patch = noise(across * 6, up * 6) + 0.5 * noise(across * 19, up * 19);
    const bare = lit(rgb(colour), 1 + 0.05 * patch + 0.03 * noise(across * 60, up * 60));
    return blend(bare, rgb(0x6c8c44), 0.75 * ramp(z / mossHeight - 0.5 * patch, 0.7, 0.1));
  };
}
