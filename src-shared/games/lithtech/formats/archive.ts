import { hasTag, untilNul } from '../../../bytes/byte-reader.js';
import { decodeText, type CodePage } from '../../../bytes/code-pages.js';
import { checkUnpackedSize, inflateRaw, inflateZlib } from '../../../bytes/compression.js';
import { FormatError } from '../../../bytes/format-error.js';
import { joinBytes } from '../../../bytes/join.js';
import { readRange, type RangedFile } from '../../../bytes/ranged-file.js';
import type { Origin } from '../../../diagnostics/diagnostic.js';
import { LIMITS } from '../../../limits.js';
import { Cursor } from './cursor.js';

export interface Member {
  readonly offset: number;
  readonly storedSize: number;
  readonly size: number;
  readonly compression: number;
  readonly isBigEndian: boolean;
}

const HEADER_SIZE = 48;
const FILE_SIZE = 32;
const FOLDER_SIZE = 16;
const VERSION = 3;
const Compression = { none: 0, deflate: 9 } as const;

export function isArchive(start: Uint8Array): boolean {
  return hasTag(start, 'LTAR') || hasTag(start, 'RATL');
}

/** The members of an Arch00, with their whole paths. */
export function readArchive(file: RangedFile, codePage?: CodePage): (Member & { readonly path: string })[] {
  const header = new Cursor(file.read(0, HEADER_SIZE), file.name);
  if (!header.acceptTag('LTAR')) throw header.error('it is not an Arch00 archive: it does not start with "LTAR"', 0);
  const version = header.u32('version');
  if (version !== VERSION) throw header.error(`archive version ${version} is not supported: only ${VERSION} is`, 4);
  const [nameBytes, folderCount, fileCount] = [header.u32('names'), header.u32('folders'), header.u32('files')];
  const { isBigEndian } = header;
  const size = HEADER_SIZE + nameBytes + fileCount * FILE_SIZE + folderCount * FOLDER_SIZE;
  const cursor = new Cursor(readRange(file, 0, size, 'table of contents').bytes, file.name);
  cursor.isBigEndian = isBigEndian;
  const names = cursor.seek(HEADER_SIZE).take(nameBytes, 'names');
  const name = (): string => {
    const offset = cursor.u32('name');
    if (offset > names.length) throw cursor.error('a name lies beyond the names', cursor.offset - 4);
    const text = untilNul(names.subarray(offset, offset + LIMITS.pathBytes + 1));
    if (text.length > LIMITS.pathBytes) throw cursor.error(`a name is longer than ${LIMITS.pathBytes} bytes`);
    return decodeText(text, codePage);
  };
  const long = (field: string): number => {
    const [first, second] = [cursor.u32(field), cursor.u32(field)];
    return isBigEndian ? first * 2 ** 32 + second : second * 2 ** 32 + first;
  };
  const members = cursor.repeat(fileCount, FILE_SIZE, 'files', () => {
    const [path, offset, storedSize, stated] = [name(), long('offset'), long('stored size'), long('size')];
    // An entry with no data may state any size.
    const unpacked = storedSize === 0 ? 0 : stated;
    return { path, offset, storedSize, size: unpacked, compression: cursor.u32('compression'), isBigEndian };
  });
  // Each folder owns the next run of files.
  let next = 0;
  for (let folder = 0; folder < folderCount; folder++) {
    const path = name();
    const end = next + cursor.skip(8).u32('count of files in a folder');
    if (end > fileCount) throw cursor.error(`its folders hold more than its ${fileCount} files`);
    for (; next < end; next++) if (path) members[next]!.path = `${path}/${members[next]!.path}`;
  }
  return members;
}

export function readMember(file: RangedFile, member: Member, source: Origin): Uint8Array {
  const { offset, storedSize, size, compression } = member;
  if (storedSize === 0) return new Uint8Array();
  if (compression !== Compression.none && compression !== Compression.deflate) {
    throw new FormatError(source, `its compression, ${compression}, is not known`);
  }
  checkUnpackedSize(Math.max(size, storedSize), source);
  const stored = readRange({ ...file, name: source }, offset, storedSize, 'data').bytes;
  if (compression === Compression.none) return stored;
  try {
    return unpackBlocks(stored, member, source);
  } catch (error) {
    if (!isZlib(stored)) throw error;
    return inflateZlib(stored, size, source);
  }
}

function unpackBlocks(stored: Uint8Array, { size, isBigEndian }: Member, source: Origin): Uint8Array {
  const cursor = new Cursor(stored, source);
  cursor.isBigEndian = isBigEndian;
  const blocks: Uint8Array[] = [];
  for (let left = size; left > 0;) {
    const [packedSize, blockSize] = [cursor.u32('stored size of a block'), cursor.u32('size of a block')];
    if (blockSize > left) throw cursor.error(`its blocks hold more than the stated ${size} bytes`);
    const packed = cursor.take(packedSize, 'block');
    cursor.skip(-packedSize & 3);
    blocks.push(packedSize === blockSize ? packed : inflateBlock(packed, blockSize, source));
    left -= blockSize;
  }
  return joinBytes(blocks);
}

function inflateBlock(packed: Uint8Array, size: number, source: Origin): Uint8Array {
  if (!isZlib(packed)) return inflateRaw(packed, size, source);
  try {
    return inflateZlib(packed, size, source);
  } catch (error) {
    // Raw data can start like a zlib header by chance.
    try {
      return inflateRaw(packed, size, source);
    } catch {
      throw error;
    }
  }
}

function isZlib([method = 0, flags = 0]: Uint8Array): boolean {
  return (method & 0x8f) === 8 && (method * 256 + flags) % 31 === 0;
}
