import type { Tracks } from '../toolkit/clip.js';
import { add, scale, wave, type Vec3 } from '../toolkit/maths.js';
import { light, tint, type ModelNode } from '../toolkit/nodes.js';
import { emitter } from './emitter.js';

const FIRELIGHT = tint(0xffa24e);
const BIRTHRATES = { flames: 44, flame_hearts: 28, smoke: 7, embers: 14 };

/** A fire about `width` across, with its smoke, embers and light. It rises by its own lightness, however it is held. */
export function fire(position: Vec3, width: number): ModelNode[] {
  const above = (widths: number): Vec3 => add(position, [0, 0, width * widths]);
  // The flames keep up with a hand that swings them, while smoke and embers are left behind.
  const tongues = {
    sprite: 'flame',
    fps: 20,
    spread: 25,
    velocity: width * 0.6,
    randvel: width * 0.4,
    inherit_part: 1,
  } as const;
  return [
    emitter('smoke', {
      sprite: 'smoke',
      blend: 'Normal',
      position: above(0.9),
      colour: [0x4a3c38, 0x8a8890],
      alpha: [0.34, 0],
      size: [width * 0.45, width * 1.4],
      area: width * 0.25,
      birthrate: BIRTHRATES.smoke,
      lifeExp: 1.8,
      velocity: width * 0.7,
      mass: -0.04 * width,
      spread: 25,
      particleRot: 0.1,
      affectedByWind: 1,
    }),
    // Added light alone would vanish against a bright sky, so the flames have a painted body.
    emitter('flames', {
      ...tongues,
      blend: 'Normal',
      renderorder: 1,
      position: above(0.14),
      colour: [0xff7a14, 0xd8240a],
      alpha: [0.9, 0],
      size: [width * 0.72, width * 0.3],
      height: [width * 0.8, width * 0.8],
      area: width * 0.66,
      birthrate: BIRTHRATES.flames,
      lifeExp: 0.72,
      mass: -0.22 * width,
    }),
    emitter('flame_hearts', {
      ...tongues,
      renderorder: 2,
      position: above(0.12),
      colour: [0xffc850, 0xff6a10],
      alpha: [0.48, 0],
      size: [width * 0.55, width * 0.2],
      height: [width * 0.65, width * 0.55],
      area: width * 0.52,
      birthrate: BIRTHRATES.flame_hearts,
      lifeExp: 0.62,
      mass: -0.22 * width,
    }),
    emitter('embers', {
      sprite: 'bead',
      blend: 'Normal',
      renderorder: 3,
      position: above(0.2),
      colour: [0xffd870, 0xff4a10],
      alpha: [1, 0.6],
      size: [0.006 + width * 0.04, 0.002],
      area: width * 0.6,
      birthrate: BIRTHRATES.embers,
      lifeExp: 1.5,
      velocity: width,
      randvel: width * 0.7,
      spread: 70,
      mass: -0.07 * width,
    }),
    light('firelight', above(0.6), FIRELIGHT, 5),
  ];
}

/** About 1, wavering without an obvious beat, and the same at phases 0 and 1. */
export const flicker = (phase: number): number =>
  0.86 + 0.07 * wave(phase * 3) + 0.05 * wave(phase * 7 + 0.3) + 0.02 * wave(phase * 13);

/** Keeps a `fire` burning at a strength from 0 to 1. */
export function burning(strength: (phase: number) => number): Tracks {
  const births = Object.entries(BIRTHRATES).map(([name, rate]): [string, Tracks[string]] => [
    name,
    { birthrate: (phase) => rate * strength(phase) },
  ]);
  return {
    ...Object.fromEntries(births),
    firelight: { color: (phase) => scale(FIRELIGHT, strength(phase) * flicker(phase)) },
  };
}
