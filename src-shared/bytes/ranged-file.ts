import type { Origin } from '../diagnostics/diagnostic.js';
import { ByteReader } from './byte-reader.js';
import { createTruncationError } from './format-error.js';

/** A file too large to read whole. */
export interface RangedFile {
  readonly name: Origin;
  readonly size: number;
  read(offset: number, length: number): Uint8Array;
}

/** Checks the range against the file's size first, so that a false count cannot cause an allocation. */
export function readRange(file: RangedFile, offset: number, length: number, field: string): ByteReader {
  const bytes = length === 0 || offset + length > file.size ? new Uint8Array() : file.read(offset, length);
  if (bytes.length < length) {
    const left = offset + length > file.size ? Math.max(0, file.size - offset) : bytes.length;
    throw createTruncationError(file.name, field, { offset, expectedBytes: length, actualBytes: left });
  }
  return new ByteReader(bytes, file.name, offset);
}
