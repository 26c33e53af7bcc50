import { paintAtlas, type Atlas } from './atlas.js';
import { clamp, lerp, ramp } from './maths.js';

/** sRGB from 0 to 1, and how much of the environment map shows. */
export type Colour = readonly [red: number, green: number, blue: number, shine: number];

/** RGBA with the top row first. */
export interface Picture {
  readonly width: number;
  readonly height: number;
  readonly pixels: Uint8Array;
}

export function rgb(hex: number, shine = 0): Colour {
  return [(hex >> 16) / 255, ((hex >> 8) & 0xff) / 255, (hex & 0xff) / 255, shine];
}

export const WHITE = rgb(0xfffdf6);
export const BLACK = rgb(0x17121c);

export function blend(under: Colour, over: Colour, amount: number): Colour {
  if (amount <= 0) return under;
  const t = Math.min(amount, 1);
  return [
    lerp(under[0], over[0], t),
    lerp(under[1], over[1], t),
    lerp(under[2], over[2], t),
    lerp(under[3], over[3], t),
  ];
}

/** Paints `over` where a signed distance is negative, with an edge `softness` wide on either side. */
export function fill(under: Colour, over: Colour, distance: number, softness = 0.002): Colour {
  return blend(under, over, ramp(distance, softness, -softness));
}

/** Darkens or brightens. Shadows keep more of the strongest channel, so that they look rich instead of grey. */
export function lit(colour: Colour, light: number): Colour {
  const strongest = Math.max(colour[0], colour[1], colour[2], 0.01);
  const loss = (Math.min(light, 1) - 1) * 0.5;
  return [
    colour[0] * light * (1 + loss * (1 - colour[0] / strongest)),
    colour[1] * light * (1 + loss * (1 - colour[1] / strongest)),
    colour[2] * light * (1 + loss * (1 - colour[2] / strongest)),
    colour[3],
  ];
}

function store(pixels: Uint8Array, index: number, colour: Colour): void {
  for (let channel = 0; channel < 3; channel++) pixels[index * 4 + channel] = clamp(colour[channel]!) * 255 + 0.5;
  // Under an environment map, the game reads transparency as shine.
  pixels[index * 4 + 3] = clamp(1 - colour[3]) * 255 + 0.5;
}

export function drawPicture(width: number, height: number, draw: (column: number, row: number) => Colour): Picture {
  const pixels = new Uint8Array(width * height * 4);
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) store(pixels, row * width + column, draw(column, row));
  }
  return { width, height, pixels };
}

const UNUSED = rgb(0x6b6058);

export function bakePicture(atlas: Atlas<Colour>): Picture {
  const picture = drawPicture(atlas.width, atlas.height, () => UNUSED);
  paintAtlas(atlas, (column, row, colour, light) => {
    store(picture.pixels, (atlas.height - 1 - row) * atlas.width + column, lit(colour, light));
  });
  return picture;
}
