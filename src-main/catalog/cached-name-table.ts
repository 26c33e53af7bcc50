import { crc32 } from 'node:zlib';
import { nameIndexOf, type NameList } from './name-index.js';
import { NameTable } from './name-table.js';
import type { TableCache } from './table-cache.js';

/** Fewer are inserted in less time than a file takes. */
const FEWEST_CACHED = 20_000;

/** A source's modules share so many places, as a table is megabytes. */
const PLACES = 8;

/** A stored table holds for as long as every list has the same hashes. */
export function cachedNameTable(
  lists: readonly NameList[],
  tables: TableCache,
  source: string,
  module = '',
): NameTable {
  if (lists.reduce((sum, { count }) => sum + count, 0) < FEWEST_CACHED) return new NameTable(lists);
  const stamp = lists.map((list) => `${list.names.length}:${crc32(nameIndexOf(list).hashes)}`).join();
  const key = `${source}\nnames ${crc32(module) % PLACES}`;
  const words = tables.recall(key, stamp);
  const table = new NameTable(lists, words);
  if (!words) tables.remember(key, stamp, () => table.toWords());
  return table;
}
