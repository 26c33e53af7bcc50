import { createHash } from 'node:crypto';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { readBytes } from '../../src-main/workbench/inspect.js';
import { hashedBsaName } from '../../src-shared/games/gamebryo/formats/archives/bsa.js';
import { hashesAsText } from '../../src-shared/games/gamebryo/formats/archives/table.js';
import { readDds } from '../../src-shared/image/dds.js';
import { findingsOf } from '../support/checking.js';
import { corpusPath, hasCorpus, readCorpusFile } from '../support/corpus.js';
import { makeFolder, open, openFiles } from '../support/workspace.js';

interface Entry {
  name: string;
  size: number;
  sha256: string;
  width?: number;
  height?: number;
  mips?: number;
}

const sha256 = (bytes: Uint8Array) => createHash('sha256').update(bytes).digest('hex');
const plain = (name: string) =>
  name
    .toLowerCase()
    .replaceAll('\\', '/')
    .replace(/^\.?\//, '');

describe.skipIf(!hasCorpus)('real BSA and BA2 archives', () => {
  const listed: Record<string, { entries: Entry[] }> = hasCorpus
    ? JSON.parse(Buffer.from(readCorpusFile('nif/archives.json')).toString())
    : {};

  test('give every entry as archives.json has it', async () => {
    expect(Object.keys(listed)).toHaveLength(20);
    for (const [file, { entries }] of Object.entries(listed)) {
      const session = await open({ source: corpusPath('nif', file) });
      expect([file, session.catalog.size, session.warnings]).toEqual([file, entries.length, []]);
      for (const [id, entry] of entries.entries()) {
        const name = plain(entry.name) || session.catalog.nameOf(id);
        const bytes = readBytes(session, { name });
        const headerSizes = entry.width ? [128, 148] : [0];
        expect(headerSizes, name).toContain(bytes.length - entry.size);
        expect(session.resources().copies(name)[0]!.size, name).toBe(bytes.length);
        expect(sha256(bytes.subarray(bytes.length - entry.size)), name).toBe(entry.sha256);
      }
    }
  });

  test('hold textures that open at their size, the BC7 one with the pixels that Pillow finds', async () => {
    const digests = [];
    for (const [file, { entries }] of Object.entries(listed)) {
      for (const { name, width, height, mips } of entries.filter((entry) => entry.width)) {
        const image = readDds(readBytes(await open({ source: corpusPath('nif', file) }), { name }), name);
        const level = image.level(0);
        expect([level.width, level.height, image.levelCount]).toEqual([width, height, mips]);
        if (image.format === 'DDS, BC7') digests.push(sha256(level.pixels).slice(0, 16));
      }
    }
    expect(digests).toEqual(['6f099294432cb211']);
  });

  test('a BA2 whose names are taken away still answers to them', async () => {
    const file = 'fallout4/Data/gnrl_v1.ba2';
    const folder = makeFolder({ 'a.ba2': readCorpusFile(`nif/${file}`).fill(0, 16, 24) });
    const session = await open({ source: path.join(folder, 'a.ba2') });
    expect(session.catalog.nameOf(0)).toMatch(/^unnamed\/[\da-f]{16}\.png$/);
    for (const { name, sha256: expected } of listed[file]!.entries)
      expect(sha256(readBytes(session, { name }))).toBe(expected);
  });

  test("our hash of each name is the one that a BSA's packer stored", () => {
    const file = 'oblivion/Data/lNewGems.bsa';
    const table = Buffer.from(readCorpusFile(`nif/${file}`).subarray(0, 20_000));
    const stored = new Set<string>();
    for (let at = 0; at + 8 <= table.length; at++)
      stored.add(hashesAsText([table.readUInt32LE(at), table.readUInt32LE(at + 4)]));
    const hashes = listed[file]!.entries.flatMap(({ name }) => hashedBsaName(plain(name)).match(/[\da-f]{16}/g)!);
    expect(hashes).toHaveLength(212);
    expect(hashes.filter((hash) => !stored.has(hash))).toEqual([]);
  });
});

test.skipIf(!hasCorpus)('a real mesh without its material is reported, and so is its absolute path', async () => {
  const mesh = readCorpusFile('nif/fallout4/Data/meshes/Architecture/DiamondCity/DExt/DExBrickColumn01.nif');
  const findings = await findingsOf(await openFiles({ 'Fallout4.exe': '', 'Data/meshes/a.nif': mesh }));
  expect(findings.map(({ rule, resource }) => `${rule} ${resource}`)).toEqual(
    expect.arrayContaining([
      'missing-material materials/architecture/buildings/brickred01.bgsm',
      'absolute-path meshes/a.nif',
    ]),
  );
});
