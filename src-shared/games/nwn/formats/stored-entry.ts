import type { ByteReader } from '../../../bytes/byte-reader.js';
import { inflateZlib, inflateZstd } from '../../../bytes/compression.js';
import { readRange, type RangedFile } from '../../../bytes/ranged-file.js';
import type { EntryTable } from '../../layer.js';

// The fields of ERF and BIF tables are the offset and the stored size. Where entries may be compressed, two more follow:
// the compression and the unpacked size.

const UNCOMPRESSED = 0;

export function sizeOfEntry({ fields, count }: EntryTable, entry: number): number {
  const width = fields.length / count;
  const at = entry * width;
  return fields[width === 2 || fields[at + 2] === UNCOMPRESSED ? at + 1 : at + 3]!;
}

/** The offset just past the stored bytes of `entry`, or 0 if it has none. */
export function getEntryEnd({ fields, count }: EntryTable, entry: number): number {
  const index = entry * (fields.length / count);
  const storedSize = fields[index + 1]!;
  return storedSize === 0 ? 0 : fields[index]! + storedSize;
}

export function readEntry(file: RangedFile, { fields, count }: EntryTable, entry: number): Uint8Array {
  const width = fields.length / count;
  const [offset = 0, size = 0, compression = UNCOMPRESSED] = fields.subarray(entry * width, (entry + 1) * width);
  const stored = readRange(file, offset, size, 'content');
  return compression === UNCOMPRESSED ? stored.bytes : readCompressedBuffer(stored, 'XRES');
}

export function readCompressedBuffer(reader: ByteReader, tag: string): Uint8Array {
  reader.expectTag(tag);
  const version = reader.u32('compression version');
  if (version !== 3) throw reader.error(`compression version ${version} is not supported`);
  const algorithm = reader.u32('compression algorithm');
  const size = reader.u32('unpacked size');
  if (size === 0) return new Uint8Array();
  const rest = (skipped: number): Uint8Array => reader.skip(skipped).take(reader.remaining, 'packed bytes');
  switch (algorithm) {
    case 0:
      return reader.take(size, 'content');
    case 1:
      return inflateZlib(rest(4), size, reader.source);
    case 2:
      return inflateZstd(rest(8), size, reader.source);
    default:
      throw reader.error(`compression algorithm ${algorithm} is not supported`);
  }
}
