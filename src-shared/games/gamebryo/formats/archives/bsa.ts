import { untilNul, type ByteReader } from '../../../../bytes/byte-reader.js';
import { decodeText, type CodePage } from '../../../../bytes/code-pages.js';
import { inflateZlib } from '../../../../bytes/compression.js';
import { inflateLz4 } from '../../../../bytes/lz4.js';
import { readRange, type RangedFile } from '../../../../bytes/ranged-file.js';
import type { EntryTable } from '../../../layer.js';
import { entryTable, hashesAsText, readEndedName, splitName, Storage, UNNAMED_FOLDER, type Member } from './table.js';

export const BSA_TAG = 'BSA\0';
export const BsaVersion = { oblivion: 103, fallout3: 104, skyrimSe: 105 } as const;

const HEADER_SIZE = 36;
const FILE_RECORD_SIZE = 16;
const HAS_FOLDER_NAMES = 0x1;
const HAS_FILE_NAMES = 0x2;
const IS_COMPRESSED = 0x4;
const IS_FOR_XBOX = 0x40;
const HAS_EMBEDDED_NAMES = 0x100;
const HAS_XBOX_COMPRESSION = 0x200;
const INVERTS_COMPRESSION = 1 << 30;
const PACKED = Storage.zlib | Storage.lz4;
/** The longest embedded name, with its length and the unpacked size. */
const LONGEST_PREFIX = 260;

const HASH_MARKS: Readonly<Record<string, number>> = { '.kf': 0x80, '.nif': 0x8000, '.dds': 0x8080, '.wav': 1 << 31 };

export function readBsaTable(file: RangedFile, codePage?: CodePage): EntryTable {
  const header = readRange(file, 0, HEADER_SIZE, 'header').skip(BSA_TAG.length);
  const version = header.u32('version');
  if (version < BsaVersion.oblivion || version > BsaVersion.skyrimSe) {
    throw header.error(`BSA version ${version} is not supported, only 103, 104 and 105`, 4);
  }
  const start = header.u32('offset of the folders');
  // Oblivion's archives set the higher flags without meaning them.
  const flags = header.u32('flags') & (version === BsaVersion.oblivion ? 0xff : ~0);
  if (flags & IS_FOR_XBOX && flags & HAS_XBOX_COMPRESSION) throw header.error('Xbox archives are not supported', 12);
  const folderCount = header.u32('folder count');
  const fileCount = header.u32('file count');
  const folderNamesSize = header.u32('size of the folder names');
  const fileNamesSize = header.u32('size of the file names');

  const recordSize = version === BsaVersion.skyrimSe ? 24 : 16;
  const folders = readRange(file, start, folderCount * recordSize, `records of ${folderCount} folders`);
  const namesSize =
    (flags & HAS_FOLDER_NAMES ? folderNamesSize + folderCount : 0) + (flags & HAS_FILE_NAMES ? fileNamesSize : 0);
  const filesStart = start + folders.remaining;
  const table = readRange(file, filesStart, fileCount * FILE_RECORD_SIZE + namesSize, `records of ${fileCount} files`);

  const isNamed = flags & HAS_FOLDER_NAMES && flags & HAS_FILE_NAMES;
  const method = version === BsaVersion.skyrimSe ? Storage.lz4 : Storage.zlib;
  const prefix = flags & HAS_EMBEDDED_NAMES ? Storage.afterName : 0;
  const starts: string[] = [];
  const members: Member[] = [];
  while (folders.remaining > 0) {
    const record = folders.block(recordSize, 'folder');
    const folderHash = record.u32s(2, 'hash');
    const folder = flags & HAS_FOLDER_NAMES ? table.take(table.u8('length of a name'), 'folder name') : undefined;
    const path = `${folder ? decodeText(untilNul(folder), codePage) : ''}/`;
    const words = table.u32s(record.u32('file count') * 4, 'files of a folder');
    for (let at = 0; at < words.length; at += 4) {
      const size = words[at + 2]!;
      const isPacked = Boolean(flags & IS_COMPRESSED) !== Boolean(size & INVERTS_COMPRESSION);
      starts.push(isNamed ? path : UNNAMED_FOLDER + hashesAsText([...folderHash, words[at]!, words[at + 1]!]));
      members.push({
        offset: words[at + 3]!,
        size: size & (INVERTS_COMPRESSION - 1),
        storage: prefix | (isPacked ? method : 0),
      });
    }
  }
  return entryTable(isNamed ? starts.map((path) => path + readEndedName(table, codePage)) : starts, members);
}

/** What an archive without names lists this name as. */
export function hashedBsaName(name: string): string {
  const { folder, stem, extension } = splitName(name);
  return UNNAMED_FOLDER + hashesAsText([...hashOf(folder, ''), ...hashOf(stem, extension)]);
}

function hashOf(stem: string, extension: string): [number, number] {
  const bytes = bytesOf(stem);
  const { length } = bytes;
  const ends = (bytes[length - 1] ?? 0) | (length > 2 ? bytes[length - 2]! << 8 : 0) | ((bytes[0] ?? 0) << 24);
  const low = ends | (length << 16) | (HASH_MARKS[extension] ?? 0);
  return [low, fold(bytes.subarray(1, -2)) + fold(bytesOf(extension))];
}

const bytesOf = (text: string): Uint8Array => Uint8Array.from(text, (letter) => letter.charCodeAt(0));

function fold(bytes: Uint8Array): number {
  return bytes.reduce((hash, byte) => (Math.imul(hash, 0x1003f) + byte) | 0, 0);
}

/** The table has only the stored size, so this may take a read. */
export function bsaMemberSize(file: RangedFile, member: Member): number {
  if (member.storage === 0) return member.size;
  const reader = readRange(file, member.offset, Math.min(member.size, LONGEST_PREFIX), 'start of the data');
  return readPrefix(reader, member);
}

export function readBsaMember(file: RangedFile, member: Member): Uint8Array {
  const reader = readRange(file, member.offset, member.size, 'data');
  const size = readPrefix(reader, member);
  const data = reader.take(reader.remaining, 'data');
  if (!(member.storage & PACKED) || size === 0) return data.subarray(0, size);
  return (member.storage & Storage.lz4 ? inflateLz4 : inflateZlib)(data, size, file.name);
}

/** Gives the unpacked size. */
function readPrefix(reader: ByteReader, { size, storage }: Member): number {
  if (size === 0) return 0;
  if (storage & Storage.afterName) reader.take(reader.u8('length of the name'), 'embedded name');
  return storage & PACKED ? reader.u32('unpacked size') : size - reader.offset;
}
