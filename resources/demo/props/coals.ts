import type { NamedBytes } from '../../../src-shared/games/nwn/writers/erf-writer.js';
import { sheet } from '../effects/sprites.js';
import { blend, lit, rgb, type Colour } from '../toolkit/colour.js';
import { disc } from '../toolkit/disc.js';
import { lerp, noise, normalise, radius, ramp } from '../toolkit/maths.js';
import type { Mesh } from '../toolkit/mesh.js';
import { cobbles } from '../toolkit/patterns.js';
import { textFile } from '../toolkit/text-file.js';
import { tgaFile } from '../toolkit/textures.js';

export const COALS = 'plc_coals';
export const COLD_COALS = 'plc_coals_cold';

const MAP_SIZE = 128;

// Here x and y run from −1 to 1 across the heap.
const lump = (x: number, y: number): { crack: number; lot: number } => cobbles(x * 3.6 + 9, y * 3.6 + 9);
const relief = (x: number, y: number): number => ramp(lump(x, y).crack, -0.05, 0.3);
const grey = (shade: number): Colour => [shade, shade, shade, 0];

export function coalHeap(texture: string, reach: number, base: number): Mesh {
  return disc(texture, reach, [40, 10], (x, y) => {
    const dome = 1 - (radius(x, y) / reach) ** 2;
    return base + reach * (0.24 * dome + 0.13 * relief(x / reach, y / reach) * ramp(dome, 0, 0.25));
  });
}

function charcoal(x: number, y: number): Colour {
  const ash = ramp(relief(x, y) + 0.35 * noise(x * 22, y * 22), 0.6, 1.3) * lump(x, y).lot;
  return lit(blend(rgb(0x38323a), rgb(0x8a8488), ash), 0.35 + 0.65 * relief(x, y));
}

function heat(x: number, y: number): Colour {
  const { crack, lot } = lump(x, y);
  const warmth = (ramp(crack, 0.17, 0) + 0.3 * lot + 0.08 * noise(x * 20, y * 20)) * ramp(radius(x, y), 1.5, 0.3);
  return blend(blend(grey(0), rgb(0xe8380a), warmth * 1.7), rgb(0xffc850), ramp(warmth, 0.55, 1.15));
}

function normal(x: number, y: number): Colour {
  const step = 2 / MAP_SIZE;
  const here = relief(x, y);
  const [right, up, out] = normalise([here - relief(x + step, y), here - relief(x, y + step), 0.3]);
  return [(right + 1) / 2, (up + 1) / 2, (out + 1) / 2, 0];
}

/** An Enhanced Edition material with all its maps, and a plain texture for when the fire is out. */
export function coalFiles(): NamedBytes[] {
  const map = (name: string, draw: (x: number, y: number) => Colour): NamedBytes =>
    tgaFile(name, sheet(MAP_SIZE, 1, draw));
  return [
    map(COLD_COALS, charcoal),
    map(COALS, (x, y) => blend(charcoal(x, y), heat(x, y), heat(x, y)[0])),
    map(`${COALS}_n`, normal),
    map(`${COALS}_s`, (x, y) => grey(0.12 * relief(x, y))),
    map(`${COALS}_r`, (x, y) => grey(lerp(0.9, 0.4, relief(x, y)))),
    map(`${COALS}_i`, heat),
    textFile(
      `${COALS}.mtr`,
      '// Glassy lumps of coal, glowing in the cracks.',
      'renderhint NormalAndSpecMapped',
      `texture0 ${COALS}`,
      `texture1 ${COALS}_n`,
      `texture2 ${COALS}_s`,
      `texture3 ${COALS}_r`,
      `texture5 ${COALS}_i`,
    ),
  ];
}
