import { createNote, type Diagnostic } from '../diagnostics/diagnostic.js';
import { blankImage, type RgbaImage } from '../image/image.js';
import { encodePng } from '../image/png-writer.js';
import { clamp } from '../numbers.js';
import type { Material, Scene, Vec3 } from '../scene/scene.js';

/**
 * The one colour that stands for a material where there is no separate ambient one. A surface that the game shows by
 * ambient light alone would otherwise come out black.
 */
export function surfaceColour({ diffuse, ambient }: Material): Vec3 {
  return mapColour(diffuse, (value, channel) => Math.max(value, (value + ambient[channel]!) / 2));
}

/** Maps each channel, and keeps it between 0 and 1. */
export function mapColour(colour: Vec3, map: (value: number, channel: number) => number): [number, number, number] {
  const channel = (at: 0 | 1 | 2): number => clamp(map(colour[at], at) || 0, 0, 1);
  return [channel(0), channel(1), channel(2)];
}

export type PictureUse = 'solid' | 'clear' | 'glow';

export function pictureUseOf({ alphaMode }: Material): PictureUse {
  return alphaMode === 'add' ? 'glow' : alphaMode === 'cutout' || alphaMode === 'blend' ? 'clear' : 'solid';
}

/** A solid picture loses its alpha, which importers would take for transparency. */
export function encodePicture(image: RgbaImage, use: PictureUse): Uint8Array {
  return encodePng(use === 'glow' ? brightnessAsAlpha(image) : image, use !== 'solid');
}

/** The nearest that ordinary blending comes to adding light: over black, the two agree. */
function brightnessAsAlpha({ width, height, pixels }: RgbaImage): RgbaImage {
  const image = blankImage(width, height);
  for (let at = 0; at < pixels.length; at += 4) {
    const brightness = Math.max(pixels[at]!, pixels[at + 1]!, pixels[at + 2]!);
    for (let channel = at; channel < at + 3; channel++)
      image.pixels[channel] = (pixels[channel]! * 255) / (brightness || 1);
    image.pixels[at + 3] = (brightness * pixels[at + 3]!) / 255;
  }
  return image;
}

/** Says how a format stands in for the kinds of surface that it lacks. */
export function approximationsOf({ materials }: Scene, format: string, shine: string): Diagnostic[] {
  const has = (mode: Material['alphaMode']): boolean => materials.some(({ alphaMode }) => alphaMode === mode);
  return [
    ...(has('reflect') ? [`${format} has no environment maps: their shine is ${shine}`] : []),
    ...(materials.some(({ gloss }) => gloss?.specularImage !== undefined)
      ? [`${format} is given no specular maps`]
      : []),
    ...(materials.some(({ environmentMask }) => environmentMask !== undefined)
      ? [`${format} is given no masked reflections`]
      : []),
    ...(has('add') ? [`${format} has no additive blending: such surfaces are clear where they are dark`] : []),
  ].map((message) => createNote('approximated-material', message));
}
