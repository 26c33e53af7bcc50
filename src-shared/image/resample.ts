import { blankImage, type RgbaImage } from './image.js';

/** A part of an image, in fractions of its width and height, from the top left. */
export interface Crop {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

/** The source pixels that one new pixel covers along one axis, and the share of each. */
interface Span {
  readonly first: number;
  readonly shares: readonly number[];
}

/** Scales a part of an image, as it looks on black. Each new pixel is the mean of all that it covers. */
export function resampleOnBlack(source: RgbaImage, crop: Crop, width: number, height: number): RgbaImage {
  const columns = spansOf(crop.left, crop.width, source.width, width);
  const rows = spansOf(crop.top, crop.height, source.height, height);
  const { pixels } = source;
  const result = blankImage(width, height);
  let to = 0;
  for (const row of rows) {
    for (const column of columns) {
      let red = 0;
      let green = 0;
      let blue = 0;
      for (let y = 0; y < row.shares.length; y++) {
        let at = ((row.first + y) * source.width + column.first) * 4;
        for (let x = 0; x < column.shares.length; x++, at += 4) {
          const share = (row.shares[y]! * column.shares[x]! * pixels[at + 3]!) / 255;
          red += pixels[at]! * share;
          green += pixels[at + 1]! * share;
          blue += pixels[at + 2]! * share;
        }
      }
      result.pixels[to++] = Math.round(red);
      result.pixels[to++] = Math.round(green);
      result.pixels[to++] = Math.round(blue);
      result.pixels[to++] = 255;
    }
  }
  return result;
}

function spansOf(start: number, length: number, sourceCount: number, count: number): Span[] {
  const step = (length * sourceCount) / count;
  return Array.from({ length: count }, (_, index) => {
    const from = Math.max(0, start * sourceCount + index * step);
    const to = Math.min(sourceCount, from + step);
    const first = Math.floor(from);
    const shareOf = (pixel: number): number => (Math.min(to, pixel + 1) - Math.max(from, pixel)) / (to - from);
    return { first, shares: Array.from({ length: Math.ceil(to) - first }, (_each, at) => shareOf(first + at)) };
  });
}
