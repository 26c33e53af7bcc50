import { encodeUtf8, type TextEncoding } from '../../../../bytes/code-pages.js';
import { decodeName, encodeName } from '../name-encoding.js';
import type { Model } from './model.js';

const MAX_PATH_BYTES = 260;

/** The fields of a model that is being read. */
export interface NameTable {
  readonly encoding: TextEncoding;
  readonly storedNames: Map<string, Uint8Array>;
}

/** Decodes the bytes from `start` to `end`, and records those of a name that is not ASCII in `table`. */
export function readName(bytes: Uint8Array, start: number, end: number, table: NameTable): string {
  if (end - start <= MAX_PATH_BYTES) {
    const codes: number[] = [];
    let at = start;
    for (; at < end && bytes[at]! < 0x80; at++) codes.push(bytes[at]!);
    if (at === end) return String.fromCharCode(...codes);
  }
  const stored = new Uint8Array(bytes.subarray(start, end));
  const name = decodeName(stored, table.encoding);
  table.storedNames.set(name, stored);
  return name;
}

/** A name that was read keeps its bytes, since a code page may have two sequences for one character. */
export function getNameBytes(name: string, { encoding, storedNames }: Model): Uint8Array {
  return storedNames.get(name) ?? encodeName(name, encoding) ?? encodeUtf8(name);
}
