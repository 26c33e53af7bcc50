import type { ByteReader } from '../../../../bytes/byte-reader.js';
import { decodeText, type CodePage } from '../../../../bytes/code-pages.js';
import type { Diagnostic } from '../../../../diagnostics/diagnostic.js';
import { encodeNames, type EntryTable } from '../../../layer.js';

/** Where the entries lie whose archive keeps only hashes. The rest of such a name is its hashes. */
export const UNNAMED_FOLDER = 'unnamed/';

export const Storage = { zlib: 1, lz4: 2, afterName: 4, ba2: 8, texture: 16 } as const;

export interface Member {
  /** Of its data in a BSA, and of its record in a BA2. */
  readonly offset: number;
  /** As stored in a BSA, and unpacked in a BA2. */
  readonly size: number;
  /** Bits of `Storage`. */
  readonly storage: number;
}

export interface ListedMember extends Member {
  /** The offset just past its stored bytes, where that is not `offset + size`. */
  readonly end?: number;
}

/** Offset, size, storage, and the end in two halves. */
const FIELDS = 5;
const LARGEST_FIELD = 0xffff_ffff;

export function entryTable(
  paths: readonly string[],
  members: readonly ListedMember[],
  warnings: Diagnostic[] = [],
): EntryTable {
  const fields = new Uint32Array(members.length * FIELDS);
  for (const [entry, { offset, size, storage, end = size && offset + size }] of members.entries()) {
    fields.set(
      [Math.min(offset, LARGEST_FIELD), Math.min(size, LARGEST_FIELD), storage, end % 2 ** 32, end / 2 ** 32],
      entry * FIELDS,
    );
  }
  const names = paths.map((path, entry) => entryName(path) || UNNAMED_FOLDER + entry);
  return { names: encodeNames(names), count: members.length, fields, files: [], warnings };
}

export function memberOf({ fields }: EntryTable, entry: number): Member {
  const at = entry * FIELDS;
  return { offset: fields[at]!, size: fields[at + 1]!, storage: fields[at + 2]! };
}

export function getMemberEnd({ fields }: EntryTable, entry: number): number {
  return fields[entry * FIELDS + 3]! + fields[entry * FIELDS + 4]! * 2 ** 32;
}

/** Packers write either slash, and a top folder that is empty or a dot. */
function entryName(path: string): string {
  return path
    .toLowerCase()
    .replace(/[/\\]+/g, '/')
    .replace(/^(\.?\/)+/, '');
}

export function readEndedName(reader: ByteReader, codePage?: CodePage): string {
  const end = reader.bytes.indexOf(0, reader.offset);
  if (end < 0) throw reader.error('a name has no end');
  return decodeText(reader.take(end + 1 - reader.offset, 'name').subarray(0, -1), codePage);
}

export function hashesAsText(hashes: Iterable<number>): string {
  return Array.from(hashes, (hash) => (hash >>> 0).toString(16).padStart(8, '0')).join('');
}

/** The parts that are hashed. The folder has backslashes, and the extension its dot. */
export function splitName(name: string): { folder: string; stem: string; extension: string } {
  const slash = name.lastIndexOf('/');
  const dot = name.lastIndexOf('.') > slash ? name.lastIndexOf('.') : name.length;
  const folder = name.slice(0, Math.max(0, slash)).replaceAll('/', '\\');
  return { folder, stem: name.slice(slash + 1, dot), extension: name.slice(dot) };
}
