import { convertIndexedToRgb, decode, type DecodedPng } from 'fast-png';
import { bigEndian } from '../bytes/big-endian.js';
import { ByteReader } from '../bytes/byte-reader.js';
import { FormatError } from '../bytes/format-error.js';
import type { Origin } from '../diagnostics/diagnostic.js';
import { blankImage, checkImageSize, type RgbaImage, type StoredImage } from './image.js';

const SIGNATURE_BYTES = 8;
const CHECKSUM_BYTES = 4;

export function readPng(bytes: Uint8Array, source: Origin): StoredImage {
  checkChunks(new ByteReader(bytes, source).seek(SIGNATURE_BYTES));
  return { format: 'PNG', levelCount: 1, level: () => toRgba(unpack(bytes, source), source) };
}

/** The library believes every length and size that it meets. */
function checkChunks(reader: ByteReader): void {
  for (let type = '', isFirst = true; type !== 'IEND'; isFirst = false) {
    const length = bigEndian(reader, 4, 'chunk length');
    type = reader.chars(4, 'chunk type');
    if (isFirst !== (type === 'IHDR')) throw reader.error('it must have one IHDR chunk, before all others');
    const chunk = reader.block(length + CHECKSUM_BYTES, `${JSON.stringify(type).slice(1, -1)} chunk`);
    if (isFirst) checkImageSize(chunk, bigEndian(chunk, 4, 'width'), bigEndian(chunk, 4, 'height'));
  }
}

/** With its palette, if it has one, looked up. */
function unpack(bytes: Uint8Array, source: Origin): DecodedPng {
  try {
    const png = decode(bytes, { checkCrc: true });
    return png.palette ? { ...png, data: convertIndexedToRgb(png) } : png;
  } catch {
    throw new FormatError(
      source,
      'its chunks fail their checksums, or do not unpack to a picture. Save the image again',
    );
  }
}

function toRgba(png: DecodedPng, source: Origin): RgbaImage {
  if (png.depth < 8 && !png.palette) throw new FormatError(source, `${png.depth}-bit grey is not supported`);
  const { data } = png;
  const channels = png.palette?.[0]?.length ?? png.channels;
  const shift = png.depth === 16 ? 8 : 0;
  const image = blankImage(png.width, png.height);
  for (let from = 0, to = 0; to < image.pixels.length; from += channels) {
    for (let channel = 0; channel < 3; channel++)
      image.pixels[to++] = data[from + (channels < 3 ? 0 : channel)]! >> shift;
    image.pixels[to++] = channels % 2 === 0 ? data[from + channels - 1]! >> shift : 255;
  }
  return image;
}
