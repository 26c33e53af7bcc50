import { Zlib } from 'fflate';
import { encodeUtf8 } from '../bytes/code-pages.js';
import { updateCrc } from '../bytes/crc.js';
import { joinBytes } from '../bytes/join.js';
import type { RgbaImage } from './image.js';

const SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);
const BITS = 8;
const COLOUR_TYPES = { rgb: 2, rgba: 6 };
/** `mem` sizes the hash table, which is otherwise 2 MB for each picture. */
const EFFORT = { level: 3, mem: 4 } as const;
const BAND_BYTES = 64 * 1024;

/** It packs a band of rows at a time. The library that reads PNG would make seven times the picture in copies. */
export function encodePng({ width, height, pixels }: RgbaImage, keepAlpha = true): Uint8Array {
  if (width < 1 || height < 1) throw new RangeError(`A PNG cannot be ${width}x${height}`);
  const packed: Uint8Array[] = [];
  const stream = new Zlib(EFFORT, (piece) => packed.push(piece));
  // Each row starts with its filter, which is 0 for none.
  const rowBytes = 1 + width * (keepAlpha ? 4 : 3);
  const bandRows = Math.ceil(BAND_BYTES / rowBytes);
  const band = new Uint8Array(bandRows * rowBytes);
  for (let top = 0; top < height; top += bandRows) {
    const rows = Math.min(bandRows, height - top);
    for (let row = 0; row < rows; row++) {
      const line = pixels.subarray((top + row) * width * 4, (top + row + 1) * width * 4);
      if (keepAlpha) band.set(line, row * rowBytes + 1);
      else copyColours(line, band, row * rowBytes + 1);
    }
    stream.push(band.subarray(0, rows * rowBytes), top + rows === height);
  }
  const layout = Uint8Array.of(BITS, keepAlpha ? COLOUR_TYPES.rgba : COLOUR_TYPES.rgb, 0, 0, 0);
  const header = [wordOf(width), wordOf(height), layout];
  return joinBytes([SIGNATURE, ...chunk('IHDR', header), ...chunk('IDAT', packed), ...chunk('IEND', [])]);
}

function copyColours(line: ArrayLike<number>, band: Uint8Array, start: number): void {
  for (let from = 0, to = start; from < line.length; from++) {
    band[to++] = line[from++]!;
    band[to++] = line[from++]!;
    band[to++] = line[from++]!;
  }
}

function chunk(type: string, content: readonly Uint8Array[]): Uint8Array[] {
  const length = content.reduce((sum, piece) => sum + piece.length, 0);
  const checked = [encodeUtf8(type), ...content];
  return [wordOf(length), ...checked, wordOf(~checked.reduce(updateCrc, ~0))];
}

function wordOf(value: number): Uint8Array {
  return Uint8Array.of(value >>> 24, value >>> 16, value >>> 8, value);
}
