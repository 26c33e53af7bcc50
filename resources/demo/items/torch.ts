import type { NamedBytes } from '../../../src-shared/games/nwn/writers/erf-writer.js';
import { burning, fire } from '../effects/fire.js';
import { BRASS, WROUGHT_IRON } from '../props/finishes.js';
import { paintParts } from '../props/parts.js';
import { stateClip, type Motion } from '../props/states.js';
import { blend, lit, rgb, type Colour } from '../toolkit/colour.js';
import { noise, ORIGIN, ramp, times, wave } from '../toolkit/maths.js';
import { mdlFile } from '../toolkit/mdl.js';
import { meshNode } from '../toolkit/nodes.js';
import { moved, piece, type Painter, type Piece } from '../toolkit/piece.js';
import { euler, rotate } from '../toolkit/rotation.js';
import { lathe, rim, tube } from '../toolkit/shapes.js';
import { WOOD } from './weapons.js';

const NAME = 'it_torch_001';
/** It is modelled upright, then leans in the grip so as to stand nearly upright in a hand at ease. */
const LEAN = -54;

const aflame: Motion = (level) => ({ tracks: burning(level) });

function haft(): Piece<Colour>[] {
  const stick = lathe(
    [
      [-0.17, 0],
      [-0.155, 0.016],
      [0.1, 0.018],
      [0.34, 0.026],
    ],
    { grid: [10, 9] },
  );
  const grip = lathe(
    [
      [-0.07, 0.021],
      [0.08, 0.022],
    ],
    { grid: [10, 1] },
  );
  const prong = tube([
    [0, 0.022, 0.27, 0.008, 0.004],
    [0, 0.05, 0.33, 0.008, 0.004],
    [0, 0.054, 0.4, 0.007, 0.004],
    [0, 0.07, 0.45, 0],
  ]);
  const collar = lathe(
    [
      [0.25, 0.024],
      [0.37, 0.054],
    ],
    { grid: [14, 1] },
  );
  return [
    piece(stick, WOOD),
    piece(grip, ({ u, z }) => lit(rgb(0x5d3524), 1 + 0.25 * wave(z * 60 + u))),
    ...[rim(grip, 0, 0.005), rim(grip, 1, 0.005), rim(collar, 0.1, 0.012, 0.006)].map((band) => piece(band, BRASS)),
    piece(rim(collar, 1, 0.007, 0.004), WROUGHT_IRON),
    ...times(5, (index) => moved([piece(prong, WROUGHT_IRON)], ORIGIN, 0, 0, index * 72)).flat(),
  ];
}

function wad(): Piece<Colour>[] {
  const smouldering: Painter<Colour> = ({ u, z, s, t }) => {
    const heat = ramp(z + 0.015 * noise(s * 70, t * 70), 0.36, 0.47);
    return lit(blend(rgb(0x3a2620), rgb(0xff8a24), heat), 1 + 0.25 * wave(z * 45 + u));
  };
  return [
    piece(
      lathe([
        [0.3, 0.026],
        [0.35, 0.046],
        [0.42, 0.044],
        [0.445, 0],
      ]),
      smouldering,
    ),
  ];
}

export function torchFiles(): NamedBytes[] {
  const { texture, meshes } = paintParts(NAME, [128, 128], {
    haft: moved(haft(), ORIGIN, LEAN),
    wad: moved(wad(), ORIGIN, LEAN),
  });
  const nodes = [
    meshNode('haft', meshes.haft),
    meshNode('wad', meshes.wad, { selfillumcolor: [0.8, 0.6, 0.4] }),
    ...fire(rotate(euler(LEAN), [0, 0, 0.44]), 0.18),
  ];
  const clips = [stateClip('equip', 3, aflame, () => 1), stateClip('unequip', 0.1, aflame, () => 0)];
  return [mdlFile(NAME, { nodes, clips }), texture];
}
