import { hasTag } from '../../../bytes/byte-reader.js';
import { FormatError } from '../../../bytes/format-error.js';
import type { Origin } from '../../../diagnostics/diagnostic.js';
import { readBmp } from '../../../image/bmp.js';
import { readDds } from '../../../image/dds.js';
import { flipRows, type StoredImage } from '../../../image/image.js';
import { readPng } from '../../../image/png.js';
import { readTga } from '../../../image/tga.js';

/** Goes by the content, since mods often give a texture another format's extension. The top row is first. */
export function readTexture(bytes: Uint8Array, source: Origin): StoredImage {
  if (hasTag(bytes, 'DDS ')) return readDds(bytes, source);
  if (hasTag(bytes, 'BM')) return readBmp(bytes, source);
  if (hasTag(bytes, 'PNG', 1)) return readPng(bytes, source);
  // A TGA has no signature, but its second byte is 0 or 1.
  if (!(bytes[1]! <= 1)) throw new FormatError(source, 'it is not a DDS, TGA, BMP or PNG picture');
  const tga = readTga(bytes, source);
  return tga.topRowFirst ? tga : { ...tga, level: (index) => flipRows(tga.level(index)) };
}
