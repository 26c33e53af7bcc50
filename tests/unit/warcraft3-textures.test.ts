import { expect, test } from 'vitest';
import { FormatError } from '../../src-shared/bytes/format-error.js';
import { readTexture, replaceablePath } from '../../src-shared/games/warcraft3/textures.js';
import { decodeJpegComponents } from '../../src-shared/image/jpeg/jpeg.js';
import { colourAt, HEIGHT, PROGRESSIVE_AND_SUBSAMPLED, WIDTH, WITH_RESTARTS } from '../support/jpeg.js';
import { words } from '../support/mpq.js';
import { paletteBlp } from '../support/warcraft3-map.js';

const channelOf = (bytes: Uint8Array, channel: number) =>
  [...readTexture(bytes, 'a.blp').level(0).pixels].filter((_, at) => at % 4 === channel);

test.each([
  [0, [], [255, 255, 255, 255, 255, 255, 255, 255]],
  [1, [0b1000_0101], [255, 0, 255, 0, 0, 0, 0, 255]],
  [4, [0xf0, 0x21, 0x00, 0x8f], [0, 255, 17, 34, 0, 0, 255, 136]],
  [8, [1, 2, 3, 4, 5, 6, 7, 8], [1, 2, 3, 4, 5, 6, 7, 8]],
])('with %i alpha bits, alpha comes from the plane and never from the palette', (bits, plane, alpha) => {
  const blp = paletteBlp(
    [
      [10, 20, 30, 77],
      [40, 50, 60, 0],
    ],
    [0, 1, 0, 1, 1, 1, 0, 0],
    bits,
    plane,
  );
  expect(channelOf(blp, 3)).toEqual(alpha);
  expect(channelOf(blp, 0)).toEqual([30, 60, 30, 60, 60, 60, 30, 30]);
});

test('a TGA comes top row first, whichever way it is stored', () => {
  const tga = (origin: number) =>
    Uint8Array.of(0, 0, 2, ...Array<number>(9).fill(0), 1, 0, 2, 0, 24, origin, 0, 0, 1, 0, 0, 2);
  expect([channelOf(tga(0x20), 0), channelOf(tga(0), 0)]).toEqual([
    [1, 2],
    [2, 1],
  ]);
});

test('what is no image, or is cut short, says so', () => {
  expect(() => readTexture(Buffer.from('some text'), 'a.blp')).toThrow('a.blp: it is not a BLP, DDS or TGA image');
  expect(() => readTexture(paletteBlp([]).subarray(0, -3), 'a.blp')).toThrow(
    'a.blp, byte 1180: the file is truncated or corrupt: it ends after 5 of the 8 bytes of the field "4x2 pixels"',
  );
});

test('replaceable ids name the images of players and trees', () => {
  expect([replaceablePath(2, 3), replaceablePath(35, 3), replaceablePath(0, 3)]).toEqual([
    'replaceabletextures/teamglow/teamglow03.blp',
    'replaceabletextures/mushroom/mushroomtree.blp',
    undefined,
  ]);
});

test.each([
  ['with restart markers', WITH_RESTARTS],
  ['that is progressive and subsampled', PROGRESSIVE_AND_SUBSAMPLED],
])('a JPEG %s gives back the picture that it was made from', (_, jpeg) => {
  const { width, height, pixels } = decodeJpegComponents(jpeg, 'a.jpg');
  expect([width, height]).toEqual([WIDTH, HEIGHT]);
  const errors = [...pixels].map(
    (value, at) => value - colourAt((at >> 2) % WIDTH, Math.floor((at >> 2) / WIDTH))[at % 4]!,
  );
  // What libjpeg-turbo's own decoder loses.
  expect(Math.max(...errors.map(Math.abs))).toBeLessThanOrEqual(6);
});

test("a BLP's JPEG is its shared header and then the level, with blue first", () => {
  const table = (first: number) => Buffer.concat([words(first)], 64);
  const sizes = [table(160 + 100), table(WITH_RESTARTS.length - 100), words(100)];
  const blp = Buffer.concat([Buffer.from('BLP1'), words(0, 9, WIDTH, HEIGHT, 5, 1), ...sizes, WITH_RESTARTS]);
  expect(readTexture(blp, 'a.blp')).toMatchObject({ format: 'BLP1, JPEG', levelCount: 1 });
  expect(Math.abs(channelOf(blp, 0)[0]! - 200) + Math.abs(channelOf(blp, 2)[0]! - 40)).toBeLessThan(5);
});

test('a damaged JPEG gives a format error at the worst', () => {
  expect(() => decodeJpegComponents(WITH_RESTARTS.subarray(0, -40), 'a.blp')).toThrow('a.blp: its JPEG cannot be read');
  const failures = [...PROGRESSIVE_AND_SUBSAMPLED.keys()].flatMap((at) => {
    try {
      decodeJpegComponents(Buffer.from(PROGRESSIVE_AND_SUBSAMPLED).fill(0x7f, at, at + 1), 'a.blp');
      return [];
    } catch (error) {
      return [error];
    }
  });
  expect(failures.length).toBeGreaterThan(0);
  expect(failures.filter((error) => !(error instanceof FormatError))).toEqual([]);
});
