import { ByteReader } from '../bytes/byte-reader.js';
import type { Origin } from '../diagnostics/diagnostic.js';
import { blankImage, checkImageSize, type StoredImage } from './image.js';

export interface Tga extends StoredImage {
  /** What the header says of the row order. */
  readonly topRowFirst: boolean;
}

const MAPPED = 1;
const COLOUR = 2;
const GREY = 3;
const RUN_LENGTH = 8;
const TOP_ORIGIN = 0x20;
const DEPTHS: Record<number, number[]> = { [MAPPED]: [8, 16], [COLOUR]: [15, 16, 24, 32], [GREY]: [8, 16] };

export function readTga(bytes: Uint8Array, source: Origin): Tga {
  const reader = new ByteReader(bytes, source);
  const idLength = reader.u8('id length');
  const hasMap = reader.u8('colour map type') !== 0;
  const type = reader.u8('image type');
  const mapStart = reader.u16('colour map start');
  const mapLength = reader.u16('colour map length');
  const mapDepth = reader.u8('colour map depth');
  const width = reader.skip(4).u16('width');
  const height = reader.u16('height');
  const depth = reader.u8('depth');
  const topRowFirst = (reader.u8('descriptor') & TOP_ORIGIN) !== 0;

  const kind = type & ~RUN_LENGTH;
  if (!DEPTHS[kind]?.includes(depth)) throw reader.error(`TGA type ${type} with ${depth} bits is not supported`, 2);
  if (kind === MAPPED && !DEPTHS[COLOUR]!.includes(mapDepth)) throw reader.error('the colour map is missing', 7);
  checkImageSize(reader, width, height);

  const mapStride = Math.ceil(mapDepth / 8);
  const map = reader.skip(idLength).take(hasMap ? mapLength * mapStride : 0, 'colour map');
  const stride = Math.ceil(depth / 8);
  const count = width * height;
  const stored =
    type & RUN_LENGTH
      ? expandRuns(reader, count, stride)
      : reader.take(count * stride, `${width}x${height} pixels of ${depth} bits`);

  return {
    format: `${depth}-bit ${kind === GREY ? 'grey ' : ''}TGA${type & RUN_LENGTH ? ', run-length coded' : ''}`,
    topRowFirst,
    levelCount: 1,
    level() {
      const image = blankImage(width, height);
      if (kind === COLOUR && stride > 2) {
        putTrueColours(stored, stride, image.pixels);
        return image;
      }
      for (let from = 0, to = 0; from < stored.length; from += stride, to += 4) {
        if (kind === COLOUR) putColour(stored, from, stride, image.pixels, to);
        else if (kind === GREY) {
          image.pixels.fill(stored[from]!, to, to + 3)[to + 3] = stride === 2 ? stored[from + 1]! : 255;
        } else {
          const entry = stored[from]! + (stride === 2 ? stored[from + 1]! << 8 : 0) - mapStart;
          putColour(map, entry * mapStride, mapStride, image.pixels, to);
        }
      }
      return image;
    },
  };
}

/** Nearly every TGA is this kind. */
function putTrueColours(stored: Uint8Array, stride: number, pixels: Uint8Array): void {
  const words = new Int32Array(pixels.buffer, pixels.byteOffset, pixels.length / 4);
  for (let from = 0, to = 0; to < words.length; from += stride, to++) {
    const alpha = stride === 4 ? stored[from + 3]! : 255;
    words[to] = stored[from + 2]! | (stored[from + 1]! << 8) | (stored[from]! << 16) | (alpha << 24);
  }
}

function putColour(stored: Uint8Array, from: number, stride: number, pixels: Uint8Array, to: number): void {
  if (stride === 2) {
    const packed = stored[from]! | (stored[from + 1]! << 8);
    pixels[to] = (((packed >> 10) & 31) * 255) / 31;
    pixels[to + 1] = (((packed >> 5) & 31) * 255) / 31;
    pixels[to + 2] = ((packed & 31) * 255) / 31;
  } else {
    pixels[to] = stored[from + 2]!;
    pixels[to + 1] = stored[from + 1]!;
    pixels[to + 2] = stored[from]!;
  }
  pixels[to + 3] = stride === 4 ? stored[from + 3]! : 255;
}

/** TGA's run-length coding: a control byte gives 1 to 128 items, one repeated if its top bit is set. */
export function expandRuns(reader: ByteReader, count: number, stride: number): Uint8Array {
  if (count > Math.ceil(reader.remaining / (1 + stride)) * 128) {
    throw reader.error(
      `the file is truncated: ${reader.remaining} bytes are too few for ${count} run-length coded values. Save the image again`,
    );
  }
  const expanded = new Uint8Array(count * stride);
  for (let at = 0; at < expanded.length;) {
    const control = reader.u8('run length');
    const size = Math.min(((control & 0x7f) + 1) * stride, expanded.length - at);
    const run = reader.take(control & 0x80 ? stride : size, 'run');
    const end = at + size;
    for (let step = 0; step < run.length; step++) expanded[at++] = run[step]!;
    for (; at < end; at++) expanded[at] = expanded[at - stride]!;
  }
  return expanded;
}
