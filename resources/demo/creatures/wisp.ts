import type { NamedBytes } from '../../../src-shared/games/nwn/writers/erf-writer.js';
import { emitter } from '../effects/emitter.js';
import { paintParts } from '../props/parts.js';
import type { Clip, Tracks } from '../toolkit/clip.js';
import { blend, rgb, type Colour } from '../toolkit/colour.js';
import { add, bump, cos, lerp, radius, ramp, scale, sin, wave, type Vec3 } from '../toolkit/maths.js';
import { mdlFile } from '../toolkit/mdl.js';
import { light, meshNode, tint, under, type ModelNode } from '../toolkit/nodes.js';
import { moved, piece, type Painter, type Piece } from '../toolkit/piece.js';
import { Rig, SIDES, type Bone } from '../toolkit/rig.js';
import { ellipsoid, loft } from '../toolkit/shapes.js';
import { eye } from './creature.js';

const NAME = 'c_wisp';
const HEART: Vec3 = [0, 0, 0.5];
const GLOW = tint(0x6cf0e0);
/** Its own glow, and hardly any of the light that falls on it. */
const LUMINOUS = { selfillumcolor: [1, 1, 1], diffuse: [0.3, 0.3, 0.3], ambient: [0.5, 0.5, 0.5] };
const MOTES = [0, 1, 2];

const RIG = new Rig([
  ['rootdummy', null, HEART],
  ['head', 'rootdummy', HEART],
  ...MOTES.map((index): Bone => [`mote${index}`, 'rootdummy', add(HEART, orbit(index, 0))]),
]);

function orbit(index: number, turns: number): Vec3 {
  const angle = (turns + index / MOTES.length) * 360;
  return [0.28 * cos(angle), 0.28 * sin(angle), 0.04 * sin(angle + index * 120) - 0.15];
}

/** A drop of light with a face, about the origin. */
function core(): Piece<Colour>[] {
  const drop = loft(
    [
      [-0.125, 0, 0],
      [-0.095, 0.09, 0.085],
      [-0.01, 0.14, 0.128],
      [0.08, 0.112, 0.104],
      [0.14, 0.055, 0.052],
      [0.2, 0, 0],
    ],
    { grid: [24, 20] },
  );
  const face: Painter<Colour> = ({ x, y, z }) => {
    const skin = blend(rgb(0xfafff4), rgb(0x78f4f0), ramp(radius(x, z + 0.02), 0.04, 0.17));
    if (y < 0) return skin;
    const cheeks = blend(skin, rgb(0xffb0c0), 0.7 * ramp(radius(Math.abs(x) - 0.082, (z + 0.036) * 1.4), 0.03, 0.008));
    return blend(cheeks, rgb(0x14485c), 1.3 * bump(z, -0.042 + 26 * x * x, 0.0055) * ramp(Math.abs(x), 0.026, 0.02));
  };
  return [piece(drop, face), ...moved(eye(0.021, 0.029, rgb(0x1c78c0), 0.6), [0.052, 0.114, 0.006], 4, 0, -22)];
}

function hand(): Piece<Colour>[] {
  return [piece(ellipsoid(handAt(1, 0), [0.028, 0.028, 0.034], [12, 8]), () => rgb(0xb0fff4), { detail: 0.4 })];
}

const handAt = (sign: number, lift: number): Vec3 => [sign * 0.17, 0.09, lift - 0.07];

function flames(): ModelNode[] {
  const tongues = {
    sprite: 'flame',
    fps: 18,
    spread: 60,
    velocity: 0.1,
    randvel: 0.08,
    mass: -0.05,
    inherit_part: 1,
  } as const;
  return [
    emitter('halo', {
      sprite: 'glow',
      colour: [0x30d8d0, 0x2858f0],
      alpha: [0.16, 0],
      size: [0.7, 0.85],
      birthrate: 6,
      inherit: 1,
    }),
    emitter('mantle', {
      ...tongues,
      blend: 'Normal',
      position: [0, 0, 0.06],
      colour: [0x1498d8, 0x5a38e0],
      alpha: [0.8, 0],
      size: [0.6, 0.14],
      height: [0.52, 0.22],
      area: 0.04,
      birthrate: 34,
      lifeExp: 0.8,
    }),
    emitter('crown', {
      ...tongues,
      renderorder: 1,
      position: [0, 0, 0.17],
      colour: [0x38f0a0, 0x1060ff],
      alpha: [0.26, 0],
      size: [0.24, 0.06],
      height: [0.3, 0.16],
      area: 0.1,
      birthrate: 30,
      lifeExp: 0.7,
    }),
    emitter('glitter', {
      sprite: 'sparkle',
      blend: 'Normal',
      position: [0, 0, -0.1],
      colour: [0x90ffe8, 0x4a78f0],
      alpha: [1, 0.4],
      size: [0.08, 0],
      area: 0.16,
      birthrate: 12,
      lifeExp: 1.3,
      velocity: 0.06,
      spread: 360,
      mass: 0.035,
    }),
  ];
}

function mote(index: number): ModelNode[] {
  return under(
    `mote${index}`,
    emitter(`trail${index}`, {
      sprite: 'beam',
      render: 'Linked',
      blend: 'Normal',
      colour: [0xffd850, 0x30e8c0],
      size: [0.035, 0],
      birthrate: 30,
      lifeExp: 0.5,
    }),
    emitter(`spark${index}`, {
      sprite: 'sparkle',
      blend: 'Normal',
      renderorder: 1,
      colour: [0xffe890, 0xffc030],
      size: [0.1, 0.08],
      birthrate: 8,
      lifeExp: 0.4,
      inherit: 1,
    }),
  );
}

/** `haste` is 0 when it hovers, and 1 when it hurries along. */
function drift(name: string, seconds: number, haste: number): Clip {
  const pulse = (phase: number): number => 0.97 + 0.03 * wave(phase * 2);
  const hands = SIDES.map(([side, sign]): [string, Tracks[string]] => [
    `${side}hand`,
    {
      position: (phase) => handAt(sign, 0.02 * wave(phase * 2 - 0.2 + (sign * haste) / 4)),
      alpha: (phase) => 0.8 + 0.15 * wave(phase * 2),
    },
  ]);
  return {
    name,
    seconds,
    animate(pose, phase) {
      pose.move('rootdummy', [lerp(0.025, 0.06, haste) * wave(phase), 0, 0.035 * wave(phase * 2)]);
      pose.turn(
        'head',
        -14 * haste + 3 * wave(phase * 2 + 0.2),
        7 * wave(phase + 0.2),
        lerp(16, 6, haste) * wave(phase),
      );
      for (const index of MOTES) {
        pose.move(`mote${index}`, add(orbit(index, phase * lerp(2, 1, haste)), scale(orbit(index, 0), -1)));
      }
    },
    tracks: {
      core: { selfillumcolor: (phase) => scale([1, 1, 1], pulse(phase)) },
      ...Object.fromEntries(hands),
      // Tipped back, the flames stream behind it.
      mantle: { velocity: () => lerp(0.1, 0.3, haste), orientation: () => [1, 0, 0, 1.2 * haste] },
      crown: { velocity: () => lerp(0.1, 0.35, haste), orientation: () => [1, 0, 0, 1.1 * haste] },
      glow: { color: (phase) => scale(GLOW, pulse(phase) ** 4) },
    },
  };
}

export function wispFiles(): NamedBytes[] {
  const { texture, meshes } = paintParts(NAME, [256, 256], { core: core(), hand: hand() }, { hand: handAt(1, 0) });
  const nodes = [
    ...under(
      'head',
      meshNode('core', meshes.core, LUMINOUS),
      ...SIDES.map(([side, sign]) =>
        meshNode(`${side}hand`, meshes.hand, { ...LUMINOUS, position: handAt(sign, 0), alpha: 0.8 }),
      ),
      ...flames(),
      light('glow', [0, 0, 0], GLOW, 4),
    ),
    ...MOTES.flatMap(mote),
  ];
  return [mdlFile(NAME, { rig: RIG, nodes, clips: [drift('cpause1', 4, 0), drift('cwalk', 1.6, 1)] }), texture];
}
