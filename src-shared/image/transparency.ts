import type { RgbaImage } from './image.js';

/** Whether no pixel has any alpha. */
export function isTransparent({ pixels }: RgbaImage): boolean {
  for (let offset = 3; offset < pixels.length; offset += 4) if (pixels[offset] !== 0) return false;
  return true;
}
