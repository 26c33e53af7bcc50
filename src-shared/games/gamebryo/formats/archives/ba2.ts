import type { ByteReader } from '../../../../bytes/byte-reader.js';
import { decodeText, type CodePage } from '../../../../bytes/code-pages.js';
import { checkUnpackedSize, inflateZlib } from '../../../../bytes/compression.js';
import { FormatError, createTruncationError } from '../../../../bytes/format-error.js';
import { joinBytes } from '../../../../bytes/join.js';
import { readRange, type RangedFile } from '../../../../bytes/ranged-file.js';
import { ddsHeader } from '../../../../image/dds-header.js';
import type { EntryTable } from '../../../layer.js';
import { toRecoveredWarning } from '../../../source-diagnostics.js';
import { hashName } from '../crc.js';
import {
  entryTable,
  hashesAsText,
  splitName,
  Storage,
  UNNAMED_FOLDER,
  type Member,
  type ListedMember,
} from './table.js';

export const BA2_TAG = 'BTDX';

const VERSIONS = [1, 7, 8];
const STARFIELD_VERSIONS = [2, 3];
const HEADER_SIZE = 24;
const SHORTEST_RECORD = 16;
const LONGEST_RECORD = 24 + 255 * 24;
/** Records differ in length, so they are read this much at a time. */
const WINDOW = 1 << 18;
/** Far above any real name. It bounds what a false offset can make us read. */
const ROOM_PER_NAME = 1024;
const IS_CUBE = 1;

interface Chunk {
  readonly offset: number;
  /** 0 if it is stored as it is. */
  readonly packedSize: number;
  readonly size: number;
}

interface FileRecord {
  readonly hashedName: string;
  /** What goes before the chunks to make a file of them. */
  readonly header: Uint8Array;
  readonly chunks: readonly Chunk[];
  readonly size: number;
}

export function readBa2Table(file: RangedFile, codePage?: CodePage): EntryTable {
  const header = readRange(file, 0, HEADER_SIZE, 'header').skip(BA2_TAG.length);
  const version = header.u32('version');
  if (!VERSIONS.includes(version)) {
    const whose = STARFIELD_VERSIONS.includes(version) ? " (Starfield's)" : '';
    throw header.error(`BA2 version ${version}${whose} is not supported, only 1, 7 and 8`, 4);
  }
  const type = header.chars(4, 'type');
  if (type !== 'GNRL' && type !== 'DX10') {
    throw header.error(`the BA2 type ${JSON.stringify(type)} is not supported, only GNRL and DX10`, 8);
  }
  const count = header.u32('file count');
  if (count * SHORTEST_RECORD > file.size)
    throw createTruncationError(file.name, `records of ${count} files`, {
      offset: HEADER_SIZE,
      expectedBytes: count * SHORTEST_RECORD,
      actualBytes: file.size - HEADER_SIZE,
    });
  const namesOffset = Number(header.u64('offset of the names'));

  const storage = Storage.ba2 | (type === 'DX10' ? Storage.texture : 0);
  const hashedNames: string[] = [];
  const members: ListedMember[] = [];
  for (let offset = HEADER_SIZE; members.length < count;) {
    const start = offset;
    const reader = readUpTo(file, start, WINDOW);
    do {
      const { hashedName, size, chunks } = readRecord(reader, storage);
      hashedNames.push(hashedName);
      members.push({ offset, size, storage, end: Math.max(0, ...chunks.map(getChunkEnd)) });
      offset = start + reader.offset;
    } while (members.length < count && reader.offset + LONGEST_RECORD <= WINDOW);
  }
  if (namesOffset === 0) return entryTable(hashedNames, members);
  try {
    const names = readUpTo(file, namesOffset, count * ROOM_PER_NAME);
    const paths = members.map(() => decodeText(names.take(names.u16('length of a name'), 'name'), codePage));
    return entryTable(paths, members);
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    return entryTable(hashedNames, members, [toRecoveredWarning(error, 'Its files are listed by their hashes')]);
  }
}

function getChunkEnd({ offset, packedSize, size }: Chunk): number {
  const storedSize = packedSize || size;
  return storedSize === 0 ? 0 : offset + storedSize;
}

function readUpTo(file: RangedFile, offset: number, most: number): ByteReader {
  return readRange(file, offset, Math.max(0, Math.min(most, file.size - offset)), 'table');
}

function readRecord(reader: ByteReader, storage: number): FileRecord {
  const stemHash = reader.u32('hash of a name');
  const extension = reader.chars(4, 'extension');
  const folderHash = reader.u32('hash of a folder');
  const chunkCount = reader.skip(1).u8('chunk count');
  reader.skip(2);
  const header = storage & Storage.texture ? readTextureHeader(reader) : new Uint8Array();
  const chunks = Array.from({ length: chunkCount }, (): Chunk => {
    const offset = Number(reader.u64('offset of a chunk'));
    const packedSize = reader.u32('packed size');
    const size = reader.u32('unpacked size');
    reader.take(storage & Storage.texture ? 8 : 4, 'end of a chunk record');
    return { offset, packedSize, size };
  });
  const size = chunks.reduce((sum, chunk) => sum + chunk.size, header.length);
  return { hashedName: nameOfHashes(folderHash, stemHash, extension), header, chunks, size };
}

function readTextureHeader(reader: ByteReader): Uint8Array {
  const height = reader.u16('height');
  const width = reader.u16('width');
  const levelCount = reader.u8('mipmap count');
  const dxgiFormat = reader.u8('DXGI format');
  const isCube = (reader.u16('flags') & IS_CUBE) !== 0;
  return ddsHeader({ width, height, levelCount, dxgiFormat, isCube });
}

function nameOfHashes(folderHash: number, stemHash: number, extension: string): string {
  const ending = extension.toLowerCase().replace(/\W/g, '_');
  return UNNAMED_FOLDER + hashesAsText([folderHash, stemHash]) + (ending && `.${ending}`);
}

/** What an archive without names lists this name as. */
export function hashedBa2Name(name: string): string {
  const { folder, stem, extension } = splitName(name);
  return nameOfHashes(hashName(folder), hashName(stem), extension.slice(1, 5));
}

export function readBa2Member(file: RangedFile, { offset, storage }: Member): Uint8Array {
  const record = readRecord(readUpTo(file, offset, LONGEST_RECORD), storage);
  checkUnpackedSize(record.size, file.name);
  const pieces = record.chunks.map(({ offset: start, packedSize, size }) => {
    const { bytes } = readRange(file, start, packedSize || size, 'data');
    return packedSize === 0 ? bytes : inflateZlib(bytes, size, file.name);
  });
  return joinBytes(record.header.length > 0 ? [record.header, ...pieces] : pieces);
}
