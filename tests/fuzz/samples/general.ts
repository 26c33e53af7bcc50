import { deflateSync } from 'node:zlib';
import { encodePng } from '../../../src-shared/image/png-writer.js';
import { ddsHeader } from '../../../src-shared/image/dds-header.js';
import { BY_DXGI_FORMAT } from '../../../src-shared/image/dds-formats.js';
import { writeDds } from '../../../src-shared/image/dds-writer.js';
import { writeLookFile } from '../../../src-shared/look-file.js';
import { Baseline } from '../../../src-shared/toolkit/check/baseline.js';
import { bmp, standardDds, tgaHeader, wav, words } from '../../support/art.js';
import { PROGRESSIVE_AND_SUBSAMPLED, WITH_RESTARTS } from '../../support/jpeg.js';
import { WORLD } from '../../support/uses.js';
import { alone, coded, loose, realFiles, type Reader } from '../sample.js';

/** Any bytes, the same each time. */
export const noise = (length: number) => Array.from({ length }, (_, at) => Math.imul(at + 1, 0x9e3779b1) >>> 24);
const hex = (text: string) => Buffer.from(text.replaceAll(' ', ''), 'hex');

function tgas() {
  const mapped = Uint8Array.from([...tgaHeader(1, 2, 2, 8), ...noise(6), 0, 1, 1, 0]);
  mapped.set([1, 1, 0, 0, 2, 0, 24], 1);
  const plain = [16, 24, 32].map((depth) => [...tgaHeader(2, 3, 2, depth), ...noise(24)]);
  const inRuns = [...tgaHeader(10, 4, 4, 24, 0x20), 0x8d, 1, 2, 3, 1, ...noise(6)];
  return [
    mapped,
    ...[...plain, inRuns, [...tgaHeader(3, 2, 2, 8), ...noise(4)]].map((bytes) => Uint8Array.from(bytes)),
  ];
}

function ddses() {
  const layout = { width: 8, height: 6, levelCount: 4, isCube: false };
  return [
    ...Object.keys(BY_DXGI_FORMAT).map((number) =>
      Uint8Array.from([...ddsHeader({ ...layout, dxgiFormat: Number(number) }), ...noise(1024)]),
    ),
    standardDds(5, 3, 'DXT5', noise(32)),
    writeDds({ width: 4, height: 2, pixels: Uint8Array.from(noise(32)) }),
  ];
}

const LOOK = writeLookFile({
  game: 'nwn',
  base: { name: 'guard.utc', layer: 'files' },
  options: { appearance: '0', gender: '1', phenotype: '2', skin: '3' },
});
const BASELINE = new Baseline([{ rule: 'missing-model', resource: 'a.mdl', cases: ['one', 'two'] }]).toText();

export const GENERAL: Reader[] = [
  { name: 'zlib', made: () => [coded('zlib', deflateSync('to be or not to be '.repeat(40)), 760)] },
  // A stored block, and then a run.
  { name: 'Zstandard', made: () => [coded('zstd', hex('28b52ffd 20 43 180000 616263 030200 7a'), 67)] },
  // Literals, a long match and literals again, and then a stored block. It has no checksum, which would stop most damage.
  {
    name: 'LZ4',
    made: () => [
      coded('lz4', hex('04224d18 604082 0d000000 3f616263 0300 14 506465666768 02000080 696a 00000000'), 49),
    ],
  },
  {
    name: 'PKWARE explode',
    made: () => [coded('explode', hex('00048224258f807f'), 13), coded('explode', hex('0104de03'), 2)],
  },
  { name: 'JPEG', made: () => [WITH_RESTARTS, PROGRESSIVE_AND_SUBSAMPLED].map((bytes) => coded('jpeg', bytes)) },
  {
    name: 'BMP',
    made: () =>
      [
        bmp(3, 2, 24, 0, [], noise(24)),
        bmp(3, -2, 4, 0, noise(16), noise(8)),
        bmp(2, 1, 16, 3, [0xf800, 0x7e0, 0x1f], noise(4)),
        bmp(5, 2, 8, 1, [1, 2], [2, 1, 0, 3, 0, 1, 0, 0, 0, 2, 1, 0, 0, 0, 0, 1]),
      ].map((bytes) => coded('bmp', bytes)),
  },
  {
    name: 'TGA',
    made: () => tgas().map((bytes) => alone('nwn')('a.tga', bytes)),
    real: realFiles('nwn', /\.tga$/i, alone('nwn'), 70_000),
  },
  {
    name: 'PNG',
    made: () => [alone('gamebryo')('a.png', encodePng({ width: 3, height: 2, pixels: Uint8Array.from(noise(24)) }))],
  },
  {
    name: 'DDS',
    made: () => ddses().map((bytes) => alone('gamebryo')('a.dds', bytes)),
    real: realFiles('nif', /\.dds$/i, alone('gamebryo'), 25_000),
  },
  {
    name: 'WAV',
    made: () =>
      [
        wav(1, 1, 2, noise(8)),
        wav(0x11, 2, 16, noise(40)),
        Uint8Array.from([...Buffer.from('BMU V1.0'), ...words(0xfbff)]),
      ].map((bytes) => alone('nwn')('a.wav', bytes)),
  },
  { name: 'saved look', made: () => [loose('nwn', 'a.look.json', { ...WORLD, 'a.look.json': LOOK })] },
  { name: 'baseline', made: () => [coded('baseline', BASELINE)] },
];
