import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readTexture } from '../../src-shared/games/warcraft3/textures.js';
import type { RgbaImage } from '../../src-shared/image/image.js';
import { corpusFiles, corpusPath, hasCorpus, readCorpusFile } from '../support/corpus.js';

const open = (name: string) => readTexture(readCorpusFile(`warcraft3/${name}`), name);

function meanOf({ pixels }: RgbaImage, channel: number) {
  let sum = 0;
  for (let at = channel; at < pixels.length; at += 4) sum += pixels[at]!;
  return sum / (pixels.length / 4);
}

describe.skipIf(!hasCorpus)('Warcraft III textures', () => {
  test('every BLP1 has the size and mean colour that two other readers give', () => {
    const expected: Record<string, { width: number; height: number; meanRGBA: number[] }> = JSON.parse(
      fs.readFileSync(corpusPath('warcraft3/expected-textures.json'), 'utf8'),
    );
    expect(Object.keys(expected)).toHaveLength(64);
    for (const [name, { width, height, meanRGBA }] of Object.entries(expected)) {
      const image = open(name).level(0);
      expect([image.width, image.height], name).toEqual([width, height]);
      const errors = meanRGBA.map((mean, channel) => Math.abs(meanOf(image, channel) - mean));
      expect(Math.max(...errors), name).toBeLessThan(1);
    }
  });

  test.each(['colorJpg75Mip8Blp1', 'colorDxtMip8Blp2'])('%s is the same picture as its palette form', (name) => {
    const palette = open('textures/colorPalettedMip8Blp1.blp').level(0).pixels;
    const { pixels } = open(`textures/${name}.blp`).level(0);
    expect(pixels).toHaveLength(palette.length);
    expect(pixels.reduce((sum, value, at) => sum + Math.abs(value - palette[at]!), 0) / pixels.length).toBeLessThan(4);
  });

  test('the smallest level of every image decodes', () => {
    for (const name of corpusFiles('warcraft3', /\.(blp|dds|tga)$/i)) {
      const image = readTexture(readCorpusFile(name), name);
      const { width, height, pixels } = image.level(image.levelCount - 1);
      expect(pixels, name).toHaveLength(width * height * 4);
    }
  });
});
