import type { Origin } from '../diagnostics/diagnostic.js';
import { ByteReader } from './byte-reader.js';

const MAGIC = 0xfd2fb528;
const SKIPPABLE_MAGIC = 0x184d2a5;
const HAS_CHECKSUM = 0x04;
const SINGLE_SEGMENT = 0x20;
const Block = { run: 1, compressed: 2 } as const;
const LARGEST_BLOCK = 1 << 17;

/**
 * What the headers of Zstandard frames tell (RFC 8878, section 3.1): the memory that the decoder would take for their
 * windows, and the most that their blocks could unpack to.
 */
export function measureZstd(packed: Uint8Array, source: Origin): { windowSize: number; capacity: number } {
  const reader = new ByteReader(packed, source);
  let windowSize = 0;
  let capacity = 0;
  while (reader.remaining >= 4) {
    const magic = reader.u32('Zstandard signature');
    if (magic >>> 4 === SKIPPABLE_MAGIC) {
      reader.skip(reader.u32('size of a Zstandard frame'));
      continue;
    }
    if (magic !== MAGIC) throw reader.error('damaged Zstandard data: it is not a frame', reader.offset - 4);
    const flags = reader.u8('Zstandard header');
    windowSize += readWindowSize(reader, flags);
    for (let header = 0; !(header & 1);) {
      header = reader.u16('Zstandard block') | (reader.u8('Zstandard block') << 16);
      const [kind, size] = [(header >> 1) & 3, header >> 3];
      capacity += kind === Block.compressed ? LARGEST_BLOCK : Math.min(size, LARGEST_BLOCK);
      reader.take(kind === Block.run ? 1 : size, 'Zstandard block');
    }
    if (flags & HAS_CHECKSUM) reader.skip(4);
  }
  return { windowSize, capacity };
}

/** Leaves the reader at the first block. The window of a single segment is its whole content. */
function readWindowSize(reader: ByteReader, flags: number): number {
  const descriptor = flags & SINGLE_SEGMENT ? undefined : reader.u8('Zstandard window');
  const sizeLength = flags >> 6 === 0 ? Number(descriptor === undefined) : 1 << (flags >> 6);
  const content = reader.skip((1 << (flags & 3)) >> 1).take(sizeLength, 'Zstandard content size');
  if (descriptor === undefined) return content.reduceRight((sum, byte) => sum * 256 + byte, 0);
  return 2 ** (10 + (descriptor >> 3)) * (1 + (descriptor & 7) / 8);
}
