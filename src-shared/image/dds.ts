import { ByteReader } from '../bytes/byte-reader.js';
import type { Origin } from '../diagnostics/diagnostic.js';
import { takeLevels, type PixelFormat } from './block-compression.js';
import { BY_DXGI_FORMAT, BY_FOUR_CC } from './dds-formats.js';
import { checkImageSize, type StoredImage } from './image.js';
import { maskedFormat } from './uncompressed.js';

const HAS_ALPHA = 0x1;
const HAS_FOUR_CC = 0x4;
const IS_LUMINANCE = 0x20000;
const PIXEL_FORMAT_FLAGS = 80;
const HEADER_SIZE = 128;
const DX10_HEADER_SIZE = 20;

/** The standard kind, which starts with `DDS `. Of a cube map or an array, the first picture. */
export function readDds(bytes: Uint8Array, source: Origin): StoredImage {
  const reader = new ByteReader(bytes, source);
  reader.expectTag('DDS ');
  const height = reader.skip(8).u32('height');
  const width = reader.u32('width');
  const levelCount = reader.skip(8).u32('mipmap count');
  checkImageSize(reader, width, height);
  const format = readPixelFormat(reader);
  const levels = takeLevels(reader, format, width, height, Math.max(1, levelCount));
  return { format: `DDS, ${format.name}`, levelCount: levels.length, level: (index) => levels[index]!() };
}

/** Leaves the reader at the first pixel. */
function readPixelFormat(reader: ByteReader): PixelFormat {
  const flags = reader.seek(PIXEL_FORMAT_FLAGS).u32('pixel format');
  const fourCc = reader.chars(4, 'compression');
  const bits = reader.u32('bits per pixel');
  const [red = 0, green = 0, blue = 0, alpha = 0] = reader.u32s(4, 'channel masks');
  reader.seek(HEADER_SIZE);
  if (!(flags & HAS_FOUR_CC)) {
    if (![8, 16, 24, 32].includes(bits))
      throw reader.error(`${bits} bits per pixel are not supported. Save it as DXT1, DXT5 or BC7`, 88);
    const colour = flags & IS_LUMINANCE ? [red, red, red] : [red, green, blue];
    return maskedFormat(bits / 8, [...colour, flags & HAS_ALPHA ? alpha : 0]);
  }
  const dxgi = fourCc === 'DX10' ? reader.block(DX10_HEADER_SIZE, 'DX10 header').u32('DXGI format') : undefined;
  const format = dxgi === undefined ? BY_FOUR_CC[fourCc] : BY_DXGI_FORMAT[dxgi];
  if (format) return format;
  const name = dxgi === undefined ? JSON.stringify(fourCc) : `DXGI format ${dxgi}`;
  throw reader.error(`the compression ${name} is not supported. Save it as DXT1, DXT5 or BC7`, 84);
}
