import { ByteReader, hasTag } from '../../../bytes/byte-reader.js';
import type { Origin } from '../../../diagnostics/diagnostic.js';
import { DXT5, OPAQUE_DXT1, takeLevels } from '../../../image/block-compression.js';
import { readDds } from '../../../image/dds.js';
import { checkImageSize, flipRows, type StoredImage } from '../../../image/image.js';
import { readTga } from '../../../image/tga.js';

function flipped(image: StoredImage): StoredImage {
  return { ...image, level: (index) => flipRows(image.level(index)) };
}

/** Either kind of DDS, upright. The game takes the first stored row of both as the bottom. */
export function readGameDds(bytes: Uint8Array, source: Origin): StoredImage {
  return flipped(hasTag(bytes, 'DDS ') ? readDds(bytes, source) : readBioWareDds(bytes, source));
}

/** Upright as the game sees it, which ignores what the header says of the row order. */
export function readGameTga(bytes: Uint8Array, source: Origin): StoredImage {
  return flipped(readTga(bytes, source));
}

/** Upright as an image editor shows it. */
export function readEditorTga(bytes: Uint8Array, source: Origin): StoredImage {
  const tga = readTga(bytes, source);
  return tga.topRowFirst ? { ...tga, format: `${tga.format}, top row first` } : flipped(tga);
}

function readBioWareDds(bytes: Uint8Array, source: Origin): StoredImage {
  const reader = new ByteReader(bytes, source);
  const [width = 0, height = 0, channels] = reader.u32s(5, 'header');
  if (channels !== 3 && channels !== 4)
    throw reader.error("neither a standard DDS nor one of BioWare's. Export it again", 8);
  checkImageSize(reader, width, height);
  const format = channels === 3 ? OPAQUE_DXT1 : DXT5;
  const levels = takeLevels(reader, format, width, height, Infinity);
  return { format: `BioWare DDS, ${format.name}`, levelCount: levels.length, level: (index) => levels[index]!() };
}
