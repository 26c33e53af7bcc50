import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { readBytes } from '../../src-main/workbench/inspect.js';
import type { Session } from '../../src-main/workbench/session.js';
import { namesIn } from '../../src-shared/games/layer.js';
import { ba2, bsa, morrowindBsa } from '../support/bethesda.js';
import { cascInstall } from '../support/casc.js';
import { archive } from '../support/lithtech.js';
import { writeMap, writeMpq } from '../support/mpq.js';
import { makeFolder, open } from '../support/workspace.js';

/** Hexadecimal digits that deflate cannot shrink much. */
function createContent(seed: number) {
  return Array.from({ length: 300 }, (_, index) => Math.sin(seed * 1000 + index).toString(16)).join('');
}

const MEMBERS = Object.fromEntries([0, 1, 2].map((index) => [`data\\file${index}.txt`, createContent(index)]));

function openArchive(name: string, bytes: Uint8Array) {
  return open({ source: path.join(makeFolder({ [name]: bytes }), name) });
}

function listTruncations({ warnings }: Session) {
  return warnings.filter(({ code }) => code === 'truncated-layer');
}

function listLostNames({ catalog }: Session) {
  return catalog.layers.flatMap((layer) => namesIn(layer).filter((_, entry) => layer.locate(entry).unavailable));
}

/** Moves the two tables before the members, as some map tools write them. */
function moveTablesFirst(mpq: Buffer) {
  const [slotsOffset, blocksOffset] = [mpq.readUInt32LE(16), mpq.readUInt32LE(20)];
  const tables = mpq.subarray(slotsOffset);
  const moved = Buffer.concat([mpq.subarray(0, 32), tables, mpq.subarray(32 + tables.length, slotsOffset)]);
  moved.writeUInt32LE(moved.length, 8);
  moved.writeUInt32LE(32, 16);
  moved.writeUInt32LE(32 + blocksOffset - slotsOffset, 20);
  return moved;
}

// The first member makes room for the tables.
const TABLES_FIRST_MPQ = moveTablesFirst(
  writeMpq({ padding: { content: new Uint8Array(256), packing: 'none' }, ...MEMBERS }),
);

describe.each([
  ['a.bsa', bsa(MEMBERS, { version: 104, flags: 3 })],
  ['morrowind.bsa', morrowindBsa(MEMBERS)],
  ['a.ba2', ba2(MEMBERS)],
  ['a.Arch00', archive(MEMBERS, 'none')],
  ['a.mpq', TABLES_FIRST_MPQ],
])('%s', (name, bytes) => {
  test('has no lost entry when it is complete', async () => {
    const session = await openArchive(name, bytes);
    expect([listTruncations(session), listLostNames(session)]).toEqual([[], []]);
  });

  test('cut to half its length, warns on opening and marks the lost entries', async () => {
    const session = await openArchive(name, bytes.subarray(0, bytes.length >> 1));
    // The MPQ also loses its listfile.
    const lostEntryCount = name === 'a.mpq' ? 3 : 2;
    expect(listTruncations(session)).toMatchObject([{ severity: 'warning', layer: name, data: { lostEntryCount } }]);
    expect(listLostNames(session)).toHaveLength(lostEntryCount);
    const layer = session.catalog.layers[0]!;
    const contents = namesIn(layer).map((resource, entry) => {
      if (!layer.locate(entry).unavailable) return Buffer.from(layer.read(entry, resource)).toString();
      expect(() => layer.read(entry, resource)).toThrow(`${name} is truncated`);
      return undefined;
    });
    expect(contents).toContain(createContent(0));
  });
});

test('a map that has lost its tables is refused as truncated', async () => {
  const bytes = writeMap(MEMBERS);
  await expect(openArchive('a.w3x', bytes.subarray(0, bytes.length >> 1))).rejects.toMatchObject({
    diagnostic: { code: 'truncated-file', resource: 'a.w3x' },
  });
});

test('a map that has lost the last rows of its block table counts their entries as lost', async () => {
  const session = await openArchive('a.w3x', writeMap(MEMBERS).subarray(0, -32));
  expect(listTruncations(session)).toMatchObject([{ data: { lostEntryCount: 2, entryCount: 4 } }]);
});

test('a map whose header overstates its size is not truncated', async () => {
  const bytes = writeMap(MEMBERS);
  bytes.writeUInt32LE(0x7fff_ffff, 512 + 8);
  expect((await openArchive('a.w3x', bytes)).warnings).toEqual([]);
});

describe('a truncated CASC data file', () => {
  // The builder alternates between two data files: data.000 gets a.txt and then b.txt.
  const files = cascInstall({ 'war3.w3mod:': { 'a.txt': 'a' }, 'b.txt': createContent(1) });
  const openTruncated = (installation: typeof files) => {
    const bytes = installation['Data/data/data.000']!;
    return open({ source: makeFolder({ ...installation, 'Data/data/data.000': bytes.slice(0, -10) }) });
  };

  test('is named, and its lost entries are marked', async () => {
    const session = await openTruncated(files);
    expect(listTruncations(session)).toMatchObject([{ resource: 'data.000', data: { lostEntryCount: 1 } }]);
    expect(listLostNames(session)).toEqual(['b.txt']);
    expect(Buffer.from(readBytes(session, { name: 'a.txt' })).toString()).toBe('a');
  });

  test('is reported when it has lost the only directory', async () => {
    const { warnings } = await openTruncated(cascInstall({ 'war3.w3mod:': { 'a.txt': 'a', 'b.txt': 'b' } }));
    expect(warnings).toMatchObject([{ code: 'truncated-file', resource: expect.stringContaining('data.000') }]);
  });
});
