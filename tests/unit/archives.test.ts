import { deflateSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { readErfTable } from '../../src-shared/games/nwn/formats/erf.js';
import { ascii, words } from '../support/art.js';
import { bytesOf, hak, keyed, openInstall, textOf, withWord } from '../support/installs.js';
import { makeFolder, open } from '../support/workspace.js';

const TEXT = 'squeak '.repeat(20);
const TXT = 10;
const ZLIB = [...deflateSync(TEXT)];
/** The same text from the reference Zstandard library. */
const ZSTD = [...Buffer.from('28b52ffd208c7500003873717565616b2001000251c508', 'hex')];

const zeros = (count: number): number[] => Array(count).fill(0);
const resref = (name: string) => [...ascii(name), ...zeros(16 - name.length)];
const packed = (algorithm: number, size: number, rest: number[]) => [
  ...ascii('XRES'),
  ...words(3, algorithm, size),
  ...rest,
];
const openHak = (bytes: Uint8Array) => open({ source: `${makeFolder({ 'a.hak': bytes })}/a.hak` });

function openExtendedErf(stored: number[]) {
  const header = [...ascii('HAK E1.0'), ...words(0, 0, 1, 160, 160, 204), ...zeros(128)];
  const key = [...resref('a'), ...words(0, TXT), ...zeros(20)];
  return openHak(Uint8Array.from([...header, ...key, ...words(220, stored.length, 1, TEXT.length), ...stored]));
}

function openExtendedBif(stored: number[]) {
  const name = ascii('data\\a.bif\0');
  const header = [...ascii('KEY E1  '), ...words(1, 1, 64, 76 + name.length), ...zeros(40)];
  const key = [...header, ...words(0, 76, name.length), ...name, ...resref('a'), TXT, 0, ...words(0), ...zeros(20)];
  const entry = words(0, 68, stored.length, TXT, 1, TEXT.length);
  const bif = [...ascii('BIFFE1  '), ...words(1, 0, 44), ...zeros(24), ...entry, ...stored];
  return openInstall({ 'data/nwn_base.key': Uint8Array.from(key), 'data/a.bif': Uint8Array.from(bif) });
}

describe.each([
  ['ERF', openExtendedErf],
  ['BIF', openExtendedBif],
])('a compressed %s', (_kind, openWith) => {
  test.each([
    ['plain', packed(0, TEXT.length, ascii(TEXT))],
    ['zlib', packed(1, TEXT.length, [...words(1), ...ZLIB])],
    ['Zstandard', packed(2, TEXT.length, [...words(1, 0), ...ZSTD])],
  ])('a %s entry reads, and is listed at its full size', async (_, stored) => {
    const session = await openWith(stored);
    expect([textOf(session, 'a.txt'), session.catalog.copyOf(0).size]).toEqual([TEXT, 140]);
  });

  test.each([
    ['zlib data cut short', packed(1, TEXT.length, [...words(1), ...ZLIB.slice(0, 8)])],
    ['a wrong zlib checksum', packed(1, TEXT.length, [...words(1), ...ZLIB.slice(0, -4), 1, 2, 3, 4])],
    ['Zstandard data cut short', packed(2, TEXT.length, [...words(1, 0), ...ZSTD.slice(0, 12)])],
    ['more content than it states', packed(1, 10, [...words(1), ...ZLIB])],
    ['a size of four gigabytes', packed(1, 0xffffffff, [...words(1), ...ZLIB])],
    ['a Zstandard window of a gigabyte', packed(2, TEXT.length, [...words(1, 0), ...ZSTD.with(4, 0).with(5, 0xa0)])],
    ['an unknown algorithm', packed(9, TEXT.length, [])],
  ])('an entry with %s fails by name', async (_, stored) => {
    const session = await openWith(stored);
    expect(() => textOf(session, 'a.txt')).toThrow(/^a\.txt in .*a\.(hak|bif)/);
  });
});

describe('an ERF', () => {
  const sound = hak({ 'sixteen_letters_.txt': 'full', 'skipped.65535': '', 'b.txt': 'last' });

  test('a name may fill its field, and an entry of the invalid type is skipped', async () => {
    const session = await openHak(sound);
    expect(session.catalog.size).toBe(2);
    expect([textOf(session, 'sixteen_letters_.txt'), textOf(session, 'b.txt')]).toEqual(['full', 'last']);
  });

  test('only its header and tables are read to list it', () => {
    let furthest = 0;
    const read = (offset: number, length: number) => {
      furthest = Math.max(furthest, offset + length);
      return sound.subarray(offset, offset + length);
    };
    readErfTable({ name: 'a.hak', size: 2 ** 31, read });
    expect(furthest).toBe(160 + 3 * 24 + 3 * 8);
  });

  test.each([
    ['a false count', withWord(sound, 16, 0xffffffff), 'keys'],
    ['a false offset', withWord(sound, 28, 0xffffffff), 'resource records'],
    ['half a header', sound.subarray(0, 80), 'header'],
    ['version 1.1', bytesOf('HAK V1.1'), 'Neverwinter Nights 2'],
    ['another signature', bytesOf('PK\x03\x04 a zip'), 'not a HAK'],
  ])('with %s it is refused, with the cause', async (_, bytes, cause) => {
    await expect(openHak(bytes)).rejects.toThrow(new RegExp(`^a\\.hak.*${cause}`));
  });

  test('when it is cut short, the entries that are whole still read', async () => {
    const session = await openHak(sound.subarray(0, -1));
    expect(textOf(session, 'sixteen_letters_.txt')).toBe('full');
    expect(() => textOf(session, 'b.txt')).toThrow(/^b\.txt in a\.hak.*is truncated/);
  });
});

test.each([8, 12, 16, 20])('a KEY with a false word at byte %i is named, and override still opens', async (at) => {
  const files = keyed({ 'a.txt': 'stock' });
  const key = withWord(bytesOf(files['data/nwn_base.key']!), at, 0xfffffff0);
  const session = await openInstall({ ...files, 'data/nwn_base.key': key }, { 'override/a.txt': 'loose' });
  expect(session.warnings).toMatchObject([
    { code: 'unreadable-layer', layer: 'nwn_base.key', location: { offset: expect.any(Number) } },
  ]);
  expect(textOf(session, 'a.txt')).toBe('loose');
});
