import { HUMAN_CLIPS } from '../human/motion.js';
import type { Clip } from '../toolkit/clip.js';
import { rgb, type Colour } from '../toolkit/colour.js';
import { multiply, ORIGIN, scale, times, wave, type Vec3 } from '../toolkit/maths.js';
import { group, moved, resized, transformed, type Piece } from '../toolkit/piece.js';
import { bothSides, Rig, SIDES, type Bone, type Pose } from '../toolkit/rig.js';
import type { Creature } from './creature.js';
import { drakeTail, drakeWing } from './drake.js';
import { brush } from './fox.js';
import { birdWing, WRIST } from './wings.js';

/** The game plays the clip that has the body's clip's name, so each of those gets a partner of the same length. */
function accompany(sway: (pose: Pose, phase: number) => void): Clip[] {
  return HUMAN_CLIPS.map(({ name, seconds }) => ({
    name,
    seconds,
    animate: (pose, phase) => sway(pose, phase * Math.ceil(seconds / 3)),
  }));
}

function wings(name: string, wing: readonly Piece<Colour>[]): Creature {
  const [root, size]: [Vec3, number] = [[0.05, -0.02, 0], 1.3];
  const bones = bothSides([
    ['rwing1', 'wings', root],
    ['rwing2', 'rwing1', scale(WRIST, size)],
  ]);
  return {
    name,
    rig: new Rig([['wings', null, ORIGIN], ...bones]),
    pieces: group({ paired: true, bones: ['rwing1', 'rwing2'] }, moved(resized(wing, size), root)),
    clips: accompany((pose, phase) => {
      for (const [side, sign] of SIDES) {
        pose.turn(`${side}wing1`, 10, sign * (4 + 3 * wave(phase)), -sign * (26 + 8 * wave(phase)));
        pose.turn(`${side}wing2`, 0, sign * 4 * wave(phase - 0.15), -sign * 6 * wave(phase - 0.15));
      }
    }),
  };
}

function tail(name: string, pieces: readonly Piece<Colour>[], droop: number): Creature {
  const chain = ['tail', ...times(3, (link) => `tail${link + 1}`)];
  return {
    name,
    rig: new Rig(chain.map((bone, link): Bone => [bone, chain[link - 1] ?? null, [0, -0.17 * link, 0]])),
    pieces: group({ bones: chain }, pieces),
    clips: accompany((pose, phase) => {
      chain.forEach((bone, link) => pose.turn(bone, link === 0 ? droop : 0, 0, 10 * wave(phase - link * 0.13)));
    }),
  };
}

/** Wings and tails for people, borrowed from the animals. */
export function appendages(): Creature[] {
  return [
    wings('c_wings_drake', drakeWing()),
    wings('c_wings_swan', birdWing(rgb(0xfbf7ee), rgb(0xe2bc70))),
    tail(
      'c_tail_drake',
      transformed(drakeTail(), (point) => multiply(point, [0.75, 1.3, 0.85])),
      24,
    ),
    tail('c_tail_fox', resized(brush(), 1.45), 34),
  ];
}
