import type { ImageContent } from '../../games/content.js';
import type { RgbaImage } from '../../image/image.js';
import { counted } from '../../names.js';
import type { ContentDifference } from './difference.js';

/** For each pixel, the most that one of its channels differs. Undefined for images of two sizes. */
export function pixelDistances(from: RgbaImage, to: RgbaImage): Uint8Array | undefined {
  if (from.width !== to.width || from.height !== to.height) return undefined;
  const distances = new Uint8Array(from.width * from.height);
  for (let at = 0; at < distances.length * 4; at++)
    distances[at >> 2] = Math.max(distances[at >> 2]!, Math.abs(from.pixels[at]! - to.pixels[at]!));
  return distances;
}

export function diffImages(from: ImageContent, to: ImageContent): ContentDifference {
  const [a, b] = [from.levels[0]!, to.levels[0]!];
  return {
    kind: 'image',
    changes: [],
    summary: summaryOf(pixelDistances(a, b)),
    facts: [
      { label: 'Size', from: `${a.width}×${a.height}`, to: `${b.width}×${b.height}` },
      { label: 'Format', from: from.format, to: to.format },
      { label: 'Mipmaps', from: from.levels.length, to: to.levels.length },
    ],
  };
}

function summaryOf(distances: Uint8Array | undefined): string {
  if (!distances) return 'The images differ in size';
  const count = distances.reduce((sum, distance) => sum + Math.sign(distance), 0);
  if (count === 0) return 'Every pixel is the same';
  const most = distances.reduce((a, b) => Math.max(a, b));
  return `${count.toLocaleString('en')} of ${counted(distances.length, 'pixel')} changed, by at most ${most} of 255`;
}
