import { hasTag } from '../../../bytes/byte-reader.js';
import { FormatError } from '../../../bytes/format-error.js';
import type { Origin } from '../../../diagnostics/diagnostic.js';
import { DXT1, DXT3, DXT5, takeLevels, type PixelFormat } from '../../../image/block-compression.js';
import { readDds } from '../../../image/dds.js';
import { blankImage, checkImageSize, flipRows, type StoredImage } from '../../../image/image.js';
import { readTga } from '../../../image/tga.js';
import { N3Reader } from './blocks.js';
import { EncryptedError } from './encrypted.js';

const ENCRYPTED_VERSION = 7;
const TGA_KINDS = [1, 2, 3, 9, 10, 11];

/** Blue is in the lowest bits, then green, red and alpha. */
function packed(name: string, size: number, colourBits: number, alphaBits: number): PixelFormat {
  const widen = (value: number, bits: number): number =>
    Math.round(((value & ((1 << bits) - 1)) * 255) / ((1 << bits) - 1));
  return {
    name,
    sizeOf: (width, height) => width * height * size,
    decode(data, width, height) {
      const image = blankImage(width, height);
      for (let from = 0, to = 0; to < image.pixels.length; from += size, to += 4) {
        let value = 0;
        for (let byte = 0; byte < size; byte++) value |= data[from + byte]! << (byte * 8);
        for (let channel = 0; channel < 3; channel++) {
          image.pixels[to + channel] = widen(value >>> ((2 - channel) * colourBits), colourBits);
        }
        image.pixels[to + 3] = alphaBits > 0 ? widen(value >>> (3 * colourBits), alphaBits) : 255;
      }
      return image;
    },
  };
}

/** By Direct3D's number or four letters. The game draws the premultiplied ones as they are. */
const FORMATS: ReadonlyMap<number | string, PixelFormat> = new Map<number | string, PixelFormat>([
  ['DXT1', DXT1],
  ['DXT2', { ...DXT3, name: 'DXT2' }],
  ['DXT3', DXT3],
  ['DXT4', { ...DXT5, name: 'DXT4' }],
  ['DXT5', DXT5],
  [20, packed('R8G8B8', 3, 8, 0)],
  [21, packed('A8R8G8B8', 4, 8, 8)],
  [22, packed('X8R8G8B8', 4, 8, 0)],
  [25, packed('A1R5G5B5', 2, 5, 1)],
  [26, packed('A4R4G4B4', 2, 4, 4)],
]);

/** The game's own NTF, or else TGA or DDS, whatever the name says. The top row comes first. */
export function readTexture(bytes: Uint8Array, source: Origin): StoredImage {
  const reader = new N3Reader(bytes, source);
  const nameLength = Math.max(0, reader.i32('length of name'));
  if (hasTag(bytes, 'NTF', 4 + nameLength)) return readNtf(reader.skip(nameLength + 3));
  if (hasTag(bytes, 'DDS ')) return readDds(bytes, source);
  // TGA has no signature, but its second byte is a flag and its third a kind.
  if (bytes[1]! > 1 || !TGA_KINDS.includes(bytes[2]!))
    throw new FormatError(source, 'it is not an NTF, TGA or DDS image');
  const tga = readTga(bytes, source);
  return tga.topRowFirst ? tga : { ...tga, level: (index) => flipRows(tga.level(index)) };
}

function readNtf(reader: N3Reader): StoredImage {
  const version = reader.u8('version');
  if (version >= ENCRYPTED_VERSION) {
    throw new EncryptedError(reader.source, `it is an encrypted texture (NTF ${version}), which is not supported`);
  }
  const [width, height] = [reader.i32('width'), reader.i32('height')];
  checkImageSize(reader, width, height);
  const start = reader.offset;
  const [letters, number] = [reader.chars(4, 'format'), reader.seek(start).u32('format')];
  const format = FORMATS.get(letters) ?? FORMATS.get(number);
  if (!format) throw reader.error(`the pixel format ${number} is not supported`, start);
  // Mipmaps stop at a side of four. What follows them is a copy for cards without compression.
  const most = reader.i32('mipmap flag') === 0 ? 1 : Math.max(1, Math.floor(Math.log2(Math.min(width, height))) - 1);
  const levels = takeLevels(reader, format, width, height, most);
  return { format: format.name, levelCount: levels.length, level: (index) => levels[index]!() };
}
