import type { NamedBytes } from '../../../src-shared/games/nwn/writers/erf-writer.js';
import { paintParts } from '../props/parts.js';
import type { Clip } from '../toolkit/clip.js';
import { blend, rgb, WHITE, type Colour } from '../toolkit/colour.js';
import { bump, cos, ORIGIN, ramp, random, scale, sin, times, zigzag } from '../toolkit/maths.js';
import { mdlFile } from '../toolkit/mdl.js';
import { light, meshNode, tint } from '../toolkit/nodes.js';
import { moved, piece, resized, type Painter, type Piece } from '../toolkit/piece.js';
import { lathe } from '../toolkit/shapes.js';
import { emitter } from './emitter.js';

const FROST = tint(0x8fd4ff);
const COLD_GLOW = { selfillumcolor: scale(FROST, 0.4) };
const DETONATION = 0.04;

const ICE: Painter<Colour> = ({ u, v }) => {
  const body = blend(rgb(0x2a6fd0), rgb(0xa8e6ff), v * 0.9 + 0.3 * (Math.floor(u * 5) % 2));
  return blend(body, WHITE, 0.75 * ramp(zigzag(u * 5), 0.16, 0) + 0.6 * bump(v, 2 / 3, 0.03));
};

/** A crystal one metre long, growing from the origin. */
function crystal(): Piece<Colour>[] {
  return [
    piece(
      lathe(
        [
          [0, 0],
          [0.1, 0.085],
          [0.74, 0.125],
          [1, 0],
        ],
        { grid: [5, 3] },
      ),
      ICE,
    ),
  ];
}

function cluster(): Piece<Colour>[] {
  const leaning = times(11, (index) => {
    const around = index * 137;
    const foot = scale([-sin(around), cos(around), 0], 0.08 + index * 0.016);
    return moved(resized(crystal(), 0.95 - index * 0.05 + 0.1 * random(index)), foot, -18 - index * 3.6, 0, around);
  });
  return [...moved(resized(crystal(), 1.25), ORIGIN, 4, 3), ...leaning.flat()];
}

/** Ice bursts from the ground, throws shards and a ring of frost, and melts. */
export function frostBurstFiles(): NamedBytes[] {
  const { texture, meshes } = paintParts('fx_ice', [128, 256], { spikes: cluster() });
  const shard = paintParts('fx_shard', [32, 32], { shard: moved(resized(crystal(), 0.22), [0, 0, -0.11]) });
  const burst = { update: 'Explosion', position: [0, 0, 0.25] } as const;
  const nodes = [
    meshNode('spikes', meshes.spikes, COLD_GLOW),
    emitter('ring', {
      ...burst,
      sprite: 'ring',
      render: 'Billboard_to_World_Z',
      blend: 'Normal',
      position: [0, 0, 0.03],
      colour: [0x8fd4ff, 0x3d8cf0],
      size: [1.1, 3.6],
      birthrate: 2,
      lifeExp: 1.5,
    }),
    emitter('mist', {
      ...burst,
      sprite: 'smoke',
      position: [0, 0, 0.2],
      colour: [0x78b8ff, 0x3878f0],
      alpha: [0.22, 0],
      size: [0.5, 1],
      area: 1.4,
      birthrate: 26,
      lifeExp: 2.1,
      velocity: 0.2,
      randvel: 0.2,
      spread: 180,
      particleRot: 0.1,
    }),
    emitter('shards', {
      ...burst,
      sprite: 'bead',
      chunkName: 'fx_shard',
      blend: 'Normal',
      colour: [0xffffff, 0xffffff],
      alpha: [1, 1],
      size: [1.1, 0.3],
      area: 0.3,
      birthrate: 18,
      lifeExp: 1.7,
      velocity: 3.1,
      randvel: 0.8,
      spread: 55,
      mass: 0.55,
      particleRot: 1.3,
      bounce: 1,
      bounce_co: 0.35,
    }),
    emitter('glitter', {
      ...burst,
      sprite: 'sparkle',
      renderorder: 1,
      colour: [0xffffff, 0x58b0ff],
      alpha: [1, 0.5],
      size: [0.16, 0],
      area: 0.7,
      birthrate: 70,
      lifeExp: 2.1,
      velocity: 0.7,
      randvel: 1.5,
      spread: 130,
      mass: 0.09,
    }),
    emitter('flash', {
      ...burst,
      sprite: 'glow',
      renderorder: 2,
      position: [0, 0, 0.5],
      colour: [0xffffff, 0x3d8cf0],
      size: [2.2, 3.4],
      birthrate: 1,
      lifeExp: 0.5,
    }),
    light('chill', [0, 0, 1.4], FROST, 5),
  ];
  const impact: Clip = {
    name: 'impact',
    seconds: 2.4,
    transition: 0,
    events: [[DETONATION, 'detonate']],
    tracks: {
      spikes: {
        scale: (phase) => 0.02 + ramp(phase, 0, 0.09) + 0.1 * bump(phase, 0.09, 0.07),
        alpha: (phase) => ramp(phase, 1, 0.7),
      },
      chill: { color: (phase) => scale(FROST, ramp(phase, 0, DETONATION) * ramp(phase, 1, 0.1)) },
    },
  };
  return [
    mdlFile('vff_frostburst', { classification: 'effect', nodes, clips: [impact] }),
    mdlFile('fx_shard', { classification: 'effect', nodes: [meshNode('shard', shard.meshes.shard, COLD_GLOW)] }),
    texture,
    shard.texture,
  ];
}
