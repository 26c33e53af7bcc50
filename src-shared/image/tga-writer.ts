import { ByteWriter } from '../bytes/byte-writer.js';

const TRUE_COLOUR = 2;
const ALPHA_BITS = 8;

/**
 * Takes RGBA with the top row first. Stores 32-bit pixels, or 24-bit without alpha, uncompressed and with the bottom
 * row first, the order that games assume.
 */
export function writeTga(
  image: { readonly width: number; readonly height: number; readonly pixels: Uint8Array | Uint8ClampedArray },
  keepAlpha = true,
): Uint8Array {
  const { width, height, pixels } = image;
  if (pixels.length !== width * height * 4) {
    throw new RangeError(`a ${width}x${height} image needs ${width * height * 4} bytes, not ${pixels.length}`);
  }
  const channels = keepAlpha ? 4 : 3;
  const stored = new Uint8Array(width * height * channels);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const from = (y * width + x) * 4;
      const to = ((height - 1 - y) * width + x) * channels;
      stored[to] = pixels[from + 2]!;
      stored[to + 1] = pixels[from + 1]!;
      stored[to + 2] = pixels[from]!;
      if (keepAlpha) stored[to + 3] = pixels[from + 3]!;
    }
  }
  const header = new ByteWriter().zeros(2).u8(TRUE_COLOUR).zeros(9).u16(width).u16(height);
  return header
    .u8(channels * 8)
    .u8(keepAlpha ? ALPHA_BITS : 0)
    .bytes(stored)
    .toBytes();
}
