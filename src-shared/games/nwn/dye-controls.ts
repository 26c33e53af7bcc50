import type { ColourControl } from '../controls.js';
import { DYES, swatchesOf, type Dyes, type PaletteSource } from './palettes.js';

export function dyeControl(layer: number, dyes: Dyes, palettes: PaletteSource, owner = ''): ColourControl {
  const { id, label } = DYES[layer]!;
  return { kind: 'colour', id: owner + id, label, value: String(dyes[id] ?? 0), swatches: swatchesOf(layer, palettes) };
}
