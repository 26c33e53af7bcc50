import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { readBmp } from '../../src-shared/image/bmp.js';
import { ddsHeader } from '../../src-shared/image/dds-header.js';
import { readDds } from '../../src-shared/image/dds.js';
import { bmp, pixelsOf } from '../support/art.js';

const digest = (bytes: Uint8Array) => createHash('sha256').update(bytes).digest('hex').slice(0, 16);
/** 16,384 blocks, which is enough to meet every mode with every partition. */
const noise = () =>
  createHash('shake128', { outputLength: 512 * 512 })
    .update('blocks')
    .digest();

function decode(dxgiFormat: number, data: ArrayLike<number>, side = 512) {
  const header = ddsHeader({ width: side, height: side, levelCount: 1, dxgiFormat, isCube: false });
  return readDds(Buffer.concat([header, Uint8Array.from(data)]), 'a.dds').level(0);
}

test('BC7 gives the pixels that Pillow 12.3 does, in all eight modes', () => {
  const blocks = noise().map((byte, at) => (at % 16 === 0 ? (byte | 1) << (((at + 148) >> 4) % 8) : byte));
  expect(digest(decode(98, blocks).pixels)).toBe('f181e4b5b79653be');
});

test('signed BC5 gives the red and green that Pillow 12.3 does', () => {
  expect(digest(decode(84, noise()).pixels)).toBe('60c057f4c1579c56');
});

// Both were within 1 of Pillow 12.3, which rounds down. For the signed kind that holds only with the sign of an
// endpoint that is stored as a difference dropped, as Pillow does and Direct3D does not.
test.each([
  [95, '823a7bba449765ab'],
  [96, '938de4bda55f3f7c'],
])('BC6H, as DXGI format %i, keeps its pixels', (format, expected) => {
  expect(digest(decode(format, noise()).pixels)).toBe(expected);
});

test.each([
  [28, [1, 2, 3, 4], [1, 2, 3, 4]],
  [87, [1, 2, 3, 4], [3, 2, 1, 4]],
  [88, [1, 2, 3, 4], [3, 2, 1, 255]],
  [61, [9], [9, 9, 9, 255]],
  [49, [9, 8], [9, 8, 0, 255]],
  [85, [0xe0, 0x07], [0, 255, 0, 255]],
  [24, [0xff, 0x03, 0, 0xc0], [255, 0, 0, 255]],
  // The halves 0.25, 2, -1 and 1.
  [10, [0, 0x34, 0, 0x40, 0, 0xbc, 0, 0x3c], [64, 255, 0, 255]],
  [81, [0, 0, 0, 0, 0, 0, 0, 0], [128, 128, 128, 255]],
  [98, Array(16).fill(0), [0, 0, 0, 0]],
])('DXGI format %i', (format, data, pixel) => {
  expect(pixelsOf(decode(format, data, 1))).toEqual([pixel]);
});

const reds = (bytes: Uint8Array) => pixelsOf(readBmp(bytes, 'a.bmp').level(0)).map(([red]) => red);

test('a bitmap comes with its top row first, whichever way it is stored', () => {
  const rows = [0, 0, 1, 0, 0, 0, 2, 0];
  expect([reds(bmp(1, 2, 24, 0, [], rows)), reds(bmp(1, -2, 24, 0, [], rows))]).toEqual([
    [2, 1],
    [1, 2],
  ]);
  expect(reds(bmp(5, 1, 8, 1, [0x10000, 0x20000], [2, 1, 0, 3, 0, 1, 0, 0, 0, 1]))).toEqual([2, 2, 1, 2, 1]);
});

test("a palette bitmap of ImageMagick's gives the pixels that Pillow does", () => {
  const file =
    'Qk2KAAAAAAAAAHYAAAAoAAAABwAAAAUAAAABAAQAAAAAABQAAAAAAAAAAAAAABAAAAAQAAAALjQyADhLVgBfXmgAMjpTADA5rgAwOdgAR1OSAFFP2gBSjGYAi3S0ALvF1AAAAAAAAAAAAAAAAAAAAAAAAAAAACqmMBAmVEKAKVdXgBJFd6AANGEg';
  expect(digest(readBmp(Buffer.from(file, 'base64'), 'a.bmp').level(0).pixels)).toBe('5b57333d2b3ff615');
});

test('a bitmap that claims more pixels than it can hold is refused', () => {
  expect(() => readBmp(bmp(16000, 16000, 8, 1, [0], [0, 1]), 'a.bmp')).toThrow('too few runs for 16000x16000 pixels');
  expect(() => readBmp(bmp(9, 9, 24, 0, [], [0]), 'a.bmp')).toThrow(
    'a.bmp, byte 54: the file is truncated or corrupt: it ends after 1 of the 252 bytes of the field "9x9 pixels"',
  );
});
