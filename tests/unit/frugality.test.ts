import { afterEach, expect, test, vi } from 'vitest';
import { DecodedCache } from '../../src-main/catalog/decoded-cache.js';
import { NodeDisk } from '../../src-main/catalog/node-disk.js';
import type { Layer } from '../../src-shared/games/layer.js';
import { HeadStart } from '../../src-main/hosts/desktop/head-start.js';
import { tidierOf } from '../../src-shared/garbage.js';
import { PackedStrings } from '../../src-main/workbench/packed-strings.js';

afterEach(() => void vi.useRealTimers());

test('packed strings come back as they went in, across chunks', () => {
  const texts = Array.from({ length: 2500 }, (_, index) => (index % 7 === 0 ? '' : `늑대\n${index}`));
  const packed = new PackedStrings();
  for (const text of texts) packed.push(text);
  expect(Array.from({ length: packed.length }, (_, index) => packed.at(index))).toEqual(texts);
  const holding = (word: string, first?: number) => packed.indicesWhere([word], (text) => text.includes(word), first);
  expect([holding('대\n249'), holding('대\n249', 2498), holding('\\n')]).toEqual([
    [249, 2490, 2491, 2493, 2494, 2495, 2496, 2497, 2498],
    [2498],
    [],
  ]);
  expect([packed.at(2500), packed.at(4096)]).toEqual([undefined, undefined]);
});

test('garbage is collected as it piles up, and thoroughly once the work pauses', () => {
  vi.useFakeTimers();
  let held = 30e6;
  const collections: [boolean, number][] = [];
  const noteWork = tidierOf({
    bytesHeld: () => held,
    collect(isThorough) {
      collections.push([isThorough, held]);
      held = 30e6;
    },
  });
  for (let piece = 0; piece < 6; piece++) {
    noteWork();
    vi.advanceTimersByTime(100);
    held += 2e6;
  }
  vi.runAllTimers();
  expect(collections).toEqual([
    [false, 34e6],
    [false, 34e6],
    [true, 34e6],
  ]);
});

test('slow collections take at most a third of the time', () => {
  vi.useFakeTimers();
  let [held, lost] = [0, 0];
  vi.spyOn(performance, 'now').mockImplementation(() => Date.now() + lost);
  const collect = () => void (lost += 100);
  const noteWork = tidierOf({ bytesHeld: () => (held += 1e7), collect });
  for (let piece = 0; piece < 400; piece++) {
    noteWork();
    vi.advanceTimersByTime(10);
  }
  expect(lost).toBe(2000);
});

test('an early opening answers only the first request to open, and only for the same source', async () => {
  const opened = async (...sources: string[]) => {
    let count = 0;
    const start = new HeadStart(async () => ({ value: ++count }));
    start.open({ source: 'a', user: undefined });
    return Promise.all(sources.map((source) => start.call('open', { source, user: undefined })));
  };
  expect(await opened('a', 'a')).toEqual([{ value: 1 }, { value: 2 }]);
  expect(await opened('b', 'a')).toEqual([{ value: 2 }, { value: 3 }]);
});

test('a trim keeps what was used since the last one, and drops the rest down to its floor', () => {
  const cache = new DecodedCache(new NodeDisk());
  const decoded: string[] = [];
  const decoder = {};
  const use = (...files: string[]) => {
    for (const file of files) {
      const stored = { layer: { storage: 'folder' } as Layer, entry: 0, file, size: 1 };
      cache.get(cache.keyOf(stored, file, decoder), stored.size, () => ({
        sizeInMemory: 6e6,
        order: decoded.push(file),
      }));
    }
    cache.trim();
  };
  use('a', 'b', 'c');
  use('a', 'b', 'c');
  use('c');
  use('a', 'c');
  expect(decoded.splice(0)).toEqual(['a', 'b', 'c', 'a']);

  cache.scan(() => use('table', 'once', 'table'));
  use('table', 'once');
  expect(decoded).toEqual(['table', 'once', 'once']);
});
