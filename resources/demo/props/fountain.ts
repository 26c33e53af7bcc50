import type { NamedBytes } from '../../../src-shared/games/nwn/writers/erf-writer.js';
import { emitter } from '../effects/emitter.js';
import { sheet } from '../effects/sprites.js';
import { blend, fill, lit, rgb, type Colour } from '../toolkit/colour.js';
import { disc } from '../toolkit/disc.js';
import { bump, cos, radius, ramp, random, sin, times, wave, zigzag } from '../toolkit/maths.js';
import { mdlFile } from '../toolkit/mdl.js';
import type { Mesh } from '../toolkit/mesh.js';
import { meshNode, turned, type ModelNode } from '../toolkit/nodes.js';
import { piece, type Painter, type Piece } from '../toolkit/piece.js';
import { lathe, rim } from '../toolkit/shapes.js';
import { textFile } from '../toolkit/text-file.js';
import { ddsFile, tgaFile } from '../toolkit/textures.js';
import { BRASS, stone } from './finishes.js';
import { paintParts } from './parts.js';
import { pwkFile, roundFootprint } from './walkmesh.js';

const NAME = 'plc_fountain';
const WATER = 'plc_water';
const SHIMMER = 'plc_shimmer';
const POOL_REACH = 0.86;
/** Drops bounce off the ground, not off a mesh, so the water lies close above it. */
const POOL_LEVEL = 0.09;
const DISH_LEVEL = 0.83;
const SPOUTS = 6;

function masonry(): Piece<Colour>[] {
  const marble = stone(0xe0d4bc, 0.1);
  const kerb = lathe(
    [
      [0, 1.05],
      [0.05, 1.04],
      [0.06, 0.99],
      [0.16, 0.99],
      [0.175, 1.03],
      [0.225, 1.02],
      [0.24, 0.93],
      [0.22, 0.85],
      [0.04, 0.84],
    ],
    { grid: [48, 16] },
  );
  const tiled: Painter<Colour> = (spot) => {
    const { u, v, z } = spot;
    const jointed = lit(
      marble(spot),
      (0.95 + 0.1 * random(Math.floor(u * 12))) * (1 - 0.4 * ramp(zigzag(u * 12), 0.05, 0)),
    );
    const lozenge = 1 - zigzag(u * 48) + Math.abs(z - 0.11) / 0.045 - 0.85;
    const glaze = fill(rgb(0x2468a8), rgb(0xf0e0b0), lozenge, 0.1);
    return v > 0.26 && v < 0.37 ? glaze : jointed;
  };
  const column = lathe(
    [
      [0.02, 0.27],
      [0.15, 0.24],
      [0.2, 0.12],
      [0.33, 0.15],
      [0.5, 0.075],
      [0.58, 0.07],
      [0.61, 0.11],
      [0.66, 0.08],
    ],
    {
      grid: [20, 18],
    },
  );
  const dish = lathe(
    [
      [0.64, 0.07],
      [0.69, 0.24],
      [0.78, 0.37],
      [0.855, 0.42],
      [0.865, 0.385],
      [0.79, 0.33],
    ],
    {
      grid: [48, 10],
      relief: (angle, v) => 0.022 * cos(angle * SPOUTS) * ramp(v, 0, 0.5),
      lift: (angle, v) => -0.012 * cos(angle * SPOUTS) * bump(v, 0.7, 0.3),
    },
  );
  const fluted: Painter<Colour> = (spot) =>
    lit(marble(spot), 1.12 - 0.22 * ramp(zigzag(spot.u * 24), 0.4, 0) * ramp(spot.v, 0.55, 0.45));
  const bud = lathe([
    [0.8, 0.09],
    [0.88, 0.035],
    [0.95, 0.075],
    [1.03, 0.03],
    [1.07, 0.024],
    [1.07, 0],
  ]);
  return [
    piece(kerb, tiled),
    piece(column, marble),
    piece(rim(column, 6 / 7, 0.016), BRASS),
    piece(dish, fluted),
    piece(bud, BRASS),
  ];
}

/** Rings spread from the middle, while the texture drifts by one whole repeat. */
function pool(phase: number): Mesh {
  const mesh = disc(WATER, POOL_REACH, [20, 10], (x, y) => POOL_LEVEL + 0.009 * wave(radius(x, y) * 3 - phase * 3));
  return { ...mesh, uvs: mesh.uvs.map(([u, v]) => [u * 3 + phase, v * 3 + 0.04 * wave(phase + u)]) };
}

function water(x: number, y: number): Colour {
  const swell = wave(x / 2 + 0.2 * wave(y)) + wave(y / 2 + 0.2 * wave(x + 0.3));
  return blend(rgb(0x146c9c), rgb(0x2ca4bc), 0.5 + 0.2 * swell);
}

/** A net of light, such as ripples focus. It is added to the water, so black is clear. */
function shimmer(x: number, y: number, phase: number): Colour {
  const across = x * 2.3 + 0.2 * wave(y * 1.3 + phase) + 0.08 * wave(y * 3.1 + x - phase);
  const along = y * 2.3 + 0.2 * wave(x * 1.1 - phase + 0.3) + 0.08 * wave(x * 2.9 - y + phase);
  const net = Math.abs(wave(across) + wave(along * 0.87 - across * 0.5) + wave(-along * 0.87 - across * 0.5) + 0.4);
  return lit(rgb(0xa0f0f0), 0.5 * ramp(net, 0.7, 0) ** 2 * ramp(radius(x, y), 1, 0.85));
}

function jets(): ModelNode[] {
  const drops = {
    sprite: 'bead',
    render: 'Motion_Blur',
    blend: 'Normal',
    colour: [0xb8e8ff, 0x58b4ec],
    alpha: [0.9, 0.6],
    size: [0.018, 0.016],
    height: [0.02, 0.02],
    mass: 0.5,
  } as const;
  const spills = times(SPOUTS, (index) => {
    const around = (index * 360) / SPOUTS;
    return emitter(`spill${index}`, {
      ...drops,
      position: [-0.43 * sin(around), 0.43 * cos(around), 0.85],
      orientation: turned(-85, 0, around),
      area: 0.015,
      birthrate: 55,
      lifeExp: 1.05,
      velocity: 0.24,
      randvel: 0.08,
      spread: 22,
      bounce: 1,
      bounce_co: 0.65,
    });
  });
  return [
    emitter('jet', {
      ...drops,
      position: [0, 0, 1.07],
      birthrate: 220,
      lifeExp: 0.88,
      velocity: 1.9,
      randvel: 0.15,
      spread: 26,
    }),
    ...spills,
  ];
}

export function fountainFiles(): NamedBytes[] {
  const { texture, meshes } = paintParts(NAME, [1024, 256], { masonry: masonry() });
  const sunlit = { selfillumcolor: [0.25, 0.25, 0.25] };
  const nodes: ModelNode[] = [
    meshNode('masonry', meshes.masonry),
    { ...meshNode('pool', pool(0), sunlit), kind: 'animmesh' },
    meshNode(
      'dish_water',
      disc(WATER, 0.375, [24, 1], () => DISH_LEVEL),
      sunlit,
    ),
    meshNode(
      'shimmer',
      disc(SHIMMER, POOL_REACH, [24, 1], () => POOL_LEVEL + 0.012),
      { transparencyhint: 1 },
    ),
    ...jets(),
  ];
  return [
    mdlFile(NAME, { nodes, clips: [{ name: 'default', seconds: 4, transition: 0, reshapes: { pool } }] }),
    texture,
    ddsFile(WATER, sheet(64, 1, water)),
    tgaFile(SHIMMER, sheet(128, 4, shimmer)),
    textFile(`${SHIMMER}.txi`, 'proceduretype cycle', 'numx 4', 'numy 4', 'fps 12', 'blending additive', 'decal 1'),
    pwkFile(NAME, roundFootprint(1.1)),
  ];
}
