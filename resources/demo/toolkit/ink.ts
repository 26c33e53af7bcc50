import { writePlt } from '../../../src-shared/games/nwn/writers/plt-writer.js';
import { paintAtlas, type Atlas } from './atlas.js';
import { bump, clamp, noise, radius, ramp, wave, zigzag } from './maths.js';
import { polish } from './patterns.js';
import type { Painter } from './piece.js';

export const LAYER = {
  skin: 0,
  hair: 1,
  metal1: 2,
  metal2: 3,
  cloth1: 4,
  cloth2: 5,
  leather1: 6,
  leather2: 7,
  tattoo1: 8,
  tattoo2: 9,
} as const;

/** A texel of a recolourable texture. At a shade of 1 it shows the palette's own colour; 0 is black. */
export interface Ink {
  readonly layer: number;
  readonly shade: number;
}

/** Where, from 0 to 1, the demo's palettes keep their own colour. Highlights lie beyond it. */
export const PALETTE_MIDDLE = 0.6;

const UNPAINTED = 0xff;

export function bakePlt(atlas: Atlas<Ink>): Uint8Array {
  const { width, height } = atlas;
  const texels = new Uint8Array(width * height * 2).fill(UNPAINTED);
  paintAtlas(atlas, (column, row, { layer, shade }, light) => {
    const index = (row * width + column) * 2;
    texels[index] = clamp(shade * light * PALETTE_MIDDLE) * 255;
    texels[index + 1] = layer;
  });
  // Gaps repeat the texel before them, so that the file uses no layer, and needs no palette, that the model does not.
  for (let index = 2; index < texels.length; index += 2) {
    if (texels[index + 1] !== UNPAINTED) continue;
    texels[index] = texels[index - 2]!;
    texels[index + 1] = texels[index - 1]!;
  }
  return writePlt({ width, height, texels });
}

const shaded = ({ layer, shade }: Ink, factor: number): Ink => ({ layer, shade: shade * factor });

export function toned(painter: Painter<Ink>, factor: number | Painter<number>): Painter<Ink> {
  return (spot) => shaded(painter(spot), typeof factor === 'number' ? factor : factor(spot));
}

function cloth(layer: number): Painter<Ink> {
  return ({ s, t }) => ({ layer, shade: 1 + 0.06 * noise(s * 30, t * 7) + 0.02 * noise(s * 170, t * 170) });
}

function leather(layer: number): Painter<Ink> {
  return ({ s, t, normal }) => ({
    layer,
    shade: 0.97 + 0.06 * noise(s * 24, t * 24) + 0.025 * noise(s * 130, t * 130) + 0.14 * bump(normal[2], 0.5, 0.5),
  });
}

function metal(layer: number): Painter<Ink> {
  return ({ s, t, normal }) => ({ layer, shade: polish(normal) + 0.025 * noise(s * 25, t * 60) });
}

export const CLOTH_1 = cloth(LAYER.cloth1);
export const CLOTH_2 = cloth(LAYER.cloth2);
export const LEATHER_1 = leather(LAYER.leather1);
export const LEATHER_2 = leather(LAYER.leather2);
export const METAL_1 = metal(LAYER.metal1);
export const METAL_2 = metal(LAYER.metal2);
export const SKIN: Painter<Ink> = () => ({ layer: LAYER.skin, shade: 1.03 });
export const SHADOW: Painter<Ink> = () => ({ layer: LAYER.leather1, shade: 0.06 });

/** Strands run along v. */
export const HAIR: Painter<Ink> = ({ s, t, normal }) => ({
  layer: LAYER.hair,
  shade: 1 + 0.13 * noise(s * 130, t * 9) + 0.22 * bump(normal[2] + 0.1 * noise(s * 90, 0), 0.55, 0.25),
});

export const MAIL: Painter<Ink> = ({ s, t }) => {
  const row = t * 55;
  const link = radius(1 - zigzag(s * 48 + Math.floor(row) / 2), 1 - zigzag(row));
  return { layer: LAYER.metal1, shade: 0.36 + 0.46 * bump(link, 0.6, 0.6) };
};

/**
 * Uses `over` where a signed distance is negative. Layers cannot be blended, so the border is drawn as a dark line,
 * which hides its steps.
 */
export function inlay(under: Painter<Ink>, over: Painter<Ink>, distance: Painter<number>, line = 0.004): Painter<Ink> {
  return (spot) => {
    const gap = distance(spot);
    return shaded((gap < 0 ? over : under)(spot), 1 - 0.45 * ramp(Math.abs(gap), line, 0));
  };
}

/** A band of `over` between two values of v. */
export function banded(under: Painter<Ink>, over: Painter<Ink>, from: number, to: number): Painter<Ink> {
  return inlay(under, over, ({ v, size }) => Math.max(from - v, v - to) * size[1]);
}

/** A row of `count` domed studs at one value of v. */
export function studded(under: Painter<Ink>, row: number, count: number, reach = 0.007): Painter<Ink> {
  const distance: Painter<number> = ({ u, v, size }) =>
    radius(((1 - zigzag(u * count)) * size[0]) / (2 * count), (v - row) * size[1]) - reach;
  return inlay(under, toned(METAL_2, 1.25), distance);
}

/** A seam of running stitches round the piece at one value of v. */
export function stitched(under: Painter<Ink>, row: number): Painter<Ink> {
  return toned(under, ({ s, t, size }) => 1 + 0.32 * bump(t, row * size[1], 0.004) * ramp(wave(s * 45), -0.5, 0.3));
}

/** Padded and sewn in diamonds, `count` to the round. */
export function quilted(under: Painter<Ink>, count: number, pitch = 0.07): Painter<Ink> {
  return toned(under, ({ u, t }) => {
    const seam = Math.min(zigzag(u * count + t / pitch), zigzag(u * count - t / pitch));
    return 0.7 + 0.26 * ramp(seam, 0, 0.22) + 0.12 * seam;
  });
}

/** Soft folds that hang along v. */
export function draped(under: Painter<Ink>, count: number, depth = 0.12): Painter<Ink> {
  return toned(under, ({ u, t }) => 1 + depth * wave(u * count + 0.3 * noise(u * count, t * 6)));
}
