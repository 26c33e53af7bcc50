import { ByteReader } from '../bytes/byte-reader.js';
import type { Origin } from '../diagnostics/diagnostic.js';
import { blankImage, checkImageSize, flipRows, type RgbaImage, type StoredImage } from './image.js';
import { maskedFormat } from './uncompressed.js';

const FILE_HEADER_SIZE = 14;
const PLAIN_HEADER_SIZE = 40;
const HEADER_WITH_ALPHA = 56;
const Compression = { none: 0, runsOf8: 1, runsOf4: 2, masks: 3 } as const;
const DEPTHS = [[1, 4, 8, 16, 24, 32], [8], [4], [16, 32]];
/** Two bytes hold a run of at most this many pixels. */
const LONGEST_RUN = 255;

/** Windows bitmaps. Unlike other stored images, it comes with the top row first whatever the file's order. */
export function readBmp(bytes: Uint8Array, source: Origin): StoredImage {
  const reader = new ByteReader(bytes, source);
  reader.expectTag('BM');
  const start = reader.skip(8).u32('place of the pixels');
  const headerSize = reader.u32('size of the header');
  if (headerSize < PLAIN_HEADER_SIZE) throw reader.error('OS/2 bitmaps are not supported', FILE_HEADER_SIZE);
  const width = reader.i32('width');
  const signedHeight = reader.i32('height');
  const height = Math.abs(signedHeight);
  checkImageSize(reader, width, height);
  const depth = reader.skip(2).u16('depth');
  const compression = reader.u32('compression');
  if (!DEPTHS[compression]?.includes(depth)) {
    throw reader.error(`BMP compression ${compression} with ${depth} bits is not supported`, 28);
  }
  const colourCount = Math.min(reader.skip(12).u32('colour count') || Infinity, 2 ** depth);
  reader.skip(4);
  const plainMasks = depth === 16 ? [0x7c00, 0x3e0, 0x1f] : [0xff0000, 0xff00, 0xff];
  const masks =
    compression === Compression.masks ? reader.u32s(headerSize < HEADER_WITH_ALPHA ? 3 : 4, 'masks') : plainMasks;
  const palette = depth <= 8 ? reader.seek(FILE_HEADER_SIZE + headerSize).take(colourCount * 4, 'palette') : undefined;

  const hasRuns = compression === Compression.runsOf8 || compression === Compression.runsOf4;
  const stride = Math.ceil((width * depth) / 32) * 4;
  reader.seek(start);
  const stored = hasRuns
    ? expandRuns(reader, width, height, depth)
    : reader.take(stride * height, `${width}x${height} pixels`);

  function decode(): RgbaImage {
    if (palette) return fromPalette(stored, palette, { width, height }, hasRuns ? 8 : depth, hasRuns ? width : stride);
    const rowSize = (width * depth) / 8;
    const tight = new Uint8Array(rowSize * height);
    for (let row = 0; row < height; row++)
      tight.set(stored.subarray(row * stride, row * stride + rowSize), row * rowSize);
    return maskedFormat(depth / 8, [...masks, 0]).decode(tight, width, height);
  }
  return { format: `${depth}-bit BMP`, levelCount: 1, level: () => (signedHeight > 0 ? flipRows(decode()) : decode()) };
}

function fromPalette(
  stored: Uint8Array,
  palette: Uint8Array,
  { width, height }: Pick<RgbaImage, 'width' | 'height'>,
  depth: number,
  stride: number,
): RgbaImage {
  const image = blankImage(width, height);
  for (let row = 0, to = 0; row < height; row++) {
    for (let bit = 0; bit < width * depth; bit += depth, to += 4) {
      const index = (stored[row * stride + (bit >> 3)]! >> (8 - depth - (bit & 7))) & ((1 << depth) - 1);
      for (let channel = 0; channel < 3; channel++) image.pixels[to + channel] = palette[index * 4 + 2 - channel] ?? 0;
      image.pixels[to + 3] = 255;
    }
  }
  return image;
}

/** A byte for each pixel. */
function expandRuns(reader: ByteReader, width: number, height: number, depth: number): Uint8Array {
  if (width * height > reader.remaining * LONGEST_RUN)
    throw reader.error(
      `the file is truncated: it has too few runs for ${width}x${height} pixels. Save the image again`,
    );
  const indices = new Uint8Array(width * height);
  let [x, y] = [0, 0];
  const put = (byte: number, position: number): void => {
    if (x < width) indices[y * width + x++] = depth === 8 ? byte : (byte >> (position & 1 ? 0 : 4)) & 15;
  };
  while (y < height) {
    const count = reader.u8('length of a run');
    const value = reader.u8('run');
    if (count > 0) for (let position = 0; position < count; position++) put(value, position);
    else if (value === 0) [x, y] = [0, y + 1];
    else if (value === 1) break;
    else if (value === 2) [x, y] = [x + reader.u8('step across'), y + reader.u8('step up')];
    else {
      const literal = reader.take(Math.ceil((value * depth) / 16) * 2, 'pixels');
      for (let position = 0; position < value; position++) put(literal[(position * depth) >> 3]!, position);
    }
  }
  return indices;
}
