import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { cachedNameTable } from '../../src-main/catalog/cached-name-table.js';
import { Catalog } from '../../src-main/catalog/catalog.js';
import { NameTable } from '../../src-main/catalog/name-table.js';
import { TableCache } from '../../src-main/catalog/table-cache.js';
import type { Layer } from '../../src-shared/games/layer.js';
import { makeFolder, openFiles } from '../support/workspace.js';

function layerOf(names: string[], position: number): Layer {
  return {
    label: String(position),
    kind: 'folder',
    path: String(position),
    storage: 'archive',
    names: Buffer.from(names.map((name) => `${name}\n`).join('')),
    count: names.length,
    warnings: [],
    locate: () => ({ file: '', size: 0 }),
    read: () => new Uint8Array(),
  };
}

/** Few letters, so that names repeat and share their starts. */
const text = (maxLength: number) =>
  fc.string({ unit: fc.constantFrom(...'ab./é0'.split('')), minLength: 1, maxLength });
const layers = fc.array(fc.array(text(7), { maxLength: 600, size: 'max' }), { maxLength: 4 });
const byBytes = (a: string, b: string) => Buffer.compare(Buffer.from(a), Buffer.from(b));

test('copies, order, search and types agree with plain strings', async () => {
  await fc.assert(
    fc.property(layers, text(3), text(2), fc.boolean(), (lists, word, other, isRestored) => {
      const made = lists.map(layerOf);
      const words = isRestored ? new NameTable(made).toWords() : undefined;
      const catalog = new Catalog(made, undefined, () => new NameTable(made, words));
      const all = lists.flat();
      const winners = [...new Set(all)].toSorted(byBytes);
      const found = (search: string) => Array.from(catalog.search.find({ text: search }), (id) => catalog.nameOf(id));

      expect(catalog.winnerCount).toBe(winners.length);
      expect(catalog.idsOf(word)).toEqual(all.flatMap((name, id) => (name === word ? id : [])));
      expect(found('')).toEqual(winners);
      expect(found(`${word} ${other}`)).toEqual(winners.filter((name) => name.includes(word) && name.includes(other)));
      expect(catalog.search.list('a', 'b')).toEqual(winners.filter((name) => /^a.*\.b$/.test(name)));
      expect([...catalog.duplicates.values()].flat()).toHaveLength(
        all.length - lists.reduce((sum, list) => sum + new Set(list).size, 0),
      );
    }),
    { numRuns: 40 },
  );
});

test("a catalog shares the last one's search only while the names are the same", () => {
  const first = new Catalog([['a.x'], ['b.x', 'a.x']].map(layerOf));
  const after = (...lists: string[][]) => new Catalog(lists.map(layerOf), first);

  expect(after(['a.x'], ['b.x', 'a.x']).search).toBe(first.search);
  expect(after(['a.x', 'b.x'], ['a.x']).copyOf(1).layer).toBe('0');
  expect(after(['c.x'], ['b.x', 'a.x']).idsOf('a.x')).toEqual([2]);
});

test('a large table comes from the cache until a name changes', () => {
  const folder = makeFolder();
  const bulk = Array.from({ length: 30_000 }, (_, number) => `${number}.mdl`);
  const runWith = (top: string) => {
    const tables = new TableCache(folder);
    const remember = vi.spyOn(tables, 'remember');
    const table = cachedNameTable([[top], bulk].map(layerOf), tables, 'game');
    tables.flush();
    return [remember.mock.calls.length, table.idsOf('7.mdl'), table.winnerCount];
  };
  expect(runWith('7.mdl')).toEqual([1, [0, 8], 30_000]);
  expect(runWith('7.mdl')).toEqual([0, [0, 8], 30_000]);
  expect(runWith('x.mdl')).toEqual([1, [8], 30_001]);
});

test('a name longer than any buffer, and more types than a byte counts, are found', () => {
  const names = [
    'é'.repeat(200),
    'a'.repeat(255),
    'a'.repeat(256),
    ...Array.from({ length: 300 }, (_, at) => `a.t${at}`),
  ];
  const catalog = new Catalog([layerOf(names, 0)]);
  const { search } = catalog;

  expect(names.map((name) => catalog.idsOf(name)[0])).toEqual([...names.keys()]);
  expect([...search.ofType(search.find({}), 't299')]).toEqual([302]);
});

test('a pass over many names still reads them, and keeps no record that grows with them', async () => {
  const resources = (await openFiles({ 'a.txt': 'x' })).resources();
  resources.isInPassing = true;
  for (let at = 0; at < 5000; at++) {
    expect(resources.has(`${at}.txt`)).toBe(false);
    expect(resources.read('a.txt', (bytes) => bytes[0])).toBe(120);
  }
  expect(resources.requests.size).toBeLessThan(1000);
});
