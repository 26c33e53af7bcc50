import { ByteReader } from '../../../bytes/byte-reader.js';
import type { Origin } from '../../../diagnostics/diagnostic.js';
import { blankImage, checkImageSize, type RgbaImage } from '../../../image/image.js';
import { expandRuns } from '../../../image/tga.js';

/** A recolourable texture, bottom row first: two bytes per texel, the shade and then the layer that colours it. */
export interface Plt {
  readonly width: number;
  readonly height: number;
  readonly texels: Uint8Array;
}

export const PLT_LAYER_COUNT = 10;
export const SHADE_COUNT = 256;

export function readPlt(bytes: Uint8Array, source: Origin): Plt {
  const reader = new ByteReader(bytes, source);
  reader.expectTag('PLT V1  ');
  const isPacked = reader.skip(4).u32('packing') !== 0;
  const width = reader.u32('width');
  const height = reader.u32('height');
  checkImageSize(reader, width, height);
  const size = width * height * 2;
  // Some editors leave junk in the packing field, so a file with room for every texel is taken as plain.
  const texels =
    isPacked && reader.remaining < size ? expandRuns(reader, size, 1) : reader.take(size, `${width}x${height} texels`);
  return { width, height, texels };
}

/** `ramps` holds the RGBA of every shade, for each layer in turn. */
export function paintPlt({ width, height, texels }: Plt, ramps: Uint32Array): RgbaImage {
  const image = blankImage(width, height);
  const pixels = new Int32Array(image.pixels.buffer);
  const colours = new Int32Array(ramps.buffer, ramps.byteOffset, ramps.length);
  const pairs = pairsOf(texels);
  for (let row = height - 1, from = 0; row >= 0; row--) {
    for (let to = row * width, end = to + width; to < end; to++) pixels[to] = colours[placeOf(pairs[from++]!)]!;
  }
  return image;
}

/** How many texels have each colour of the ramps. */
export function countShades({ texels }: Plt): Uint32Array {
  const counts = new Uint32Array(PLT_LAYER_COUNT * SHADE_COUNT);
  const pairs = pairsOf(texels);
  for (let at = 0; at < pairs.length; at++) counts[placeOf(pairs[at]!)]!++;
  return counts;
}

export function layersOf(plt: Plt, counts = countShades(plt)): number[] {
  return [...Array(PLT_LAYER_COUNT).keys()].filter((layer) =>
    counts.subarray(layer * SHADE_COUNT, (layer + 1) * SHADE_COUNT).some(Boolean),
  );
}

function pairsOf(texels: Uint8Array): Uint16Array {
  const aligned = texels.byteOffset % 2 === 0 ? texels : new Uint8Array(texels);
  return new Uint16Array(aligned.buffer, aligned.byteOffset, aligned.length >> 1);
}

/** A texel read as one number is its place in the ramps. A layer past the last counts as the last. */
function placeOf(pair: number): number {
  return pair < PLT_LAYER_COUNT * SHADE_COUNT ? pair : (PLT_LAYER_COUNT - 1) * SHADE_COUNT + (pair & 255);
}
