import { ByteWriter } from '../../../src-shared/bytes/byte-writer.js';
import type { NamedBytes } from '../../../src-shared/games/nwn/writers/erf-writer.js';
import { writeTga } from '../../../src-shared/image/tga-writer.js';
import type { Picture } from './colour.js';
import { clamp, dot, subtract, times, type Vec3 } from './maths.js';

export function tgaFile(name: string, picture: Picture): NamedBytes {
  return { name: `${name}.tga`, bytes: writeTga(picture) };
}

const DXT1_CHANNELS = 3;

/** DXT1 under BioWare's own header, with every mip level. Both sides must be powers of two. */
export function ddsFile(name: string, picture: Picture): NamedBytes {
  const { width, height } = picture;
  const out = new ByteWriter().u32(width).u32(height).u32(DXT1_CHANNELS);
  out.u32((width * height) / 2).f32(1);
  for (let level = picture; ; level = halve(level)) {
    for (let y = 0; y < level.height; y += 4) {
      for (let x = 0; x < level.width; x += 4) writeBlock(out, level, x, y);
    }
    if (level.width === 1 && level.height === 1) return { name: `${name}.dds`, bytes: out.toBytes() };
  }
}

function halve({ width, height, pixels }: Picture): Picture {
  const half = { width: Math.max(width >> 1, 1), height: Math.max(height >> 1, 1) };
  const [right, down] = [width > 1 ? 4 : 0, height > 1 ? width * 4 : 0];
  const averages = new Uint8Array(half.width * half.height * 4);
  for (let index = 0; index < averages.length; index++) {
    const pixel = index >> 2;
    const at = Math.floor(pixel / half.width) * 2 * down + (pixel % half.width) * 2 * right + (index & 3);
    averages[index] = (pixels[at]! + pixels[at + right]! + pixels[at + down]! + pixels[at + right + down]! + 2) >> 2;
  }
  return { ...half, pixels: averages };
}

const to565 = (colour: Vec3): number =>
  (Math.round((colour[0] * 31) / 255) << 11) |
  (Math.round((colour[1] * 63) / 255) << 5) |
  Math.round((colour[2] * 31) / 255);

/** The codes of the four colours, in order from the first end to the second. */
const CODES = [0, 2, 3, 1];

function farthest(colours: readonly Vec3[], from: Vec3): Vec3 {
  let best = from;
  let most = -1;
  for (const colour of colours) {
    const squared = (colour[0] - from[0]) ** 2 + (colour[1] - from[1]) ** 2 + (colour[2] - from[2]) ** 2;
    if (squared <= most) continue;
    best = colour;
    most = squared;
  }
  return best;
}

/** `y` counts from the bottom, as the file does. */
function writeBlock(out: ByteWriter, { width, height, pixels }: Picture, x: number, y: number): void {
  const colours = times(16, (index): Vec3 => {
    const at = (Math.max(height - 1 - y - (index >> 2), 0) * width + Math.min(x + (index & 3), width - 1)) * 4;
    return [pixels[at]!, pixels[at + 1]!, pixels[at + 2]!];
  });
  const one = farthest(colours, colours[0]!);
  const other = farthest(colours, one);
  // The larger end goes first; the other order would select the mode that has a transparent code.
  const [first, second] = to565(one) > to565(other) ? [one, other] : [other, one];
  const axis = subtract(second, first);
  let codes = 0;
  if (to565(first) !== to565(second)) {
    colours.forEach((colour, index) => {
      codes |= CODES[Math.round(clamp(dot(subtract(colour, first), axis) / dot(axis, axis)) * 3)]! << (index * 2);
    });
  }
  out.u16(to565(first)).u16(to565(second)).u32(codes);
}
