import { ByteReader } from '../bytes/byte-reader.js';
import { encodeUtf8 } from '../bytes/code-pages.js';
import type { Origin } from '../diagnostics/diagnostic.js';

const IMA_ADPCM = 0x11;
const FORMAT_NAMES: Record<number, string> = { 1: 'PCM', 3: 'floating-point', [IMA_ADPCM]: 'IMA ADPCM', 0x55: 'MP3' };
const PCM_HEADER_SIZE = 44;

/** The tables of the IMA ADPCM standard. */
const INDEX_CHANGES = [-1, -1, -1, -1, 2, 4, 6, 8];
// prettier-ignore
const STEP_SIZES = [
  7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66, 73, 80, 88, 97, 107,
  118, 130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449, 494, 544, 598, 658, 724, 796, 876, 963,
  1060, 1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272, 2499, 2749, 3024, 3327, 3660, 4026, 4428, 4871, 5358, 5894,
  6484, 7132, 7845, 8630, 9493, 10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794,
  32767,
];

/** Browsers do not play ADPCM, which older games favour, so that is decoded. All else passes through. */
export function playableWav(bytes: Uint8Array, source: Origin): { format: string; bytes: Uint8Array } {
  const file = new ByteReader(bytes, source);
  const header = findChunk(file, 'fmt ');
  const encoding = header.u16('encoding');
  const channels = header.u16('channels');
  const rate = header.u32('sample rate');
  const blockSize = header.skip(4).u16('block size');
  const format = `${FORMAT_NAMES[encoding] ?? `encoding ${encoding}`} WAV, ${rate} Hz, ${channels === 1 ? 'mono' : `${channels} channels`}`;
  if (encoding !== IMA_ADPCM) return { format, bytes };
  if (channels < 1 || channels > 2 || blockSize <= 4 * channels)
    throw header.error('the ADPCM block layout is invalid');
  return { format, bytes: pcmWav(decodeAdpcm(findChunk(file, 'data'), channels, blockSize), channels, rate) };
}

function findChunk(file: ByteReader, wanted: string): ByteReader {
  for (file.seek(12); file.remaining >= 8;) {
    const tag = file.chars(4, 'chunk');
    const size = file.u32('chunk size');
    if (tag === wanted) return file.block(Math.min(size, file.remaining), tag);
    file.skip(size + (size % 2));
  }
  throw file.error(`there is no "${wanted}" chunk`, 12);
}

/** A block has a first sample for each channel, then four bytes, which are eight samples, of each channel in turn. */
function decodeAdpcm(data: ByteReader, channels: number, blockSize: number): Int16Array {
  const samples = new Int16Array(data.remaining * 2);
  const groupSize = 4 * channels;
  let filled = 0;
  while (data.remaining >= groupSize) {
    const block = data.block(Math.min(blockSize, data.remaining), 'block');
    const frames = 1 + (Math.floor(block.remaining / groupSize) - 1) * 8;
    for (let channel = 0; channel < channels; channel++) {
      let sample = block.seek(channel * 4).i16('first sample');
      let index = Math.min(block.u8('step index'), STEP_SIZES.length - 1);
      samples[filled + channel] = sample;
      for (let nibble = 0; nibble < frames - 1; nibble++) {
        const byte = block.bytes[(1 + (nibble >> 3)) * groupSize + channel * 4 + ((nibble & 7) >> 1)]!;
        const code = nibble & 1 ? byte >> 4 : byte & 15;
        const step = STEP_SIZES[index]!;
        const change = (step >> 3) + (code & 1 ? step >> 2 : 0) + (code & 2 ? step >> 1 : 0) + (code & 4 ? step : 0);
        sample = Math.max(-32768, Math.min(32767, code & 8 ? sample - change : sample + change));
        index = Math.max(0, Math.min(STEP_SIZES.length - 1, index + INDEX_CHANGES[code & 7]!));
        samples[filled + (nibble + 1) * channels + channel] = sample;
      }
    }
    filled += frames * channels;
  }
  return samples.slice(0, filled);
}

function pcmWav(samples: Int16Array, channels: number, rate: number): Uint8Array {
  const bytes = new Uint8Array(PCM_HEADER_SIZE + samples.byteLength);
  const view = new DataView(bytes.buffer);
  bytes.set(encodeUtf8('RIFF....WAVEfmt ....................data'));
  view.setUint32(4, bytes.length - 8, true);
  view.setUint32(16, 16, true);
  view.setUint16(20, 1, true);
  view.setUint16(22, channels, true);
  view.setUint32(24, rate, true);
  view.setUint32(28, rate * channels * 2, true);
  view.setUint16(32, channels * 2, true);
  view.setUint16(34, 16, true);
  view.setUint32(40, samples.byteLength, true);
  bytes.set(new Uint8Array(samples.buffer), PCM_HEADER_SIZE);
  return bytes;
}
