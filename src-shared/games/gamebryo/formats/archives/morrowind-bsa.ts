import type { CodePage } from '../../../../bytes/code-pages.js';
import { readRange, type RangedFile } from '../../../../bytes/ranged-file.js';
import type { EntryTable } from '../../../layer.js';
import { entryTable, readEndedName } from './table.js';

export const MORROWIND_TAG = '\0\x01\0\0';

const HEADER_SIZE = 12;
const HASH_SIZE = 8;

export function readMorrowindTable(file: RangedFile, codePage?: CodePage): EntryTable {
  const header = readRange(file, 0, HEADER_SIZE, 'header').skip(MORROWIND_TAG.length);
  const tableSize = header.u32('size of the table');
  const count = header.u32('file count');
  const table = readRange(file, HEADER_SIZE, tableSize, 'table of files');
  const places = table.u32s(count * 2, `offsets of ${count} files`);
  const nameOffsets = table.u32s(count, 'offsets of the names');
  const names = table.block(table.remaining, 'names');
  const dataStart = HEADER_SIZE + tableSize + count * HASH_SIZE;
  let lettersLeft = names.remaining;
  const paths = Array.from(nameOffsets, (offset) => {
    const path = readEndedName(names.seek(offset), codePage);
    if ((lettersLeft -= path.length) < 0) throw names.error('the names overlap');
    return path;
  });
  return entryTable(
    paths,
    paths.map((_, entry) => ({ size: places[entry * 2]!, offset: dataStart + places[entry * 2 + 1]!, storage: 0 })),
  );
}
