import { ByteReader, hasTag } from '../../../bytes/byte-reader.js';
import type { Origin } from '../../../diagnostics/diagnostic.js';
import { DXT1, DXT3, DXT5, OPAQUE_DXT1, type PixelFormat } from '../../../image/block-compression.js';
import { blankImage, checkImageSize, type RgbaImage, type StoredImage } from '../../../image/image.js';
import { decodeJpegComponents } from '../../../image/jpeg/jpeg.js';

interface Coding {
  readonly name: string;
  /** Undefined where only the file's own table can tell. */
  readonly sizeOf?: (width: number, height: number) => number;
  decode(data: Uint8Array, width: number, height: number): RgbaImage;
}

const JPEG = 0;
const DIRECT = 1;
const MAX_LEVELS = 16;
const BLUE_FIRST = [2, 1, 0, 3];

/** BLP2's encodings, and its block formats by their number. */
const PALETTE = 1;
const BLOCKS = 2;
const BGRA = 3;
const BLOCK_FORMATS: Record<number, PixelFormat> = { 0: DXT1, 1: DXT3, 7: DXT5 };

/** BLP1, and World of Warcraft's BLP2. The top row comes first. */
export function readBlp(bytes: Uint8Array, source: Origin): StoredImage {
  const reader = new ByteReader(bytes, source);
  const version = hasTag(bytes, 'BLP2') ? 2 : 1;
  reader.expectTag(`BLP${version}`);
  const content = reader.u32('content');
  if (content !== JPEG && content !== DIRECT) throw reader.error(`the content type ${content} is not known`, 4);
  const options = reader.take(4, 'alpha bits');
  const [encoding = 0, alphaBits = 0, blockFormat = 0] = version === 2 ? options : [PALETTE, options[0]];
  const width = reader.u32('width');
  const height = reader.u32('height');
  checkImageSize(reader, width, height);
  const hasMipmaps = version === 2 ? options[3] : reader.skip(4).u32('mipmap flag');
  const offsets = reader.u32s(MAX_LEVELS, 'level offsets');
  const sizes = reader.u32s(MAX_LEVELS, 'level sizes');
  const coding = content === JPEG ? jpegCoding(reader) : directCoding(reader, encoding, alphaBits, blockFormat);

  const levels: (() => RgbaImage)[] = [];
  const count = hasMipmaps ? 32 - Math.clz32(Math.max(width, height)) : 1;
  for (let index = 0; index < count; index++) {
    const [across, down] = [Math.max(1, width >> index), Math.max(1, height >> index)];
    reader.seek(offsets[index]!);
    // Tools that shrink maps leave false sizes, and drop the smaller levels.
    const size = coding.sizeOf?.(across, down) ?? Math.min(sizes[index]!, Math.max(1, reader.remaining));
    if (index > 0 && (offsets[index] === 0 || sizes[index] === 0 || size > reader.remaining)) break;
    const data = reader.take(size, `${across}x${down} pixels`);
    levels.push(() => coding.decode(data, across, down));
  }
  return { format: `BLP${version}, ${coding.name}`, levelCount: levels.length, level: (index) => levels[index]!() };
}

/** The fourth component is alpha whatever the header's field says: real files hold junk there. */
function jpegCoding(reader: ByteReader): Coding {
  const shared = reader.take(reader.u32('JPEG header size'), 'JPEG header');
  return {
    name: 'JPEG',
    decode(data) {
      const whole = new Uint8Array(shared.length + data.length);
      whole.set(shared);
      whole.set(data, shared.length);
      return decodeJpegComponents(whole, reader.source, BLUE_FIRST);
    },
  };
}

function directCoding(reader: ByteReader, encoding: number, alphaBits: number, blockFormat: number): Coding {
  if (encoding === PALETTE) return paletteCoding(reader.u32s(256, 'palette'), alphaBits);
  if (encoding === BGRA) return UNCOMPRESSED;
  const format = encoding === BLOCKS ? BLOCK_FORMATS[blockFormat] : undefined;
  if (!format) throw reader.error(`the encoding ${encoding} with pixel format ${blockFormat} is not supported`, 8);
  return format === DXT1 && alphaBits === 0 ? OPAQUE_DXT1 : format;
}

const swapRedAndBlue = (colour: number): number =>
  (colour & 0xff00ff00) | ((colour & 255) << 16) | ((colour >> 16) & 255);

const UNCOMPRESSED: Coding = {
  name: '32-bit uncompressed',
  sizeOf: (width, height) => width * height * 4,
  decode(data, width, height) {
    const colours = new Uint32Array(new Uint8Array(data).buffer).map(swapRedAndBlue);
    return { width, height, pixels: new Uint8Array(colours.buffer) };
  },
};

function paletteCoding(stored: Uint32Array, alphaField: number): Coding {
  const bits = [8, 4, 1].find((depth) => depth === alphaField) ?? alphaField & 8;
  const palette = new Int32Array(stored).map((colour) => swapRedAndBlue(colour) | 0xff000000);
  return {
    name: bits ? `palette with ${bits}-bit alpha` : 'palette',
    sizeOf: (width, height) => width * height + Math.ceil((width * height * bits) / 8),
    decode(data, width, height) {
      const image = blankImage(width, height);
      const colours = new Int32Array(image.pixels.buffer);
      if (bits === 8) lookUpWithAlpha(data, palette, colours);
      else lookUp(data, palette, colours);
      if (bits === 1 || bits === 4) spreadAlpha(data.subarray(colours.length), bits, image.pixels);
      return image;
    },
  };
}

// Outside the closure above, which is new for each file, V8 keeps these loops optimised.

function lookUp(data: Uint8Array, palette: Int32Array, colours: Int32Array): void {
  for (let at = 0; at < colours.length; at++) colours[at] = palette[data[at]!]!;
}

function lookUpWithAlpha(data: Uint8Array, palette: Int32Array, colours: Int32Array): void {
  const count = colours.length;
  for (let at = 0; at < count; at++) colours[at] = (palette[data[at]!]! & 0xffffff) | (data[count + at]! << 24);
}

function spreadAlpha(packed: Uint8Array, bits: number, pixels: Uint8Array): void {
  const most = (1 << bits) - 1;
  for (let at = 3, bit = 0; at < pixels.length; at += 4, bit += bits) {
    pixels[at] = ((packed[bit >>> 3]! >> (bit & 7)) & most) * (255 / most);
  }
}
