import type { NamedBytes } from '../../../src-shared/games/nwn/writers/erf-writer.js';
import type { Clip } from '../toolkit/clip.js';
import { blend, rgb, type Colour } from '../toolkit/colour.js';
import { disc } from '../toolkit/disc.js';
import { angleOf, bump, clamp, cos, fraction, ORIGIN, radius, ramp, random, sin, wave } from '../toolkit/maths.js';
import { mdlFile } from '../toolkit/mdl.js';
import { light, meshNode, reference, tint, turned, under, type ModelNode } from '../toolkit/nodes.js';
import { compass, compassFacet } from '../toolkit/patterns.js';
import { Rig, type Bone } from '../toolkit/rig.js';
import { textFile } from '../toolkit/text-file.js';
import { tgaFile } from '../toolkit/textures.js';
import { emitter } from './emitter.js';
import { sheet } from './sprites.js';

const HEART_HEIGHT = 1.05;
const RIBBONS = [
  [0xffd25a, 0xff6a3c],
  [0x6af0c0, 0x2a8cf0],
  [0xff8ad8, 0x8a50f0],
] as const;
const RUNES = 28;

/** The distance to a made-up letter: a stave and two twigs. x and y run from −1 to 1. */
function rune(x: number, y: number, seed: number): number {
  const twig = (index: number): number => {
    const side = random(seed, index, 1) < 0.5 ? -x : x;
    const slope = random(seed, index, 2) < 0.5 ? -0.8 : 0.8;
    return Math.max(Math.abs(y - (index - 0.5) * 0.7 - slope * (side - 0.3)) * 0.78, -side, side - 0.65);
  };
  return Math.min(Math.max(Math.abs(x), Math.abs(y) - 0.9), twig(0), twig(1));
}

/** The demo's badge, within a band of runes. */
function sigil(x: number, y: number): Colour {
  const reach = radius(x, y);
  const along = (angleOf(x, y) / 360 + 0.5) * RUNES;
  const badge = compass(x, y, 0.7);
  const stroke = Math.min(
    Math.abs(reach - 0.95) - 0.004,
    Math.abs(reach - 0.75),
    Math.abs(badge),
    Math.max(Math.abs(reach - 0.52), -badge),
    rune((fraction(along) - 0.5) * 2.8, (reach - 0.85) / 0.068, Math.floor(along)) * 0.068,
  );
  const line = ramp(stroke, 0.009, 0.003);
  const wash = badge < 0 && compassFacet(x, y) > 0 ? 0.75 : 0.55 * bump(reach, 0.85, 0.14);
  const [red, green, blue] = blend(rgb(badge < 0 ? 0xe89a30 : 0x6a3cd0), rgb(0xffc850), line);
  return [red, green, blue, 1 - clamp(line + wash)];
}

function ribbon(index: number, colour: readonly [number, number]): ModelNode[] {
  const trail = { sprite: 'beam', render: 'Linked', blend: 'Normal', birthrate: 40, lifeExp: 1.4 } as const;
  const star = { sprite: 'sparkle', renderorder: 2, colour: [0xffffff, colour[0]] } as const;
  return under(
    `dancer${index}`,
    emitter(`ribbon${index}`, { ...trail, colour, alpha: [1, 0.15], size: [0.17, 0] }),
    emitter(`star${index}`, { ...star, size: [0.26, 0.2], birthrate: 8, lifeExp: 0.4, inherit: 1 }),
    emitter(`dust${index}`, { ...star, size: [0.09, 0], birthrate: 18, randvel: 0.25, spread: 360, mass: 0.03 }),
  );
}

/** Motes that rise from the turning circle's edge, and curve in to its heart. */
function swirl(index: number, colour: readonly [number, number]): ModelNode[] {
  const [x, y] = [0.85 * cos(index * 120), 0.85 * sin(index * 120)];
  const motes = emitter(`motes${index}`, {
    sprite: 'bead',
    blend: 'Normal',
    position: [x, y, 0.02],
    colour: [colour[1], colour[0]],
    alpha: [0.6, 1],
    size: [0.045, 0.015],
    area: 0.12,
    birthrate: 30,
    randvel: 0.5,
    spread: 360,
    lifeExp: 1.5,
    p2p: 1,
    p2p_bezier2: 0.9,
    p2p_bezier3: 0.3,
    combinetime: 0.5,
  });
  return under('wheel', motes, ...under(motes.name, reference(`motes${index}_end`, [-x, -y, HEART_HEIGHT])));
}

/** Three ribbons dance round a light, above a circle that is a model of its own. */
export function feyWardFiles(): NamedBytes[] {
  const rig = new Rig([
    ['wheel', null, ORIGIN],
    ...RIBBONS.map((_, index): Bone => [`dancer${index}`, null, [0, 0, HEART_HEIGHT]]),
  ]);
  const heart = { position: [0, 0, HEART_HEIGHT], birthrate: 4, lifeExp: 1 } as const;
  const nodes = [
    ...under('wheel', reference('circle', [0, 0, 0.02], 'fx_sigil')),
    ...RIBBONS.flatMap((colour, index) => [...ribbon(index, colour), ...swirl(index, colour)]),
    emitter('halo', { ...heart, sprite: 'glow', blend: 'Normal', colour: [0xffb040, 0xd060e0], size: [0.45, 0.9] }),
    emitter('heart', { ...heart, sprite: 'sparkle', renderorder: 3, colour: [0xffffff, 0xffd25a], size: [0.3, 0.6] }),
    light('glow', heart.position, tint(0xffc890), 4),
  ];
  const duration: Clip = {
    name: 'duration',
    seconds: 6,
    animate(pose, phase) {
      RIBBONS.forEach((_, index) => {
        const around = (phase * 3 + index / 3) * 360;
        const rise = wave(phase * 2 + (index * 2) / 3);
        const reach = 0.68 - 0.16 * rise * rise;
        pose.move(`dancer${index}`, [reach * cos(around), reach * sin(around), 0.55 * rise]);
      });
    },
    tracks: { wheel: { orientation: (phase) => turned(0, 0, phase * 360) } },
  };
  const circle = meshNode(
    'sigil',
    disc('fx_sigil', 1, [32, 1], () => 0),
    { selfillumcolor: [1, 1, 1] },
  );
  return [
    mdlFile('vdr_feyward', { classification: 'effect', rig, nodes, clips: [duration] }),
    mdlFile('fx_sigil', { classification: 'effect', nodes: [circle] }),
    tgaFile('fx_sigil', sheet(512, 1, sigil)),
    textFile('fx_sigil.txi', 'decal 1', 'clamp 3'),
  ];
}
