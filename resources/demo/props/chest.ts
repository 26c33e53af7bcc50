import type { NamedBytes } from '../../../src-shared/games/nwn/writers/erf-writer.js';
import { emitter } from '../effects/emitter.js';
import { BLACK, blend, fill, lit, rgb, WHITE, type Colour } from '../toolkit/colour.js';
import {
  bump,
  cos,
  fraction,
  noise,
  ORIGIN,
  radius,
  ramp,
  RIGHT,
  scale,
  sin,
  times,
  UP,
  zigzag,
  type Vec3,
} from '../toolkit/maths.js';
import { mdlFile } from '../toolkit/mdl.js';
import { light, meshNode, tint, under } from '../toolkit/nodes.js';
import { compass, compassFacet } from '../toolkit/patterns.js';
import { group, moved, piece, type Painter, type Piece } from '../toolkit/piece.js';
import { Rig } from '../toolkit/rig.js';
import { block, ellipsoid, lathe, panel, rib, tube, type Knot, type Shape } from '../toolkit/shapes.js';
import { boards, BRASS, WROUGHT_IRON } from './finishes.js';
import { paintParts } from './parts.js';
import { ONE_FRAME, stateClip, type Motion } from './states.js';
import { pwkFile, squareFootprint } from './walkmesh.js';

const NAME = 'plc_chest';
const [HALF_WIDTH, HALF_DEPTH, FLOOR, LIP, VAULT] = [0.46, 0.28, 0.05, 0.42, 0.22];
const HINGE: Vec3 = [0, -HALF_DEPTH, LIP];
const STRAP = 0.25;
const WOOD = 0x9a5630;
const GLEAM = tint(0xffc860);

const planks: Painter<Colour> = ({ x, y, z }) => boards(WOOD, (z - FLOOR) / 0.123, x + y);
const velvet: Painter<Colour> = ({ s, t }) =>
  lit(rgb(0xb02c48), 0.95 + 0.4 * ramp(Math.min(zigzag(s * 7 + t * 7), zigzag(s * 7 - t * 7)), 0, 0.5));

const bar = (from: Vec3, to: Vec3, girth: number): Shape =>
  tube(
    [
      [...from, girth],
      [...to, girth],
    ],
    { grid: [6, 3], up: from[2] === to[2] ? UP : RIGHT },
  );

/** The rails round the box's foot and lip, and round the lid's edge. */
function frame(z: number): Piece<Colour>[] {
  return [
    ...[-HALF_DEPTH, HALF_DEPTH].map((y) => piece(bar([-HALF_WIDTH, y, z], [HALF_WIDTH, y, z], 0.02), BRASS)),
    ...group({ paired: true }, [
      piece(bar([HALF_WIDTH, -HALF_DEPTH, z], [HALF_WIDTH, HALF_DEPTH, z], 0.02), BRASS),
      ...[-HALF_DEPTH, HALF_DEPTH].map((y) => piece(ellipsoid([HALF_WIDTH, y, z], 0.03, [8, 4]), BRASS)),
    ]),
  ];
}

const stud = (at: Vec3): Piece<Colour> => piece(ellipsoid(at, 0.015, [6, 4]), BRASS, { paired: true });

function box(): Piece<Colour>[] {
  const rise: Vec3 = [0, 0, LIP - FLOOR];
  const middle = (LIP + FLOOR) / 2;
  const long = [
    piece(panel([HALF_WIDTH, HALF_DEPTH, FLOOR], [-2 * HALF_WIDTH, 0, 0], rise, [8, 4]), planks, { lining: velvet }),
  ];
  const handle = times(9, (index): Knot => [
    HALF_WIDTH + 0.02,
    0.07 * sin(index * 45),
    0.23 + 0.06 * cos(index * 45),
    0.011,
  ]);
  const lock: Painter<Colour> = (spot) => {
    const { x, z } = spot;
    const keyhole = Math.min(radius(x, z - 0.315) - 0.016, Math.max(Math.abs(x) - 0.007, Math.abs(z - 0.29) - 0.026));
    return fill(BRASS(spot), BLACK, keyhole);
  };
  return [
    ...long,
    ...moved(long, ORIGIN, 0, 0, 180),
    piece(panel([-HALF_WIDTH, HALF_DEPTH, FLOOR], [2 * HALF_WIDTH, 0, 0], [0, -2 * HALF_DEPTH, 0]), planks, {
      detail: 0.2,
    }),
    ...frame(FLOOR + 0.01),
    ...frame(LIP - 0.018),
    piece(block([0, HALF_DEPTH, 0.305], [0.066, 0.018, 0.075]), lock, { detail: 2 }),
    ...group({ paired: true }, [
      piece(panel([HALF_WIDTH, -HALF_DEPTH, FLOOR], [0, 2 * HALF_DEPTH, 0], rise), planks, { lining: velvet }),
      piece(tube(handle, { grid: [6, 16], up: RIGHT }), BRASS),
      piece(ellipsoid([HALF_WIDTH, 0, 0.29], 0.032), WROUGHT_IRON),
      ...[-HALF_DEPTH, HALF_DEPTH].flatMap((y) => [
        piece(bar([HALF_WIDTH, y, FLOOR], [HALF_WIDTH, y, LIP - 0.02], 0.022), WROUGHT_IRON),
        piece(block([STRAP, y, middle], [0.038, 0.01, rise[2] / 2], [8, 8]), WROUGHT_IRON),
        piece(ellipsoid([HALF_WIDTH - 0.04, y * 0.86, 0.03], [0.055, 0.055, 0.03]), WROUGHT_IRON),
        ...[-0.09, 0, 0.09].map((z) => stud([STRAP, y * 1.03, middle + z])),
      ]),
    ]),
  ];
}

function lid(): Piece<Colour>[] {
  const arch = (x: number, t: number, share = 1): Vec3 => [
    x,
    HALF_DEPTH * cos(t * 180) * share,
    LIP + 0.01 + VAULT * sin(t * 180) * share,
  ];
  const vault: Shape = { grid: [8, 14], at: (u, v) => arch((u * 2 - 1) * HALF_WIDTH, v) };
  const end: Shape = { grid: [14, 2], facing: RIGHT, at: (u, v) => arch(HALF_WIDTH, u, v) };
  const staves: Painter<Colour> = ({ x, v }) => {
    const y = (v - 0.22) * 0.8;
    const badge = compass(x, y, 0.115);
    const wood = boards(WOOD, v * 7, x);
    return fill(fill(wood, lit(wood, 0.5), badge - 0.006), lit(rgb(0xeab84c), 1 + 0.15 * compassFacet(x, y)), badge);
  };
  const strapAt = (STRAP / HALF_WIDTH + 1) / 2;
  return [
    piece(vault, staves, { lining: velvet, detail: 1.3 }),
    ...frame(LIP + 0.018),
    piece(block([0, HALF_DEPTH + 0.018, LIP - 0.01], [0.028, 0.014, 0.055], [8, 8]), WROUGHT_IRON),
    ...group({ paired: true }, [
      piece(end, planks, { lining: velvet }),
      piece(rib(vault, 1, 0.022), WROUGHT_IRON),
      piece(rib(vault, strapAt, 0.042, 0.014), WROUGHT_IRON),
      ...times(6, (index) => stud(arch(STRAP, (index + 0.7) / 6.4, 1.04))),
    ]),
  ];
}

function hoard(): Piece<Colour>[] {
  const height = (x: number, y: number): number =>
    0.33 + 0.15 * bump(x, 0, 0.6) * bump(y, 0, 0.38) + 0.012 * noise(x * 14, y * 14);
  const heap: Shape = {
    grid: [16, 10],
    facing: UP,
    at(u, v) {
      const [x, y] = [(u * 2 - 1) * (HALF_WIDTH - 0.004), (v * 2 - 1) * (HALF_DEPTH - 0.004)];
      return [x, y, height(x, y)];
    },
  };
  // Coins lie in three loose layers.
  const coins: Painter<Colour> = ({ x, y }) =>
    [0.9, 1.1, 1.3].reduce((below, shade, layer) => {
      const across = (x * cos(layer * 37) + y * sin(layer * 37)) * 15 + layer * 0.4;
      const along = (y * cos(layer * 37) - x * sin(layer * 37)) * 15;
      const reach = radius(fraction(across) - 0.5, fraction(along) - 0.5);
      const face = shade + 0.15 * noise(Math.floor(across), Math.floor(along)) - 0.2 * bump(reach, 0.25, 0.07);
      return fill(fill(below, lit(below, 0.6), reach - 0.43, 0.05), lit(rgb(0xf0b838), face), reach - 0.37, 0.03);
    }, rgb(0xa06c1c));
  const gems = (
    [
      [-0.2, 0.1, 0xe02848],
      [0.12, 0.13, 0x2878f0],
      [0.27, -0.02, 0x28c070],
      [-0.04, -0.02, 0xa050e8],
    ] as const
  ).flatMap(([x, y, hex], index) => {
    const facets: Painter<Colour> = ({ u, v }) =>
      blend(rgb(hex), WHITE, v > 0.67 ? 0.45 : 0.25 * (Math.floor(u * 6) % 2));
    const cut = lathe(
      [
        [-0.035, 0],
        [0.012, 0.048],
        [0.034, 0.028],
        [0.035, 0],
      ],
      { grid: [6, 3] },
    );
    return moved([piece(cut, facets)], [x, y, height(x, y) + 0.012], -25, index * 14 - 20);
  });
  return [piece(heap, coins, { detail: 1.5 }), ...gems];
}

const lifted: Motion = (level) => ({
  animate: (pose, phase) => pose.turn('hinge', 102 * level(phase)),
  tracks: {
    glints: { birthrate: (phase) => 9 * ramp(level(phase), 0.3, 1) },
    gleam: { color: (phase) => scale(GLEAM, level(phase)) },
  },
});

export function chestFiles(): NamedBytes[] {
  const { texture, meshes } = paintParts(NAME, [512, 512], { box: box(), lid: lid(), hoard: hoard() }, { lid: HINGE });
  const nodes = [
    meshNode('box', meshes.box),
    meshNode('hoard', meshes.hoard, { selfillumcolor: scale(GLEAM, 0.75) }),
    ...under('hinge', meshNode('lid', meshes.lid)),
    emitter('glints', {
      sprite: 'sparkle',
      position: [0, 0, LIP + 0.07],
      colour: [0xfff4d0, 0xffb030],
      size: [0.12, 0.02],
      area: 0.5,
      lifeExp: 1.2,
      velocity: 0.16,
      randvel: 0.1,
    }),
    light('gleam', [0, 0.1, LIP + 0.25], ORIGIN, 4),
  ];
  const clips = [
    stateClip('close', ONE_FRAME, lifted, () => 0),
    stateClip('open', 2, lifted, () => 1),
    stateClip('close2open', 1.2, lifted, (phase) => ramp(phase, 0, 0.8) + 0.05 * bump(phase, 0.75, 0.25)),
    stateClip('open2close', 0.9, lifted, (phase) => Math.max(1 - (phase / 0.7) ** 2, 0.05 * bump(phase, 0.83, 0.15))),
  ];
  return [
    mdlFile(NAME, { rig: new Rig([['hinge', null, HINGE]]), nodes, clips, isTurned: true }),
    texture,
    pwkFile(NAME, squareFootprint(-0.5, -0.32, 0.5, 0.32)),
  ];
}
