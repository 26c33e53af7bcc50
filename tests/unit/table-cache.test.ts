import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { TableCache } from '../../src-main/catalog/table-cache.js';
import { openSession } from '../../src-main/workbench/session.js';
import type { EntryTable } from '../../src-shared/games/layer.js';
import { bytesOf, hak, textOf } from '../support/installs.js';
import { makeFolder, open, writeTree } from '../support/workspace.js';

const TABLE: EntryTable = {
  names: bytesOf('remembered.txt\n'),
  count: 1,
  fields: Uint32Array.of(160, 0xfffffff0, 0, 0),
  files: ['data/a.bif'],
  warnings: [{ code: 'odd-entry', severity: 'warning', message: 'odd' }],
};

/** Asks for the table as a new run of the program would. */
function runWith(folder: string, stamp = 'monday') {
  const cache = new TableCache(folder);
  let readsArchive = false;
  const table = cache.get('a.hak', stamp, () => {
    readsArchive = true;
    return TABLE;
  });
  cache.flush();
  return { readsArchive, table: { ...table, names: new Uint8Array(table.names) } };
}

function rewriteCache(folder: string, change: (bytes: Buffer) => Uint8Array) {
  const tables = `${folder}/${fs.readdirSync(folder)[0]}`;
  const file = `${tables}/${fs.readdirSync(tables)[0]}`;
  fs.writeFileSync(file, change(fs.readFileSync(file)));
}

describe('the cache on disk', () => {
  test('a second run gets the same table without reading the archive', () => {
    const folder = makeFolder();
    expect(runWith(folder).readsArchive).toBe(true);
    expect(runWith(folder)).toEqual({ readsArchive: false, table: TABLE });
  });

  test('a changed archive is read again', () => {
    const folder = makeFolder();
    const reads = ['monday', 'tuesday', 'tuesday'].map((stamp) => runWith(folder, stamp).readsArchive);
    expect(reads).toEqual([true, true, false]);
  });

  test.each([
    ['is no table', (bytes: Buffer) => bytes.fill('junk')],
    ['is cut short', (bytes: Buffer) => bytes.subarray(0, -3)],
    ['is empty', (bytes: Buffer) => bytes.subarray(0, 0)],
    [
      'has a changed byte in a table',
      (bytes: Buffer) => bytes.fill('X', bytes.indexOf('bered'), bytes.indexOf('ered')),
    ],
  ])('a cache that %s is not believed, and mends itself', (_, damage) => {
    const folder = makeFolder();
    runWith(folder);
    rewriteCache(folder, damage);
    expect(runWith(folder)).toEqual({ readsArchive: true, table: TABLE });
    expect(runWith(folder)).toEqual({ readsArchive: false, table: TABLE });
  });
});

test('names are found alike in an archive that was read and in its cached table', async () => {
  const cache = makeFolder();
  const source = `${makeFolder({ 'a.hak': hak({ 'one.txt': 'first', 'two.txt': 'second' }) })}/a.hak`;
  for (const run of ['read', 'cached']) {
    const tables = new TableCache(cache);
    const session = await openSession({ source }, { tables });
    tables.flush();
    expect([textOf(session, 'TWO.txt'), session.catalog.idsOf('three.txt')], run).toEqual(['second', []]);
    expect(fs.readdirSync(cache)).toHaveLength(1);
  }
});

test('a cache folder that cannot be made costs only the reading', () => {
  expect(runWith(`${makeFolder({ file: '' })}/file/cache`)).toEqual({ readsArchive: true, table: TABLE });
});

test('an archive replaced by one of the same size shows its new entries', async () => {
  const folder = makeFolder({ 'a.hak': hak({ 'old.txt': 'old' }) });
  const source = `${folder}/a.hak`;
  fs.utimesSync(source, 1000, 1000);
  expect(textOf(await open({ source }), 'old.txt')).toBe('old');
  writeTree(folder, { 'a.hak': hak({ 'new.txt': 'new' }) });
  expect(textOf(await open({ source }), 'new.txt')).toBe('new');
});
