import type { NamedBytes } from '../../../src-shared/games/nwn/writers/erf-writer.js';
import { blend, drawPicture, lit, rgb, WHITE, type Colour } from '../toolkit/colour.js';
import { PALETTE_MIDDLE } from '../toolkit/ink.js';
import { bump, noise, radius, ramp } from '../toolkit/maths.js';
import { tgaFile } from '../toolkit/textures.js';

// The first rows of each palette, in order. Row 0 is what a creature gets when nothing says otherwise.

export const SKIN = {
  fair: 0xeeb896,
  rosy: 0xf3c4ac,
  olive: 0xd6a478,
  tan: 0xc48a5e,
  bronze: 0xa46c46,
  umber: 0x7d4e34,
  ebony: 0x5a3828,
  ashen: 0xb9b4b6,
  moss: 0x8fae6c,
  frost: 0x9db9d8,
  ember: 0xcd6650,
};

export const HAIR = {
  chestnut: 0x6f4126,
  raven: 0x2e2a36,
  copper: 0xb9532a,
  flaxen: 0xd9b262,
  silver: 0xd4d4dc,
  walnut: 0x4a3024,
  auburn: 0x853226,
  slate: 0x7c8089,
  plum: 0x5e3a70,
  teal: 0x2d7478,
  rose: 0xd4819a,
};

export const CLOTH = {
  teal: 0x3b8585,
  royal: 0x2b56a8,
  crimson: 0xb02c38,
  linen: 0xe2d6b8,
  forest: 0x3f7343,
  violet: 0x54409a,
  saffron: 0xdfa232,
  charcoal: 0x3c3c48,
  rust: 0xb85c30,
  sky: 0x7db0dc,
  wine: 0x702846,
  olive: 0x7c8040,
  midnight: 0x25305e,
  rose: 0xd98496,
  snow: 0xeeeef0,
  taupe: 0x8c7a66,
};

export const LEATHER = {
  saddle: 0x84552f,
  peat: 0x4b3328,
  tan: 0xb2804c,
  oxblood: 0x6c2c2a,
  black: 0x302c32,
  buff: 0xcfb486,
  moss: 0x535c36,
  slate: 0x4c5868,
};

export const METAL = {
  steel: 0xb2bed2,
  gold: 0xdca63e,
  iron: 0x6c7380,
  bronze: 0xb07840,
  silver: 0xd2d8e2,
  blackened: 0x3c404e,
  copper: 0xc46e4a,
  blued: 0x54709e,
};

export const TATTOO = {
  blue: 0x3c7cc0,
  green: 0x47945a,
  hazel: 0x93622c,
  amber: 0xdf9c28,
  violet: 0x8458bc,
  grey: 0x7b8894,
  red: 0xb83838,
  black: 0x2a2832,
};

/** The row of a named colour. */
export function rowOf<Name extends string>(colours: Record<Name, number>, name: NoInfer<Name>): number {
  return Object.keys(colours).indexOf(name);
}

const WIDTH = 256;
const HEIGHT = 176;

/** Further rows repeat the named colours, mixed with each of these in turn. */
const TINTS = [0xffffff, 0x14101c, 0xff9a3c, 0x3c78ff, 0x808080, 0x3cb478, 0xd83c78];

function palette(name: string, colours: readonly number[], shadow: number, shine = 0): NamedBytes {
  const base = (row: number): Colour => {
    const round = Math.floor(row / colours.length) - 1;
    const own = rgb(colours[row % colours.length]!);
    return round < 0
      ? own
      : blend(own, rgb(TINTS[round % TINTS.length]!), 0.2 + 0.14 * Math.floor(round / TINTS.length));
  };
  const picture = drawPicture(WIDTH, HEIGHT, (column, row) => {
    const shade = column / (WIDTH - 1) / PALETTE_MIDDLE;
    const colour = base(row);
    const [red, green, blue] =
      shade < 1
        ? blend(lit(colour, shade), rgb(shadow), (1 - shade) * (0.1 + 1.1 * shade * shade))
        : blend(lit(colour, 1 + (shade - 1) * 0.7), WHITE, ((shade - 1) / (1 / PALETTE_MIDDLE - 1)) ** 3);
    // Crevices do not reflect.
    return [red, green, blue, shine * ramp(shade, 0.2, 0.9)];
  });
  return tgaFile(name, picture);
}

export function paletteFiles(): NamedBytes[] {
  const cool = 0x30346c;
  const { steel, gold, ...otherMetals } = METAL;
  return [
    palette('pal_skin01', Object.values(SKIN), 0xd8484c),
    palette('pal_hair01', Object.values(HAIR), 0x4c2430),
    palette('pal_cloth01', Object.values(CLOTH), cool),
    palette('pal_leath01', Object.values(LEATHER), 0x4c2430),
    palette('pal_tattoo01', Object.values(TATTOO), cool),
    palette('pal_armor01', Object.values(METAL), cool, 0.18),
    // Gold comes first here, so that trimmings stand out on a creature whose colours are all 0.
    palette('pal_armor02', [gold, steel, ...Object.values(otherMetals)], 0x94481c, 0.14),
  ];
}

/** The row of a metal in the second metal palette, where the first two change places. */
export function trimRow(name: keyof typeof METAL): number {
  const row = rowOf(METAL, name);
  return row < 2 ? 1 - row : row;
}

/** What metal reflects: a clouded sky and a sun above warm ground. */
export function environmentMap(): NamedBytes {
  const size = 128;
  const picture = drawPicture(size, size, (column, row) => {
    const [x, y] = [column / size, 1 - row / size];
    const sky = blend(
      blend(rgb(0xf4f1e8), rgb(0x8fb0dc), ramp(y, 0.35, 0.85)),
      WHITE,
      0.5 * ramp(noise(x * 5, y * 12), 0, 0.8),
    );
    const ground = blend(rgb(0x8a7c6c), rgb(0x3a3c4a), bump(y, 0.26, 0.22));
    const land = blend(ground, sky, ramp(y + 0.02 * noise(x * 8, 0), 0.24, 0.34));
    return blend(land, WHITE, ramp(radius(x - 0.36, y - 0.52), 0.14, 0.03));
  });
  return tgaFile('chrome1', picture);
}
