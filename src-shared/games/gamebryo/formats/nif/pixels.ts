import { ByteReader } from '../../../../bytes/byte-reader.js';
import { FormatError } from '../../../../bytes/format-error.js';
import { DXT1, DXT3, DXT5, type PixelFormat, takeLevels } from '../../../../image/block-compression.js';
import { maskedFormat } from '../../../../image/uncompressed.js';
import { blankImage, checkImageSize, type RgbaImage } from '../../../../image/image.js';
import type { Palette } from './blocks/textures.js';
import { type BlockOf, follow, type Nif } from './nif.js';

const COMPRESSED: Readonly<Record<number, PixelFormat>> = { 4: DXT1, 5: DXT3, 6: DXT5 };
const PALETTED = [2, 3];

/** The largest mipmap of a texture that is embedded in a NIF. */
export function decodePixels(nif: Nif, block: BlockOf<'pixels'>): RgbaImage {
  const { source } = nif;
  const reader = new ByteReader(block.data, source);
  checkImageSize(reader, block.width, block.height);
  const format = formatOf(block, follow(nif, block.palette, 'palette'));
  if (!format)
    throw new FormatError(source, `pixel format ${block.format} is not supported, or lacks its palette`, {
      location: { path: `block ${block.index} (${block.type})` },
    });
  return takeLevels(reader, format, block.width, block.height, 1)[0]!();
}

function formatOf({ format, bytesPerPixel, masks }: BlockOf<'pixels'>, palette?: Palette): PixelFormat | undefined {
  if (PALETTED.includes(format)) return palette && palettedFormat(palette);
  const isMasked = bytesPerPixel >= 1 && bytesPerPixel <= 4 && masks.some(Boolean);
  return COMPRESSED[format] ?? (isMasked ? maskedFormat(bytesPerPixel, [...masks]) : undefined);
}

function palettedFormat({ colours, hasAlpha }: Palette): PixelFormat {
  return {
    name: '8 bits with a palette',
    sizeOf: (width, height) => width * height,
    decode(data, width, height) {
      const image = blankImage(width, height);
      for (let at = 0; at < image.pixels.length; at++) {
        image.pixels[at] = at % 4 === 3 && !hasAlpha ? 255 : (colours[data[at >> 2]! * 4 + (at % 4)] ?? 0);
      }
      return image;
    },
  };
}
