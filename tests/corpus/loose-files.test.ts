import { describe, expect, test } from 'vitest';
import { readGff } from '../../src-shared/games/nwn/formats/gff.js';
import { readPlt } from '../../src-shared/games/nwn/formats/plt.js';
import { readEditorTga, readGameDds } from '../../src-shared/games/nwn/formats/texture.js';
import { readTwoDa } from '../../src-shared/games/nwn/formats/two-da.js';
import type { RgbaImage } from '../../src-shared/image/image.js';
import { corpusFiles, hasCorpus, readCorpusFile } from '../support/corpus.js';

const readImage = (name: string) => (/dds$/i.test(name) ? readGameDds : readEditorTga)(readCorpusFile(name), name);

/** A quarter, so that a picture that is upside down or mirrored differs. */
function meanOfTopLeft({ width, height, pixels }: RgbaImage, channel: number) {
  let sum = 0;
  for (let y = 0; y < height / 2; y++)
    for (let x = 0; x < width / 2; x++) sum += pixels[(y * width + x) * 4 + channel]!;
  return (sum * 4) / (width * height);
}

describe.skipIf(!hasCorpus)('real files', () => {
  test('the tables have as many rows as they have lines', () => {
    // Counted with Python: the lines that are not blank, less two for each header.
    const counts = corpusFiles('nwn', /\.2da$/i).map((name) => readTwoDa(readCorpusFile(name), name).rowCount);
    expect([counts.length, counts.reduce((sum, count) => sum + count)]).toEqual([62, 62855]);
  });

  test('every blueprint and module.ifo has the kind of its extension, and the fields that its root record counts', () => {
    for (const name of corpusFiles('nwn', /\.(utc|uti|ifo)$/i)) {
      const bytes = Buffer.from(readCorpusFile(name));
      const { kind, root } = readGff(bytes, name);
      expect([kind, root.fields.size], name).toEqual([
        name.slice(-3).toUpperCase(),
        bytes.readUInt32LE(bytes.readUInt32LE(8) + 8),
      ]);
    }
  });

  test('every TGA and DDS decodes, each level at half the size of the last', () => {
    for (const name of corpusFiles('nwn', /\.(tga|dds)$/i)) {
      const image = readImage(name);
      const widths = Array.from({ length: image.levelCount }, (_, level) => image.level(level).width);
      expect(widths, name).toEqual(widths.map((_, level) => Math.max(1, widths[0]! >> level)));
    }
  });

  test('every PLT holds the bytes after its header', () => {
    for (const name of corpusFiles('nwn', /\.plt$/i)) {
      const bytes = Buffer.from(readCorpusFile(name));
      const stored = bytes.subarray(24, 24 + bytes.readUInt32LE(16) * bytes.readUInt32LE(20) * 2);
      expect(stored.equals(readPlt(bytes, name).texels), name).toBe(true);
    }
  });

  // From Pillow, with DDS turned upright and BioWare's header exchanged for the standard one.
  test.each([
    ['tno01_wtcliff01.dds', 512, 512, [72.7, 62.1, 44.1, 255]],
    ['bioRGBA.dds', 64, 64, [63.8, 0, 127.5, 255]],
    ['bones.dds', 1024, 1024, [108.8, 87.3, 74.5, 255]],
    ['dxtRBG.dds', 64, 64, [63.8, 0, 127.5, 255]],
    ['dds_test_rgba_dxt5.dds', 128, 128, [133.7, 124, 99, 255]],
    ['bones_r.dds', 1024, 1024, [211.8, 211.8, 211.8, 255]],
    ['bones_n.dds', 1024, 1024, [126.3, 130.7, 0, 255]],
    ['dds_test_rgba.dds', 128, 128, [134, 124.2, 99.2, 255]],
    ['dds_test_grayscale.dds', 128, 128, [72.3, 72.3, 72.3, 255]],
    ['is_claw_bebil.tga', 32, 32, [50.8, 50.8, 50.8, 255]],
    ['ir_wmage.tga', 32, 32, [33.5, 25.6, 12, 255]],
    ['ic_arach.tga', 32, 32, [59, 51, 36.2, 255]],
    ['is_tenac.tga', 32, 32, [84, 99, 109.9, 255]],
    ['c_spidgiant_b.tga', 64, 64, [97.3, 97.3, 97.3, 255]],
    ['ir_psion.tga', 32, 32, [153.9, 132.3, 80.5, 255]],
    ['qfpp_001_L.tga', 128, 256, [89.7, 93.1, 89.6, 255]],
  ])('%s is %ix%i, with the colours that another decoder finds', (name, width, height, means) => {
    const image = readImage(`nwn/samples/textures/${name}`).level(0);
    expect([image.width, image.height]).toEqual([width, height]);
    expect(means.map((_, channel) => meanOfTopLeft(image, channel))).toEqual(
      means.map((mean) => expect.closeTo(mean, 0.9)),
    );
  });
});
