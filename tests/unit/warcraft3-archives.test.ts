import path from 'node:path';
import { expect, test } from 'vitest';
import { readBytes } from '../../src-main/workbench/inspect.js';
import { expandPattern } from '../../src-main/workbench/targets.js';
import { explode } from '../../src-shared/bytes/explode.js';
import { FormatError } from '../../src-shared/bytes/format-error.js';
import { importList, words, writeMap, writeMpq, type ArchiveOptions, type Members } from '../support/mpq.js';
import { BLUE, GREEN, pyramid } from '../support/warcraft3-map.js';
import { makeFolder, open } from '../support/workspace.js';

const LONG = Array.from({ length: 400 }, (_, line) => `line ${line}`).join('\n');
/** The worked example in the public description of the format. */
const IMPLODED = Uint8Array.of(0x00, 0x04, 0x82, 0x24, 0x25, 0x8f, 0x80, 0x7f);

async function openBytes(bytes: Uint8Array, name = 'a.w3x') {
  const session = await open({ source: path.join(makeFolder({ [name]: bytes }), name) });
  const read = (member: string) => Buffer.from(readBytes(session, { name: member }));
  return { session, names: expandPattern(session, '*'), read, text: (member: string) => read(member).toString() };
}

const openMap = (members: Members, options?: ArchiveOptions) => openBytes(writeMap(members, options));

test('members are read however they are packed and encrypted', async () => {
  const specs = [undefined, 'none', 'one piece'].flatMap((packing) =>
    [undefined, 'plain', 'adjusted'].map((key) => [`Folder\\${packing} ${key}.txt`, { content: LONG, packing, key }]),
  );
  const { text } = await openMap({ ...Object.fromEntries(specs), empty: '' });
  for (const [name] of specs) expect(text(name as string), name as string).toBe(LONG);
  expect(text('empty')).toBe('');
});

test('PKWARE data unpacks, with plain or coded literals, and says when it is damaged', () => {
  expect(Buffer.from(explode(IMPLODED, 13, 'a')).toString()).toBe('AIAIAIAIAIAIA');
  // A space has the one code of four bits: 1111, after the 0 that starts a literal.
  expect(Buffer.from(explode(Uint8Array.of(1, 4, 0b11011110, 0b11), 2, 'a')).toString()).toBe('  ');
  expect(() => explode(IMPLODED, 14, 'a')).toThrow('a: damaged PKWARE data: 13 of 14 bytes unpacked');
  expect(() => explode(IMPLODED.subarray(0, 4), 13, 'a')).toThrow('damaged PKWARE data');
});

test('a compression that is not supported is refused by name, for that member alone', async () => {
  const content = 'AIAIAIAIAIAIA';
  const { text, session } = await openMap({
    bzip: { content, sector: Uint8Array.of(0x10, 1, 2) },
    sound: { content, sector: Uint8Array.of(0x81, 1, 2) },
    pkware: { content, sector: Uint8Array.of(0x08, ...IMPLODED) },
  });
  expect(() => text('bzip')).toThrow('bzip in a.w3x: it is compressed by bzip2 (0x10), which is not supported');
  expect(() => text('sound')).toThrow('Huffman with stereo ADPCM');
  expect([text('pkware'), session.warnings]).toEqual([content, []]);
});

test('with no listfile, names come from imports, object data, scripts and models', async () => {
  const members = {
    'war3map.imp': importList([13, 'WrongFlag.mdx']),
    'war3map.w3u': Buffer.concat([
      words(2, 3),
      Buffer.from('Units\\Hero.mdl\0'),
      words(3),
      Buffer.from('Icons\\BTNAxe.blp\0'),
    ]),
    'scripts\\war3map.j': { content: 'call AddSpecialEffect("Spells\\\\Kel\'s Fire.mdl",0.,0.)', key: 'plain' },
    'war3mapImported\\WrongFlag.mdx': pyramid(),
    'Units\\Hero.mdx': { content: pyramid('Skins\\Héros.tif'), key: 'adjusted' },
    'Units\\Hero_Portrait.mdx': pyramid(),
    'Skins\\Héros.dds': GREEN,
    'ReplaceableTextures\\CommandButtonsDisabled\\DISBTNAxe.blp': GREEN,
    "Spells\\Kel's Fire.mdx": pyramid(),
  } satisfies Members;
  const { names } = await openMap(members, { listed: false });
  expect(names).toEqual(
    Object.keys(members)
      .map((name) => name.toLowerCase().replaceAll('\\', '/'))
      .toSorted(),
  );
});

test('nameless members are listed by block and kind, their keys are recovered, and they name others', async () => {
  const model = pyramid('Found.blp');
  const { names, read } = await openMap(
    {
      secret1: { content: model, key: 'adjusted' },
      secret2: { content: BLUE, key: 'plain', packing: 'none' },
      secret3: LONG,
      'Found.blp': GREEN,
    },
    { listed: false },
  );
  const unnamed = ['0000.mdx', '0001.blp', '0002.txt'].map((end) => `(unnamed)/a/block-${end}`);
  expect(names).toEqual([...unnamed, 'found.blp']);
  expect(unnamed.map(read)).toEqual([model, BLUE, Buffer.from(LONG)]);
});

test('a member that nothing names is still found by its name, which also decrypts it', async () => {
  const { session, names, text } = await openMap(
    { 'Deep\\Hidden.txt': { content: LONG, key: 'adjusted', packing: 'none' } },
    { listed: false },
  );
  expect(() => text(names[0]!)).toThrow('it is encrypted with its name, which the archive does not give');
  expect(text('deep\\HIDDEN.txt')).toBe(LONG);
  expect(session.resources().copies('deep/hidden.txt')).toMatchObject([{ name: 'deep/hidden.txt', layer: 'a.w3x' }]);
  expect(session.resources().has('deep/other.txt')).toBe(false);
});

test('the neutral language wins, and a full table is walked only once', async () => {
  const { text, session } = await openMap(
    {
      german: { name: 'a.txt', content: 'Hallo', locale: 0x407 },
      'a.txt': 'Hello',
      french: { name: 'a.txt', content: 'Salut', locale: 0x40c },
    },
    { isFull: true, listed: ['a.txt', 'absent.txt'] },
  );
  expect([text('a.txt'), session.resources().has('absent.txt')]).toEqual(['Hello', false]);
});

test('a protected map opens: decoy headers, junk in its header and junk flags', async () => {
  const decoy = (tag: string) => Buffer.concat([Buffer.from(tag), words(32, 1, 0, 1 << 30, 1 << 30, 8, 8)], 512);
  const bytes = writeMpq(
    { 'war3map.j': { content: LONG, extraFlags: 0x1000000 | 0x40, key: 'plain' } },
    { before: Buffer.concat([decoy('HM3W'), decoy('MPQ\x1b'), decoy('MPQ\x1a')]), listed: false },
  );
  bytes.write('hands off!', 1536 + 4);
  bytes.writeUInt32LE(0x7fffffff, 1536 + 28);
  const { names, text } = await openBytes(bytes);
  expect([names, text('war3map.j')]).toEqual([['war3map.j'], LONG]);
});

test('tables that lie before the header are reached by wrapping round', async () => {
  const plain = writeMpq({ 'a.txt': LONG });
  const tablesAt = plain.readUInt32LE(16);
  const bytes = Buffer.concat([Buffer.concat([plain.subarray(tablesAt)], 512), plain.subarray(0, tablesAt)]);
  bytes.writeInt32LE(-512, 512 + 16);
  bytes.writeInt32LE(plain.readUInt32LE(20) - tablesAt - 512, 512 + 20);
  expect((await openBytes(bytes)).text('a.txt')).toBe(LONG);
});

test('what is no archive, or is cut short, says so', async () => {
  await expect(openBytes(Buffer.from(LONG))).rejects.toThrow('a.w3x: it holds no MPQ archive');
  await expect(openBytes(writeMap({ a: LONG }).subarray(0, 700))).rejects.toThrow(
    /a.w3x, byte 512: the file is truncated/,
  );
});

test('a damaged byte anywhere gives a format error at the worst', async () => {
  const sound = writeMpq(
    { 'a.mdx': { content: pyramid('b.blp'), key: 'plain' }, 'b.blp': GREEN },
    { listed: ['a.mdx'] },
  );
  for (let at = 0; at < sound.length; at += at < 32 ? 1 : 29) {
    const failure = await openBytes(Buffer.from(sound).fill(0xfe, at, at + 1))
      .then(({ names, read }) => void names.map(read))
      .catch((error: unknown) => error);
    expect(failure === undefined || failure instanceof FormatError, `byte ${at}: ${String(failure)}`).toBe(true);
  }
});
