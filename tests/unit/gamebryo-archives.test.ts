import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { readBytes, view } from '../../src-main/workbench/inspect.js';
import { FormatError } from '../../src-shared/bytes/format-error.js';
import { inflateLz4 } from '../../src-shared/bytes/lz4.js';
import { formatDiagnostics } from '../../src-shared/diagnostics/diagnostic.js';
import { readArchiveTable, readMember } from '../../src-shared/games/gamebryo/formats/archives/archive.js';
import { memberOf } from '../../src-shared/games/gamebryo/formats/archives/table.js';
import { pixelsOf, RED, RED_BLOCK } from '../support/art.js';
import { ba2, bsa, morrowindBsa } from '../support/bethesda.js';
import { makeFolder, open, openFiles } from '../support/workspace.js';

const MEMBERS = { 'Meshes\\A.txt': 'first'.repeat(9), '.\\b.txt': 'second', 'x/y\\empty.txt': '' };
const ARCHIVES = {
  Morrowind: morrowindBsa(MEMBERS),
  '103, which does not mean its flag for embedded names': bsa(MEMBERS, { version: 103, flags: 0x707 }),
  '104 with embedded names and one file packed': bsa(MEMBERS, { version: 104, flags: 0x103, inverted: ['.\\b.txt'] }),
  '105 with one file not packed': bsa(MEMBERS, { flags: 0x107, inverted: ['.\\b.txt'] }),
  BA2: ba2(MEMBERS),
};
const openArchive = (bytes: Uint8Array) => open({ source: path.join(makeFolder({ 'a.bsa': bytes }), 'a.bsa') });

describe.each(Object.entries(ARCHIVES))('an archive of the kind %s', (_, archive) => {
  test('gives its files under plain names, with their unpacked sizes', async () => {
    const session = await openArchive(archive);
    const names = session.resources().list('', 'txt');
    expect(names).toEqual(['b.txt', 'meshes/a.txt', 'x/y/empty.txt']);
    expect(names.map((name) => session.resources().copies(name)[0]!.size)).toEqual([6, 45, 0]);
    const texts = names.map((name) => Buffer.from(readBytes(session, { name })).toString());
    expect(texts).toEqual(['second', 'first'.repeat(9), '']);
  });

  test('fails only with a FormatError, whichever byte is wrong and wherever it is cut', () => {
    const changed = [0, 0x7f, 0xff].flatMap((value) => Array.from(archive, (_byte, at) => archive.with(at, value)));
    const errors = [...changed, ...Array.from(archive, (_byte, at) => archive.subarray(0, at))].flatMap((bytes) => {
      const file = { name: 'a', size: bytes.length, read: (at: number, size: number) => bytes.subarray(at, at + size) };
      try {
        const table = readArchiveTable(file);
        for (let entry = 0; entry < table.count; entry++) readMember(file, memberOf(table, entry));
        return [];
      } catch (error) {
        return [error];
      }
    });
    expect(errors.length).toBeGreaterThan(archive.length / 2);
    expect(errors.filter((error) => !(error instanceof FormatError))).toEqual([]);
  });
});

test('a texture in a BA2 becomes a DDS file', async () => {
  const session = await openArchive(
    ba2({ 'textures\\a.dds': Uint8Array.from(RED_BLOCK) }, { texture: { side: 4, format: 71 } }),
  );
  const content = view(session, { name: 'textures/a.dds' });
  expect(content?.kind === 'image' && [content.format, pixelsOf(content.levels[0]!)[0]]).toEqual(['DDS, DXT1', RED]);
  expect(session.resources().copies('textures/a.dds')[0]!.size).toBe(128 + 8);
});

test('a BA2 whose records are read in several pieces keeps each with its name', async () => {
  const count = 8000;
  const one = ba2({ a: 'x' });
  const records = Array.from({ length: count }, (_, at) => Buffer.from(one.subarray(24, 60)).fill(at % 251, 28, 29));
  const header = Buffer.from(one.subarray(0, 24)).fill(0, 16);
  header.writeUInt32LE(count, 12);
  const { catalog } = await openArchive(Buffer.concat([header, ...records]));
  expect(records.map((_, id) => catalog.copyOf(id).size)).toEqual(records.map((_, at) => at % 251));
});

test('BA2 versions 1, 7 and 8 open, and an unknown one is reported without blocking the install', async () => {
  const archives = [1, 7, 8, 9].map((version) => [
    `Data/Fallout4 - ${version}.ba2`,
    ba2({ [`${version}.txt`]: '' }, { version }),
  ]);
  const session = await openFiles({ 'Fallout4.exe': '', ...Object.fromEntries(archives) });
  expect(session.resources().list('', 'txt')).toEqual(['1.txt', '7.txt', '8.txt']);
  expect(formatDiagnostics(session.warnings)).toEqual([
    'Fallout4 - 9.ba2, byte 4: BA2 version 9 is not supported, only 1, 7 and 8. It was left out',
  ]);
});

test('an archive that is the source must open', async () => {
  await expect(openArchive(Buffer.from('no archive'))).rejects.toThrow('a.bsa: it is neither a BSA nor a BA2 archive');
});

describe('LZ4 frames from the reference encoder', () => {
  const text = 'a quick brown fox jumps over the lazy dog. '.repeat(1600);
  // Two linked blocks, with every checksum and the content's size.
  const frame = Buffer.from(
    `04224d185c40c00c0100000000009236010000ff1c${Buffer.from(text.slice(0, 43)).toString('hex')}2b00${'ff'.repeat(256)}` +
      `bd502061207175d99dc8a3160000000ffc${'ff'.repeat(13)}b450646f672e20810868ac000000000559465f`,
    'hex',
  );

  test('unpack', () => {
    expect(Buffer.from(inflateLz4(frame, text.length, 'a')).toString()).toBe(text);
    const stored = Buffer.from('04224d186440a70600008073746f7265640000000077fd42e5', 'hex');
    expect(Buffer.from(inflateLz4(stored, 6, 'a')).toString()).toBe('stored');
  });

  test('are refused when damaged, or when the stated size is false', () => {
    expect(() => inflateLz4(frame.with(30, 0), text.length, 'a')).toThrow('a: damaged LZ4 data: its checksum is wrong');
    expect(() => inflateLz4(frame, 100, 'a')).toThrow('it holds more than the stated 100 bytes');
    expect(() => inflateLz4(frame, text.length + 1, 'a')).toThrow('68800 of 68801 bytes unpacked');
    expect(() => inflateLz4(frame, 400_000_000, 'a')).toThrow('bytes cannot hold 400000000');
  });
});
