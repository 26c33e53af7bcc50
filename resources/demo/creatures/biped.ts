import { footfall, FOOTSTEPS, hold, type Clip } from '../toolkit/clip.js';
import { add, cos, FORWARD, ramp, sin, wave, type Vec3 } from '../toolkit/maths.js';
import { bothSides, Rig, SIDES, type Pose } from '../toolkit/rig.js';

/** A round creature on short legs. Its arms may be wings. The limbs are the right-hand ones. */
export interface Joints {
  readonly body: Vec3;
  readonly head: Vec3;
  readonly shoulder: Vec3;
  readonly hip: Vec3;
  readonly knee: Vec3;
  readonly ankle: Vec3;
}

export const LEG = ['rthigh', 'rshin', 'rfoot'];

export function bipedRig({ body, head, shoulder, hip, knee, ankle }: Joints): Rig {
  return new Rig([
    ['rootdummy', null, body],
    ['body', 'rootdummy', body],
    ['head', 'body', head],
    ...bothSides([
      ['rarm', 'body', shoulder],
      ['rthigh', 'rootdummy', hip],
      ['rshin', 'rthigh', knee],
      ['rfoot', 'rshin', ankle],
    ]),
  ]);
}

export interface Manner {
  /** How far a foot travels ahead of its place at rest, in metres. */
  readonly reach: number;
  /** In degrees: how far the head turns when idle, and how far the arms swing when walking. */
  readonly gaze: number;
  readonly swing: number;
}

function placeFeet(pose: Pose, step: (sign: number) => readonly [y: number, z: number, pitch: number]): void {
  for (const [side, sign] of SIDES) {
    const [y, z, pitch] = step(sign);
    pose.reach(`${side}foot`, add(pose.rig.position(`${side}foot`), [0, y, z]), FORWARD);
    pose.aim(`${side}foot`, pitch);
  }
}

export function bipedClips({ reach, gaze, swing }: Manner): Clip[] {
  const idle: Clip['animate'] = (pose, phase) => {
    const [left, right] = [hold(phase, 0.12, 0.42, 0.07), hold(phase, 0.52, 0.9, 0.07)];
    pose.move('rootdummy', [0, 0, reach * 0.07 * (wave(phase * 3) - 1)]);
    pose.turn('body', wave(phase * 3), 2.5 * wave(phase));
    pose.turn('head', 4 * left, gaze * 0.4 * hold(phase, 0.62, 0.88, 0.06), gaze * (left - 0.45 * right));
    for (const [side, sign] of SIDES) pose.turn(`${side}arm`, 0, -sign * 3 * (1 + wave(phase * 3 - 0.15)));
    placeFeet(pose, () => [0, 0, 0]);
  };
  const waddle: Clip['animate'] = (pose, phase) => {
    pose.move('rootdummy', [reach * 0.2 * wave(phase), 0, -reach * (0.22 + 0.12 * cos(phase * 720))]);
    pose.turn('body', -3, 7 * wave(phase), 7 * cos(phase * 360));
    pose.aim('head', 2 * wave(phase * 2), 4 * wave(phase - 0.15));
    for (const [side, sign] of SIDES)
      pose.turn(`${side}arm`, -sign * swing * cos(phase * 360), -sign * 10 + 7 * wave(phase));
    placeFeet(pose, (sign) => {
      const { ahead, lift } = footfall(phase + (sign > 0 ? 0 : 0.5), 0.56);
      return [ahead * reach, lift * reach * 0.6, lift * 12];
    });
  };
  const hop: Clip['animate'] = (pose, phase) => {
    const height = reach * 2.6 * Math.max(0, sin((phase - 0.25) * 360));
    const crouch = reach * 0.55 * (hold(phase, 0, 0.28, 0.14) + hold(phase, 0.72, 1, 0.14));
    const cheer = hold(phase, 0.1, 0.95, 0.22);
    pose.move('rootdummy', [0, 0, height - crouch]);
    pose.turn('body', 7 * cheer);
    pose.turn('head', 5 * wave(phase - 0.25) * cheer);
    for (const [side, sign] of SIDES) pose.turn(`${side}arm`, 0, -sign * cheer * (58 + 26 * wave(phase * 4)));
    placeFeet(pose, () => [0, height, -25 * ramp(height, 0, reach * 2)]);
  };
  return [
    { name: 'cpause1', seconds: 6, animate: idle },
    { name: 'cwalk', seconds: 0.8, animate: waddle, events: FOOTSTEPS },
    { name: 'ctaunt', seconds: 1.3, animate: hop },
  ];
}
