import { ByteWriter } from '../../../bytes/byte-writer.js';

const LAYER_COUNT = 10;
const UNPACKED = 0;

/** `texels` are as stored: a shade and a layer each, with the bottom row first. */
export function writePlt(plt: {
  readonly width: number;
  readonly height: number;
  readonly texels: Uint8Array;
}): Uint8Array {
  const { width, height, texels } = plt;
  if (texels.length !== width * height * 2) {
    throw new RangeError(`a ${width}x${height} PLT needs ${width * height * 2} bytes, not ${texels.length}`);
  }
  return new ByteWriter()
    .chars('PLT V1  ')
    .u32(LAYER_COUNT)
    .u32(UNPACKED)
    .u32(width)
    .u32(height)
    .bytes(texels)
    .toBytes();
}
