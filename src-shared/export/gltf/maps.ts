import { blankImage, type RgbaImage } from '../../image/image.js';

export const MATTE_ROUGHNESS = 0.9;
const MIRROR_ROUGHNESS = 0.25;

/** glTF has no environment maps, so shine moves from alpha into roughness (green) and metalness (blue). */
export function metalMap({ width, height, pixels }: RgbaImage): RgbaImage {
  const map = blankImage(width, height);
  for (let at = 0; at < pixels.length; at += 4) {
    const shine = 1 - pixels[at + 3]! / 255;
    map.pixels[at + 1] = 255 * (MATTE_ROUGHNESS + (MIRROR_ROUGHNESS - MATTE_ROUGHNESS) * Math.sqrt(shine));
    map.pixels[at + 2] = Math.round(255 * shine);
  }
  return map;
}

/** glTF wants the third part of each normal too, in blue. */
export function normalMap({ width, height, pixels }: RgbaImage): RgbaImage {
  const map = { width, height, pixels: pixels.slice() };
  for (let at = 0; at < pixels.length; at += 4) {
    const tilt = (pixels[at]! / 127.5 - 1) ** 2 + (pixels[at + 1]! / 127.5 - 1) ** 2;
    map.pixels[at + 2] = Math.round(127.5 * (1 + Math.sqrt(Math.max(0, 1 - tilt))));
  }
  return map;
}

/** Roughness goes in green, and metalness, from an image of the same size, in blue. */
export function roughnessMap({ width, height, pixels }: RgbaImage, metalness: RgbaImage | undefined): RgbaImage {
  const channel = (at: number): number | undefined =>
    at % 4 === 1 ? pixels[at - 1] : at % 4 === 2 ? metalness?.pixels[at - 2] : undefined;
  return { width, height, pixels: pixels.map((_, at) => channel(at) ?? 255) };
}
