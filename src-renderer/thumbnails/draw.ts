import type { DrawnThumbnail, Sitter } from '../../src-shared/api/thumbnails.js';
import type { RgbaImage } from '../../src-shared/image/image.js';
import { photograph } from '../viewport/photograph.js';

const QUALITY = 0.9;
const FAINTEST_ALPHA = 8;

export async function drawThumbnail({ scene, clip }: Sitter, size: number): Promise<DrawnThumbnail> {
  const image = await photograph(scene, clip, { width: size, height: size, backdrop: 'none' });
  return isBlank(image) ? { kind: 'blank' } : { kind: 'picture', url: await toDataUrl(image) };
}

function isBlank({ pixels }: RgbaImage): boolean {
  for (let at = 3; at < pixels.length; at += 4) if (pixels[at]! >= FAINTEST_ALPHA) return false;
  return true;
}

async function toDataUrl({ width, height, pixels }: RgbaImage): Promise<string> {
  const canvas = new OffscreenCanvas(width, height);
  // This keeps the canvas off the GPU, from which it would only have to be read back.
  const context = canvas.getContext('2d', { willReadFrequently: true })!;
  context.putImageData(new ImageData(new Uint8ClampedArray(pixels), width, height), 0, 0);
  const blob = await canvas.convertToBlob({ type: 'image/webp', quality: QUALITY });
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener('load', () => resolve(reader.result as string));
    reader.addEventListener('error', () => reject(reader.error));
    reader.readAsDataURL(blob);
  });
}
