import type { NamedBytes } from '../../../src-shared/games/nwn/writers/erf-writer.js';
import type { Clip } from '../toolkit/clip.js';
import { fill, lit, rgb, type Colour } from '../toolkit/colour.js';
import { cos, FORWARD, ORIGIN, ramp, random, sin, times, type Vec3 } from '../toolkit/maths.js';
import { mdlFile } from '../toolkit/mdl.js';
import { meshNode, under } from '../toolkit/nodes.js';
import { compass, compassFacet } from '../toolkit/patterns.js';
import { group, piece, transformed, type Painter, type Piece } from '../toolkit/piece.js';
import { Rig } from '../toolkit/rig.js';
import { block, deform, ellipsoid, tube, type Knot, type Shape } from '../toolkit/shapes.js';
import { boards, BRASS, stone, WROUGHT_IRON } from './finishes.js';
import { paintParts } from './parts.js';
import { ONE_FRAME, stateClip, type Motion } from './states.js';
import { dwkFile, squareFootprint } from './walkmesh.js';

const NAME = 't_door_arch';
const [HALF_WIDTH, HALF_THICKNESS, SILL] = [0.62, 0.035, 0.06];
/** The height at which the arch begins. */
const SPRING = 1.6;
const HINGE: Vec3 = [HALF_WIDTH - HALF_THICKNESS, 0, 0];
const ARCH_STONES = 9;

/** The stone that is `index` places from the top, bent to the arch. */
function archStone(index: number, height: number, depth: number): Shape {
  return deform(block(ORIGIN, [92 / ARCH_STONES, depth, height / 2]), ([along, y, out]) => {
    const [angle, reach] = [(index * 180) / ARCH_STONES + along, HALF_WIDTH - 0.01 + height / 2 + out];
    return [reach * sin(angle), y, SPRING + reach * cos(angle)];
  });
}

function doorway(): Piece<Colour>[] {
  const sandstone = (seed: number): Painter<Colour> => {
    const paint = stone(seed % 2 === 0 ? 0xc4b8a4 : 0xb0a89e, 0.55);
    return (spot) => lit(paint(spot), 1.02 + 0.14 * random(seed));
  };
  const jambs = times(5, (course) => {
    const half = course % 2 === 0 ? 0.2 : 0.145;
    const centre: Vec3 = [HALF_WIDTH - 0.01 + half, 0, (course + 0.5) * (SPRING / 5)];
    return piece(block(centre, [half, 0.16, SPRING / 10 + 0.004]), sandstone(course));
  });
  const arch = times(4, (index) =>
    piece(archStone(index + 1, index % 2 === 0 ? 0.29 : 0.33, 0.16), sandstone(index + 6)),
  );
  const keystone: Painter<Colour> = (spot) => {
    const [x, z] = [spot.x, spot.z - SPRING - HALF_WIDTH - 0.21];
    return fill(sandstone(2)(spot), lit(rgb(0xe0a838), 1 + 0.18 * compassFacet(x, z)), compass(x, z, 0.12), 0.004);
  };
  return [
    ...group({ paired: true, detail: 0.6 }, [...jambs, ...arch]),
    piece(archStone(0, 0.42, 0.19), keystone, { detail: 1.2 }),
    piece(block([0, 0, SILL / 2], [HALF_WIDTH + 0.12, 0.3, SILL / 2]), stone(0xb0a89e, 0.03), { detail: 0.5 }),
  ];
}

/** A strap from the hinge, which parts into two curls and a point. */
function strapHinge(z: number): Piece<Colour>[] {
  const knot = (x: number, up: number, width: number): Knot => [
    x,
    HALF_THICKNESS,
    z + up,
    width,
    Math.min(width, 0.012),
  ];
  const strap = [
    knot(0.6, 0, 0.05),
    knot(0.2, 0, 0.034),
    knot(-0.1, 0, 0.02),
    knot(-0.18, 0, 0.045),
    knot(-0.32, 0, 0),
  ];
  const curl = (side: number): Knot[] => [
    knot(0.3, 0, 0.018),
    ...times(8, (step) => {
      const reach = 0.11 - step * 0.011;
      return knot(
        0.08 - reach * sin(step * 60 - 20),
        side * (0.13 - reach * cos(step * 60 - 20)),
        0.018 - step * 0.001,
      );
    }),
  ];
  return [
    ...[strap, curl(1), curl(-1)].map((knots) =>
      piece(tube(knots, { grid: [4, knots.length * 2], up: FORWARD }), WROUGHT_IRON),
    ),
    ...[0.52, 0.36, 0.2, -0.18].map((x) => piece(ellipsoid([x, HALF_THICKNESS + 0.01, z], 0.016, [6, 4]), BRASS)),
  ];
}

function leaf(): Piece<Colour>[] {
  const top = (u: number): Vec3 => [-HALF_WIDTH * cos(u * 180), 0, SPRING + HALF_WIDTH * sin(u * 180)];
  const oak: Painter<Colour> = ({ x, z }) =>
    lit(boards(0xa86a38, (x / HALF_WIDTH + 1) * 3.5, z), 0.9 + 0.25 * ramp(z, 0, 0.8));
  const face = (y: number): Shape => ({
    grid: [16, 8],
    facing: [0, y, 0],
    at: (u, v) => [top(u)[0], y, SILL + (top(u)[2] - SILL) * v],
  });
  const outline: Vec3[] = [[-HALF_WIDTH, 0, SILL], ...times(17, (step) => top(step / 16)), [HALF_WIDTH, 0, SILL]];
  const edge: Shape = {
    grid: [outline.length - 1, 1],
    at(u, v) {
      const [x, , z] = outline[Math.round(u * (outline.length - 1))]!;
      return [x, (v * 2 - 1) * HALF_THICKNESS, z];
    },
  };
  const ring = times(9, (step): Knot => [-0.42 + 0.075 * sin(step * 45), 0.062, 0.99 + 0.075 * cos(step * 45), 0.013]);
  const fittings = [
    ...strapHinge(0.5),
    ...strapHinge(1.55),
    piece(ellipsoid([-0.42, HALF_THICKNESS, 1.06], [0.07, 0.014, 0.07], [12, 6]), WROUGHT_IRON),
    piece(ellipsoid([-0.42, 0.058, 1.065], 0.026), BRASS),
    piece(tube(ring, { grid: [6, 16], up: FORWARD }), BRASS),
  ];
  return [
    ...[HALF_THICKNESS, -HALF_THICKNESS].map((y) => piece(face(y), oak)),
    piece(edge, () => rgb(0x8a5630), { detail: 0.4 }),
    ...fittings,
    ...transformed(fittings, ([x, y, z]) => [x, -y, z]),
  ];
}

/** A door opens away from whoever uses it, so it has a set of clips for each side. */
function swingClips(side: 1 | 2): Clip[] {
  return [
    stateClip(`opening${side}`, 1, swung(side), (phase) => ramp(phase, 0, 1)),
    stateClip(`opened${side}`, ONE_FRAME, swung(side), () => 1),
    stateClip(`closing${side}`, 1, swung(side), (phase) => ramp(phase, 1, 0)),
  ];
}

function swung(side: 1 | 2): Motion {
  return (level) => ({ animate: (pose, phase) => pose.turn('hinge', 0, 0, (side === 1 ? 80 : -80) * level(phase)) });
}

export function doorFiles(): NamedBytes[] {
  const { texture, meshes } = paintParts(NAME, [512, 512], { doorway: doorway(), leaf: leaf() }, { leaf: HINGE });
  const model = mdlFile(NAME, {
    classification: 'door',
    rig: new Rig([['hinge', null, HINGE]]),
    nodes: [meshNode('doorway', meshes.doorway), ...under('hinge', meshNode('leaf', meshes.leaf))],
    clips: [stateClip('closed', ONE_FRAME, swung(1), () => 0), ...swingClips(1), ...swingClips(2)],
  });
  const walkmesh = dwkFile(NAME, {
    closed: squareFootprint(-HALF_WIDTH, -0.1, HALF_WIDTH, 0.1),
    open1: squareFootprint(0.35, -2 * HALF_WIDTH, HALF_WIDTH, 0),
    open2: squareFootprint(0.35, 0, HALF_WIDTH, 2 * HALF_WIDTH),
  });
  return [model, texture, walkmesh];
}
