import type { NamedBytes } from '../../../src-shared/games/nwn/writers/erf-writer.js';
import { hold, type Clip } from '../toolkit/clip.js';
import { scale, subtract, wave, type Vec3 } from '../toolkit/maths.js';
import { mdlFile } from '../toolkit/mdl.js';
import { light, reference, tint, turned, under, type ModelNode } from '../toolkit/nodes.js';
import { emitter } from './emitter.js';

const CLOUD_HEIGHT = 1.9;
const FLASH = tint(0xb4a8ff);

function bolt(name: string, from: Vec3, to: Vec3, width: number): ModelNode[] {
  return [
    emitter(name, {
      sprite: 'beam',
      update: 'Lightning',
      render: 'Linked',
      blend: 'Normal',
      renderorder: 2,
      position: from,
      colour: [0xffe890, 0xffc030],
      alpha: [1, 1],
      size: [width, width * 0.6],
      birthrate: 33,
      lightningDelay: 0.08,
      lightningRadius: 0.12,
      lightningScale: 1,
      inherit: 1,
    }),
    ...under(name, reference(`${name}_end`, subtract(to, from))),
  ];
}

/** A storm for one: a cloud, its rain, and lightning that never quite lets up. */
export function thundercloudFile(): NamedBytes {
  const struck: Vec3 = [0.1, 0.1, 0.02];
  const puffs = {
    sprite: 'smoke',
    blend: 'Normal',
    renderorder: 3,
    lifeExp: 2.4,
    particleRot: 0.03,
    spread: 200,
  } as const;
  const nodes = [
    emitter('rain', {
      sprite: 'bead',
      render: 'Motion_Blur',
      blend: 'Normal',
      position: [0, 0, CLOUD_HEIGHT - 0.1],
      orientation: turned(180),
      colour: [0x6f8fd0, 0x8fb4f0],
      alpha: [0.7, 0.5],
      size: [0.02, 0.02],
      height: [0.1, 0.16],
      area: 1,
      birthrate: 140,
      lifeExp: 0.6,
      velocity: 3,
    }),
    emitter('splashes', {
      sprite: 'ring',
      render: 'Billboard_to_World_Z',
      blend: 'Normal',
      position: [0, 0, 0.01],
      colour: [0x8fb4f0, 0x6f8fd0],
      size: [0.06, 0.36],
      area: 1,
      birthrate: 30,
      lifeExp: 0.7,
    }),
    ...bolt('bolt', [0, 0, CLOUD_HEIGHT], struck, 0.11),
    ...bolt('left_fork', [-0.25, 0, CLOUD_HEIGHT], [-0.5, -0.2, 0.02], 0.05),
    ...bolt('right_fork', [0.25, 0, CLOUD_HEIGHT], [0.55, -0.25, 0.02], 0.05),
    emitter('sparks', {
      sprite: 'sparkle',
      position: struck,
      colour: [0xfff2b0, 0xff9a30],
      size: [0.16, 0.02],
      birthrate: 40,
      lifeExp: 0.55,
      velocity: 1.3,
      randvel: 0.6,
      spread: 120,
      mass: 0.35,
    }),
    emitter('cloud', {
      ...puffs,
      position: [0, 0, CLOUD_HEIGHT],
      colour: [0x4a4a78, 0x6a6c98],
      alpha: [1, 0],
      size: [0.55, 0.95],
      area: 1.15,
      birthrate: 44,
      velocity: 0.05,
    }),
    emitter('cloud_top', {
      ...puffs,
      renderorder: 4,
      position: [0, 0, CLOUD_HEIGHT + 0.16],
      colour: [0x8486b4, 0xb4b8dc],
      alpha: [0.9, 0],
      size: [0.3, 0.8],
      area: 0.55,
      birthrate: 16,
      velocity: 0.1,
    }),
    emitter('inner_glow', {
      sprite: 'glow',
      position: [0, 0, CLOUD_HEIGHT - 0.1],
      renderorder: 5,
      colour: [0x9a80ff, 0x5040c0],
      alpha: [0.35, 0],
      size: [1.1, 1.3],
      area: 0.6,
      birthrate: 10,
      lifeExp: 0.3,
    }),
    emitter('ground_glow', {
      sprite: 'glow',
      render: 'Billboard_to_World_Z',
      blend: 'Normal',
      position: [0, 0, 0.005],
      colour: [0x7a68f0, 0x4a50b0],
      alpha: [0.45, 0],
      size: [2, 2.3],
      birthrate: 6,
    }),
    light('flash', [0, 0, 1], FLASH, 6),
  ];
  const strikes = (start: number, end: number): Record<string, (phase: number) => number> => {
    const strength = (phase: number): number => hold(phase, start, end, 0.03);
    return { alphaStart: strength, alphaEnd: strength };
  };
  const duration: Clip = {
    name: 'duration',
    seconds: 3,
    tracks: {
      left_fork: strikes(0.1, 0.42),
      right_fork: strikes(0.55, 0.85),
      flash: { color: (phase) => scale(FLASH, 0.8 + 0.2 * wave(phase * 7)) },
    },
  };
  return mdlFile('vdr_thunder', { classification: 'effect', nodes, clips: [duration] });
}
