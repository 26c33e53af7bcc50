import { bmp, standardDds, tgaHeader } from '../../support/art.js';
import { PROGRESSIVE_AND_SUBSAMPLED, WITH_RESTARTS } from '../../support/jpeg.js';
import { words } from '../../support/mpq.js';
import { coded } from '../sample.js';
import { gamebryo, hex, nwn, times, type Hostile } from './hostile.js';

function hugeJpeg(side: number) {
  const bytes = Buffer.from(WITH_RESTARTS);
  const frame = bytes.indexOf(hex('ffc00011'));
  for (const at of [frame + 5, frame + 7]) bytes.writeUInt16BE(side, at);
  return coded('jpeg', bytes);
}

function endlessScans() {
  const bytes = PROGRESSIVE_AND_SUBSAMPLED;
  const start = bytes.indexOf(hex('ffda'));
  const firstScan = bytes.subarray(start, bytes.indexOf(hex('ffc4'), start));
  return coded('jpeg', Buffer.concat([bytes.subarray(0, start), ...times(300, () => firstScan)]));
}

export const IMAGES: Hostile[] = [
  [
    'a TGA beyond the largest side',
    () => nwn('a.tga', Uint8Array.from(tgaHeader(2, 65_535, 65_535, 32))),
    /between 1 and 16384 pixels/,
  ],
  [
    'a TGA with too few runs',
    () => nwn('a.tga', Uint8Array.from([...tgaHeader(10, 16_384, 16_384, 32), 255, 0, 0, 0, 0])),
    /too few/,
  ],
  [
    'a DDS with one block',
    () =>
      gamebryo(
        'a.dds',
        standardDds(
          16_384,
          16_384,
          'DXT1',
          times(8, () => 0),
        ),
      ),
    /truncated.*16384x16384/,
  ],
  ['a BMP that ends at once', () => coded('bmp', bmp(16_384, 16_384, 8, 1, [0], [0, 1])), /too few runs/],
  ['a JPEG with few blocks', () => hugeJpeg(8192), /too few for 8192x8192/],
  ['a JPEG beyond its largest side', () => hugeJpeg(16_384), /over 8192 pixels a side/],
  [
    'a PLT with no texels',
    () => nwn('a.plt', Buffer.concat([Buffer.from('PLT V1  '), words(10, 0, 16_384, 16_384)])),
    /truncated.*16384x16384/,
  ],
  ['a JPEG of endless scans', () => endlessScans(), /more than 256 scans/],
];
