import { blankImage, type RgbaImage } from '../../../image/image.js';

/** By player. The first four were measured on the game's own textures; the rest are as the community lists them. */
// prettier-ignore
export const TEAM_COLOURS = [
  '#ff0303', '#0042ff', '#1ce6b9', '#540081', '#fffc01', '#fe8a0e', '#20c000', '#e55bb0',
  '#959697', '#7ebff1', '#106246', '#4e2a04', '#9b0000', '#0000c3', '#00eaff', '#be00fe',
  '#ebcd87', '#f8a48b', '#bfff80', '#dcb9eb', '#282828', '#ebf0ff', '#00781e', '#a46f33',
];

const GLOW_SIDE = 64;
/** Fitted to the game's own team glow, which is a bell curve. */
const GLOW_FALLOFF = 6.4;

export function channelsOf(colour: string): number[] {
  return [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
}

export function flatImage(colour: string, alpha = 255): RgbaImage {
  return { width: 1, height: 1, pixels: Uint8Array.of(...channelsOf(colour), alpha) };
}

/** A spot that fades out by its alpha. */
export function spotImage(colour: string, strength: number): RgbaImage {
  const image = blankImage(GLOW_SIDE, GLOW_SIDE);
  const channels = channelsOf(colour);
  for (let pixel = 0; pixel < GLOW_SIDE ** 2; pixel++) {
    const [x, y] = [pixel % GLOW_SIDE, Math.floor(pixel / GLOW_SIDE)].map((at) => ((at + 0.5) / GLOW_SIDE) * 2 - 1);
    image.pixels.set([...channels, 255 * strength * Math.exp(-GLOW_FALLOFF * (x! ** 2 + y! ** 2))], pixel * 4);
  }
  return image;
}
