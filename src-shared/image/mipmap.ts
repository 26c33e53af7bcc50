import { blankImage, type RgbaImage } from './image.js';

/** The first of an image's mipmaps that has no side longer than `side`. Channels are averaged apart, as a GPU does. */
export function mipmapWithin(image: RgbaImage, side: number): RgbaImage {
  let level = image;
  while (Math.max(level.width, level.height) > side) level = halve(level);
  return level;
}

function halve({ width, height, pixels }: RgbaImage): RgbaImage {
  const half = blankImage(Math.max(1, width >> 1), Math.max(1, height >> 1));
  const right = width > 1 ? 4 : 0;
  const below = height > 1 ? width * 4 : 0;
  for (let row = 0, to = 0; row < half.height; row++) {
    for (let column = 0; column < half.width; column++) {
      const corner = (row * width + column) * 8;
      for (let at = corner; at < corner + 4; at++) {
        const sum = pixels[at]! + pixels[at + right]! + pixels[at + below]! + pixels[at + below + right]!;
        half.pixels[to++] = (sum + 2) >> 2;
      }
    }
  }
  return half;
}
