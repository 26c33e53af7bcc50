import { expect, test } from 'vitest';
import { decodeText } from '../../src-shared/bytes/code-pages.js';
import { FormatError } from '../../src-shared/bytes/format-error.js';
import { readJoints } from '../../src-shared/games/knight-online/formats/joints.js';
import { readProgressiveMesh, refine } from '../../src-shared/games/knight-online/formats/meshes.js';
import { readTable } from '../../src-shared/games/knight-online/formats/table.js';
import { readTexture } from '../../src-shared/games/knight-online/formats/texture.js';
import { readZone } from '../../src-shared/games/knight-online/formats/zone.js';
import { candidatesFor } from '../../src-shared/games/knight-online/paths.js';
import { READERS } from '../../src-shared/games/knight-online/view.js';
import { extensionOf } from '../../src-shared/names.js';
import { clientFiles, SKELETON } from '../support/knight-online-client.js';
import { bladeFile, jointFile, KOREAN, tableFile, textureFile, zoneFile } from '../support/knight-online.js';

test('code page 949 has the syllables that EUC-KR lacks', () => {
  // The first and last of both kinds of row, by Python's codec.
  const bytes = Uint8Array.of(0x81, 0x41, 0x41, 0xa0, 0xfe, 0xb0, 0xa1, 0xa1, 0x41, 0xc6, 0x52);
  expect(decodeText(bytes, 949)).toBe('갂A좤가좥힣');
});

test('Korean text in a table is readable', () => {
  expect(readTable(tableFile([[7, KOREAN.bytes, -2]]), 'a.tbl').rows).toEqual([[7, KOREAN.text, -2]]);
});

test('a table with another cipher, and an encrypted texture, are refused for that reason', () => {
  const other = tableFile([[1, 'a']]).map((byte) => byte ^ 0x5a);
  expect(() => readTable(other, 'a.tbl')).toThrow("a.tbl: the table's encryption is not supported");
  expect(() => readTexture(textureFile(21, [1, 2, 3, 4], 7), 'a.dxt')).toThrow('a.dxt: it is an encrypted texture');
});

const RED_BLOCK = [0, 0xf8, 0, 0, 0, 0, 0, 0];
test.each<[string | number, number[], number[]]>([
  ['DXT1', RED_BLOCK, [255, 0, 0, 255]],
  ['DXT1', [0, 0, 0, 0xf8, 255, 255, 255, 255], [0, 0, 0, 0]],
  ['DXT2', [...Array<number>(8).fill(0x33), ...RED_BLOCK], [255, 0, 0, 51]],
  ['DXT3', [...Array<number>(8).fill(0x88), ...RED_BLOCK], [255, 0, 0, 136]],
  ['DXT4', [90, 0, 0, 0, 0, 0, 0, 0, ...RED_BLOCK], [255, 0, 0, 90]],
  ['DXT5', [70, 0, 0, 0, 0, 0, 0, 0, ...RED_BLOCK], [255, 0, 0, 70]],
  [20, [1, 2, 3], [3, 2, 1, 255]],
  [21, [1, 2, 3, 200], [3, 2, 1, 200]],
  [22, [1, 2, 3, 0], [3, 2, 1, 255]],
  [25, [0x1f, 0x80], [0, 0, 255, 255]],
  [26, [0x21, 0x43], [51, 34, 17, 68]],
])('the texture format %s is decoded', (format, bytes, pixel) => {
  expect([...readTexture(textureFile(format, bytes), 'a.dxt').level(0).pixels.subarray(-4)]).toEqual(pixel);
});

test('a progressive mesh is stored coarse, and is refined without changing what was read', () => {
  const mesh = readProgressiveMesh(bladeFile(), 'a.n3pmesh');
  expect([...refine(mesh).indices]).toEqual([0, 1, 3, 0, 3, 2]);
  expect([...refine(mesh, 0).indices]).toEqual([0, 1, 2]);
});

test.each([false, true])('skeletons and zones are read in both layouts (old: %s)', (isOld) => {
  expect(readJoints(jointFile(SKELETON, isOld), 'a.n3joint').map(({ parent }) => parent)).toEqual([-1, 0, 1, 0, 3]);
  const shape = clientFiles()['Object/post.n3shape']!;
  expect(readZone(zoneFile([shape, shape], isOld), 'a.opd').shapes.map(({ name }) => name)).toEqual(['post', 'post']);
});

test('references are tried in the order of the four rules', () => {
  expect(candidatesFor('Object\\A.dxt', 'fx/x/b.n3shape').slice(0, 2)).toEqual(['fx/x/a.dxt', 'object/a.dxt']);
  expect(candidatesFor('Object\\A.dxt', 'misc/b.n3shape')).toEqual(['object/a.dxt', 'misc/a.dxt']);
  expect(candidatesFor('d:\\work\\Item\\A.n3cplug', 'chr/b.n3chr')).toEqual(['chr/a.n3cplug', 'item/a.n3cplug']);
});

test('a file that is cut short or has a wild count is read, or fails with its name', () => {
  const files = { ...clientFiles(), 'a.opd': zoneFile([clientFiles()['Object/post.n3shape']!]) };
  const unexplained = Object.entries(files).flatMap(([name, bytes]) => {
    const read = READERS.get(extensionOf(name)) ?? readTexture;
    const spoilt = Array.from({ length: Math.floor(bytes.length / 7) }, (_, step) => [
      bytes.slice(0, step * 7),
      bytes.slice().fill(0x7f, step * 7, step * 7 + 4),
    ]);
    return spoilt.flat().flatMap((each) => {
      try {
        read(each, name);
        return [];
      } catch (error) {
        return error instanceof FormatError && error.message.startsWith(name) ? [] : [`${name}: ${String(error)}`];
      }
    });
  });
  expect(unexplained).toEqual([]);
});
