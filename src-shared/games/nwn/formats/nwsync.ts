import { ByteReader } from '../../../bytes/byte-reader.js';
import type { Diagnostic, Origin } from '../../../diagnostics/diagnostic.js';
import { EntryNames } from './entry-names.js';
import { MAX_RESREF_LENGTH } from './resource-types.js';
import { readCompressedBuffer } from './stored-entry.js';

const HASH_SIZE = 20;
const ENTRY_SIZE = HASH_SIZE + 4 + MAX_RESREF_LENGTH + 2;
const ALIAS_SIZE = 4 + MAX_RESREF_LENGTH + 2;
const PACKED_TAG = 'NSYC';
/** As much of a stored file as tells its size. */
export const PACKED_HEADER_SIZE = 16;

export interface Manifest {
  readonly names: Uint8Array;
  readonly count: number;
  readonly warnings: readonly Diagnostic[];
  /** An entry's SHA-1 in hexadecimal, and its unpacked size. */
  contentOf(entry: number): { hash: string; size: number };
}

/** A server's list of what it offers. An alias is a further name for an entry's content. */
export function readManifest(bytes: Uint8Array, source: Origin): Manifest {
  const reader = new ByteReader(bytes, source);
  reader.expectTag('NSYM');
  const version = reader.u32('version');
  if (version !== 3) throw reader.error(`manifest version ${version} is not supported`);
  const entryCount = reader.u32('entry count');
  const aliasCount = reader.u32('alias count');
  const entries = reader.block(entryCount * ENTRY_SIZE, 'entries');
  const aliases = reader.block(aliasCount * ALIAS_SIZE, 'aliases');

  const names = new EntryNames(entryCount + aliasCount);
  const contents = new Uint32Array(entryCount + aliasCount);
  const add = (records: ByteReader, content: number): void => {
    contents[names.count] = content;
    names.add(records.take(MAX_RESREF_LENGTH, 'name'), 0, records.u16('type'), names.count);
  };
  for (let entry = 0; entry < entryCount; entry++) add(entries.skip(HASH_SIZE + 4), entry);
  for (let alias = 0; alias < aliasCount; alias++) {
    const entry = aliases.u32('aliased entry');
    if (entry >= entryCount) throw aliases.error(`an alias names entry ${entry} of ${entryCount}`);
    add(aliases, entry);
  }
  return {
    ...names.finish(),
    contentOf(entry) {
      const hash = entries.seek(contents[entry]! * ENTRY_SIZE).take(HASH_SIZE, 'hash');
      return {
        hash: Array.from(hash, (byte) => byte.toString(16).padStart(2, '0')).join(''),
        size: entries.u32('size'),
      };
    },
  };
}

function isPacked(stored: Uint8Array): boolean {
  return stored.length >= PACKED_HEADER_SIZE && String.fromCharCode(...stored.subarray(0, 4)) === PACKED_TAG;
}

export function unpackSynced(stored: Uint8Array, source: Origin): Uint8Array {
  return isPacked(stored) ? readCompressedBuffer(new ByteReader(stored, source), PACKED_TAG) : stored;
}

/** Undefined for a file that is stored as it is. */
export function unpackedSizeOf(header: Uint8Array): number | undefined {
  return isPacked(header) ? new ByteReader(header, PACKED_TAG).seek(12).u32('unpacked size') : undefined;
}
