import fs from 'node:fs';
import path from 'node:path';
import { crc32 } from 'node:zlib';
import type { EntryTable } from '../../src-shared/games/layer.js';
import { adoptNameIndex, nameIndexOf } from './name-index.js';
import { createDirectory } from './create-directory.js';

/** Raise it when any reader's tables, or the hash of a name, change meaning. */
const VERSION = 5;
const MOST_TABLES = 4000;
/** The checksum of all that follows it, and the header's length. */
const PREFIX_BYTES = 8;

/** JSON, padded to whole words. After it come each name's hash, each name's end, the fields, and the names. */
interface Header extends Omit<EntryTable, 'names' | 'fields'> {
  readonly archive: string;
  readonly stamp: string;
  readonly fieldCount: number;
  /** A table whose entries go by number has no names. */
  readonly nameCount: number;
}

export interface Unsaved {
  readonly stamp: string;
  readonly make: () => EntryTable;
}

/**
 * Archive tables on disk, a file each, laid out as they are used. Loading SQLite and copying out of it would take as long
 * as all the rest of opening. It is only a cache: whatever goes wrong here, the archive is read instead. A file that was
 * cut short, or written by two instances at once, fails its checksum.
 */
export class TableStore {
  private readonly folder: string;

  constructor(cacheFolder: string) {
    this.folder = path.join(cacheFolder, `tables-${VERSION}`);
  }

  get(archive: string, stamp: string): EntryTable | undefined {
    const file = this.fileOf(archive);
    try {
      return fs.existsSync(file) ? decode(fs.readFileSync(file), archive, stamp) : undefined;
    } catch {
      return undefined;
    }
  }

  put(tables: ReadonlyMap<string, Unsaved>): void {
    try {
      createDirectory(this.folder);
      for (const [archive, { stamp, make }] of tables) {
        fs.writeFileSync(this.fileOf(archive), encode(make(), archive, stamp));
      }
      this.dropOldest();
      const older = path.join(this.folder, `../tables-${VERSION - 1}`);
      fs.rmSync(older, { recursive: true, force: true });
    } catch {
      // The archives will be read again.
    }
  }

  private fileOf(archive: string): string {
    return path.join(this.folder, crc32(archive).toString(16));
  }

  private dropOldest(): void {
    const names = fs.readdirSync(this.folder);
    if (names.length <= MOST_TABLES) return;
    const files = names.map((name) => path.join(this.folder, name));
    const written = new Map(files.map((file) => [file, fs.statSync(file).mtimeMs]));
    for (const file of files.toSorted((a, b) => written.get(b)! - written.get(a)!).slice(MOST_TABLES)) fs.rmSync(file);
  }
}

function encode({ names, fields, ...others }: EntryTable, archive: string, stamp: string): Buffer {
  const nameCount = names.length === 0 ? 0 : others.count;
  const facts: Header = { ...others, archive, stamp, fieldCount: fields.length, nameCount };
  const header = Buffer.from(JSON.stringify(facts));
  const padding = Buffer.alloc(-header.length & 3, ' ');
  const { hashes, ends } = nameIndexOf({ names, count: nameCount });
  const words = [hashes, ends, fields].map((each) => new Uint8Array(each.buffer, each.byteOffset, each.byteLength));
  const bytes = Buffer.concat([new Uint8Array(PREFIX_BYTES), header, padding, ...words, names]);
  bytes.writeUInt32LE(header.length + padding.length, 4);
  bytes.writeUInt32LE(crc32(bytes.subarray(4)), 0);
  return bytes;
}

function decode(bytes: Buffer, wantedArchive: string, wantedStamp: string): EntryTable | undefined {
  if (bytes.readUInt32LE(0) !== crc32(bytes.subarray(4))) return undefined;
  const wordsAt = PREFIX_BYTES + bytes.readUInt32LE(4);
  const header = JSON.parse(bytes.toString('utf8', PREFIX_BYTES, wordsAt)) as Header;
  const { archive, stamp, fieldCount, nameCount: count, ...others } = header;
  if (archive !== wantedArchive || stamp !== wantedStamp) return undefined;
  const words = new Uint32Array(bytes.buffer, bytes.byteOffset + wordsAt, count * 2 + fieldCount);
  const names = bytes.subarray(wordsAt + words.byteLength);
  const hashes = new Int32Array(words.buffer, words.byteOffset, count);
  adoptNameIndex(names, { hashes, ends: words.subarray(count, count * 2) });
  return { ...others, names, fields: words.subarray(count * 2) };
}
