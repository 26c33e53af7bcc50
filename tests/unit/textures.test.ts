import { describe, expect, test } from 'vitest';
import { view } from '../../src-main/workbench/inspect.js';
import { readPlt } from '../../src-shared/games/nwn/formats/plt.js';
import { readEditorTga, readGameDds, readGameTga } from '../../src-shared/games/nwn/formats/texture.js';
import { ascii, bioWareDds, BLUE, BLUE_BLOCK, palette, pixelsOf, plt, RED, RED_BLOCK } from '../support/art.js';
import { standardDds, tgaHeader, words } from '../support/art.js';
import { withWord } from '../support/installs.js';
import { openFiles } from '../support/workspace.js';

const grey = (shade: number) => [shade, shade, shade, 255];

describe('TGA', () => {
  const decode = (bytes: number[], read = readGameTga) => pixelsOf(read(Uint8Array.from(bytes), 'a.tga').level(0));
  const mapped = [0, 1, 1, 0, 0, 2, 0, 24, 0, 0, 0, 0, 1, 0, 2, 0, 8, 0];

  test.each([
    ['24-bit', [...tgaHeader(2, 1, 2, 24), 0, 0, 255, 255, 0, 0], [BLUE, RED]],
    ['32-bit', [...tgaHeader(2, 1, 2, 32), 0, 0, 255, 255, 1, 2, 3, 4], [[3, 2, 1, 4], RED]],
    ['16-bit', [...tgaHeader(2, 1, 2, 16), 0x00, 0x7c, 0x1f, 0x00], [BLUE, RED]],
    ['grey', [...tgaHeader(3, 1, 2, 8), 10, 20], [grey(20), grey(10)]],
    ['colour-mapped', [...mapped, 255, 0, 0, 0, 0, 255, 1, 0], [BLUE, RED]],
    ['run-length', [...tgaHeader(10, 1, 3, 24), 0x81, 0, 0, 255, 0x00, 255, 0, 0], [BLUE, RED, RED]],
    ['run-length grey', [...tgaHeader(11, 1, 3, 8), 0x00, 10, 0xff, 20], [grey(20), grey(20), grey(10)]],
    ['labelled', [...tgaHeader(3, 1, 2, 8).with(0, 2), 99, 99, 10, 20], [grey(20), grey(10)]],
  ])('a %s file has its bottom row first', (_, bytes, pixels) => {
    expect(decode(bytes)).toEqual(pixels);
  });

  test('the top-origin bit is ignored on a model and honoured in the viewer', () => {
    const bytes = [...tgaHeader(3, 1, 2, 8, 0x20), 10, 20];
    expect(decode(bytes)).toEqual([grey(20), grey(10)]);
    expect(decode(bytes, readEditorTga)).toEqual([grey(10), grey(20)]);
  });

  test.each([
    ['too few pixels', [...tgaHeader(2, 2, 2, 32), ...Array(12).fill(0)]],
    ['a size of zero', tgaHeader(2, 0, 0, 32)],
    ['a huge size and one run', [...tgaHeader(10, 16000, 16000, 32), 0xff, 0, 0, 0, 0]],
    ['an unknown type', tgaHeader(33, 1, 1, 32)],
  ])('a file with %s is refused by name', (_, bytes) => {
    expect(() => decode(bytes)).toThrow(/^a\.tga, byte \d+: /);
  });
});

describe('DDS', () => {
  const decode = (bytes: Uint8Array) => pixelsOf(readGameDds(bytes, 'a.dds').level(0));
  const redBelowBlue = [...RED_BLOCK, ...RED_BLOCK, ...BLUE_BLOCK, ...BLUE_BLOCK];
  /** The first four pixels take the block's four colours in turn. */
  const INDICES = [0b11100100, 0, 0, 0];

  test.each([
    ["BioWare's", bioWareDds(8, 8, 3, redBelowBlue)],
    ['the standard', standardDds(8, 8, 'DXT1', redBelowBlue)],
  ])('under %s header the first row of blocks is the bottom', (_, bytes) => {
    expect(decode(bytes)).toEqual([...Array(32).fill(BLUE), ...Array(32).fill(RED)]);
  });

  test('a block blends its two colours in thirds', () => {
    expect(decode(bioWareDds(4, 1, 3, [0xff, 0xff, 0, 0, ...INDICES]))).toEqual([255, 0, 170, 85].map(grey));
  });

  test("DXT1's hole is transparent under the standard header only", () => {
    const block = [0, 0, 0xff, 0xff, ...INDICES];
    expect(decode(standardDds(4, 1, 'DXT1', block))[3]).toEqual([0, 0, 0, 0]);
    expect(decode(bioWareDds(4, 1, 3, block))[3]).toEqual([0, 0, 0, 255]);
  });

  // From 210 to 70 in sevenths; the pixels take steps 0, 1, 2 and 7.
  const ramp = [210, 70, 0b10001000, 0b00001110, 0, 0, 0, 0];

  test.each([
    ["BioWare's DXT5", bioWareDds(4, 1, 4, [...ramp, ...RED_BLOCK]), 3, [210, 70, 190, 90]],
    ['DXT3', standardDds(4, 1, 'DXT3', [0xf0, 0x21, 0, 0, 0, 0, 0, 0, ...RED_BLOCK]), 3, [0, 255, 17, 34]],
    ['BC4', standardDds(4, 1, 'ATI1', ramp), 0, [210, 70, 190, 90]],
    ['BC5', standardDds(4, 1, 'ATI2', [...Array(8).fill(0), ...ramp]), 1, [210, 70, 190, 90]],
  ])('%s decodes its separate channel', (_, bytes, channel, values) => {
    expect(decode(bytes).map((pixel) => pixel[channel])).toEqual(values);
  });

  test('mipmaps go down to one pixel', () => {
    const image = readGameDds(bioWareDds(8, 4, 3, [...redBelowBlue, ...RED_BLOCK]), 'a.dds');
    expect([image.levelCount, pixelsOf(image.level(1))[0], pixelsOf(image.level(3))]).toEqual([4, BLUE, [RED]]);
  });

  test.each([
    ['too few blocks', bioWareDds(4096, 4096, 3, RED_BLOCK), '4096x4096'],
    ['an unknown compression', standardDds(4, 4, 'ETC2', RED_BLOCK), 'ETC2'],
    ['neither header', bioWareDds(4, 4, 9, RED_BLOCK), 'neither'],
  ])('a file with %s is refused, with the cause', (_, bytes, cause) => {
    expect(() => decode(bytes)).toThrow(new RegExp(`^a\\.dds.*${cause}`));
  });
});

describe('PLT', () => {
  const header = (packing: number, width: number, height: number) => [
    ...ascii('PLT V1  '),
    ...words(1, packing, width, height),
  ];

  test("a texel is the palette's pixel at its shade, in the colour's row from the top; the bottom row is first", async () => {
    const session = await openFiles({
      'a.plt': Uint8Array.of(...header(0, 1, 2), 10, 0, 200, 1),
      'pal_skin01.tga': palette(50),
      'pal_hair01.tga': palette(60),
    });
    const content = view(session, { name: 'a.plt', options: { skin: '3', hair: '175' } });
    // The palette has only 16 rows, so the last stands for colour 175.
    expect(content?.kind === 'image' && pixelsOf(content.levels[0]!)).toEqual([
      [15, 200, 60, 255],
      [3, 10, 50, 255],
    ]);
  });

  test('a packed file is expanded', () => {
    const { texels } = readPlt(Uint8Array.of(...header(1, 4, 1), 0x85, 7, 0x01, 8, 9), 'a.plt');
    expect([...texels]).toEqual([7, 7, 7, 7, 7, 7, 8, 9]);
  });

  test('a false size says what is missing and where', () => {
    const bytes = withWord(plt([0]), 16, 256);
    expect(() => readPlt(bytes, 'a.plt')).toThrow(/^a\.plt, byte 24: the file is truncated.* 2 .*512 bytes/);
  });
});
