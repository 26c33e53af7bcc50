import type { NamedBytes } from '../../../src-shared/games/nwn/writers/erf-writer.js';
import { drawPicture, type Colour, type Picture } from '../toolkit/colour.js';
import { angleOf, bump, clamp, cos, lerp, noise, radius, ramp, sin, wave } from '../toolkit/maths.js';
import { tgaFile } from '../toolkit/textures.js';

/** Takes x and y from −1 to 1, with y upwards, and how far through the sheet the frame is. */
type Drawing = (x: number, y: number, phase: number) => Colour;

/** A square sheet with `grid` frames to a side, in reading order. */
export function sheet(frameSize: number, grid: number, draw: Drawing): Picture {
  const within = (texel: number): number => (((texel % frameSize) + 0.5) / frameSize) * 2 - 1;
  return drawPicture(frameSize * grid, frameSize * grid, (column, row) => {
    const frame = Math.floor(row / frameSize) * grid + Math.floor(column / frameSize);
    return draw(within(column), -within(row), frame / (grid * grid));
  });
}

/** Sprites have no hue, so that each emitter can give its own. */
const grey = (opacity: number, shade = 1): Colour => [shade, shade, shade, 1 - clamp(opacity)];

/** A tongue with a round foot, which waves rise through once in the sheet's length. */
const flame: Drawing = (x, y, phase) => {
  const height = (y + 1) / 2;
  const bend = height * (0.2 * wave(height * 1.1 - phase) + 0.07 * wave(height * 2.6 - phase * 2));
  const girth = 0.66 * Math.sqrt(clamp(1 - (clamp(0.34 - height) / 0.32) ** 2)) * ramp(height, 1.04, 0.26);
  const inside = girth * (1 + 0.12 * wave(height * 2 - phase + (x > bend ? 0.3 : 0))) - Math.abs(x - bend);
  return grey(ramp(inside, 0, lerp(0.42, 0.1, ramp(height, 0.1, 0.8))) * ramp(height, 1, 0.85));
};

/** Each frame is a different puff, lit from above. */
const smoke: Drawing = (x, y, phase) => {
  const seed = phase * 160;
  const billow = 0.6 * noise(x * 2.2 + seed, y * 2.2) + 0.3 * noise(x * 5 + seed, y * 5) + 0.1 * noise(x * 11, y * 11);
  const reach = radius(x, y);
  return grey(ramp(reach - 0.25 * billow, 0.85, 0.2) * ramp(reach, 1, 0.8), 0.78 + 0.2 * y + 0.12 * billow);
};

const glow: Drawing = (x, y) => grey(clamp(1 - radius(x, y)) ** 2 * 1.3);

const bead: Drawing = (x, y) => grey(ramp(radius(x, y), 0.95, 0.25));

const sparkle: Drawing = (x, y) => {
  const rays = ramp(Math.sqrt(Math.abs(x)) + Math.sqrt(Math.abs(y)), 1.1, 0.6);
  return grey(rays + 0.5 * clamp(1 - radius(x, y) * 1.3) ** 2);
};

/** A sharp front with a ragged wake. */
const ring: Drawing = (x, y) => {
  const [reach, angle] = [radius(x, y), angleOf(x, y)];
  const streak = noise(9 * cos(angle) + 20, 9 * sin(angle) + 20);
  return grey(bump(reach, 0.92, 0.04) + 0.55 * ramp(reach, 0.68 + 0.12 * streak, 0.95) * ramp(reach, 0.96, 0.9));
};

/** The same all along y, so that the links of a ribbon join. */
const beam: Drawing = (x) => grey(0.8 * bump(x, 0, 0.4) + 0.4 * bump(x, 0, 1));

const SPRITES = {
  flame: { size: 64, grid: 4, draw: flame },
  smoke: { size: 64, grid: 2, draw: smoke },
  glow: { size: 64, grid: 1, draw: glow },
  bead: { size: 32, grid: 1, draw: bead },
  sparkle: { size: 64, grid: 1, draw: sparkle },
  ring: { size: 256, grid: 1, draw: ring },
  beam: { size: 32, grid: 1, draw: beam },
};

export type Sprite = keyof typeof SPRITES;

export function spriteTexture(sprite: string): string {
  return `fxpa_${sprite}`;
}

export const gridOf = (sprite: Sprite): number => SPRITES[sprite].grid;

export function spriteFiles(): NamedBytes[] {
  return Object.entries(SPRITES).map(([name, { size, grid, draw }]) =>
    tgaFile(spriteTexture(name), sheet(size, grid, draw)),
  );
}
