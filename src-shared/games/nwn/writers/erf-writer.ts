import { ByteWriter } from '../../../bytes/byte-writer.js';
import { MAX_RESREF_LENGTH } from '../formats/resource-types.js';
import { toResourceKey } from './resource-key.js';

export interface NamedBytes {
  /** With its extension. */
  name: string;
  bytes: Uint8Array;
}

export type ErfKind = 'HAK' | 'MOD' | 'ERF';

const HEADER_SIZE = 160;
const KEY_SIZE = 24;
const RESOURCE_SIZE = 8;
const NO_REFERENCE = 0xffffffff;

/** Keeps the order, letter case and duplicates of `files`. No date is stored, so equal input gives equal bytes. */
export function writeErf(kind: ErfKind, files: readonly NamedBytes[]): Uint8Array {
  const entries = files.map(({ name, bytes }) => ({ name, size: bytes.length }));
  const out = new ByteWriter().bytes(writeErfTables(kind, entries));
  for (const { bytes } of files) out.bytes(bytes);
  return out.toBytes();
}

/** All that comes before the files' own bytes. */
export function writeErfTables(kind: ErfKind, files: readonly { name: string; size: number }[]): Uint8Array {
  const resourcesOffset = HEADER_SIZE + files.length * KEY_SIZE;
  const out = new ByteWriter().chars(`${kind} V1.0`);
  out.u32(0).u32(0).u32(files.length); // no descriptions
  out.u32(HEADER_SIZE).u32(HEADER_SIZE).u32(resourcesOffset);
  out.zeros(8).u32(NO_REFERENCE); // no date, and no description in the talk table
  out.zeros(HEADER_SIZE - out.length);

  files.forEach(({ name }, index) => {
    const { resref, type } = toResourceKey(name);
    out.chars(resref, MAX_RESREF_LENGTH).u32(index).u16(type).zeros(2);
  });
  let offset = resourcesOffset + files.length * RESOURCE_SIZE;
  for (const { size } of files) {
    out.u32(offset).u32(size);
    offset += size;
  }
  return out.toBytes();
}
