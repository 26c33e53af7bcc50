import { footfall, FOOTSTEPS, hold, type Clip } from '../toolkit/clip.js';
import { add, BACK, cos, FORWARD, mix, wave, type Vec3 } from '../toolkit/maths.js';
import { bothSides, Rig, SIDES, type Bone, type Pose } from '../toolkit/rig.js';

type Leg = readonly [top: Vec3, middle: Vec3, end: Vec3];

/** Where the joints are. The legs are the right-hand ones, and must be a little bent to leave room for a stride. */
export interface Joints {
  readonly hips: Vec3;
  readonly chest: Vec3;
  readonly neck: Vec3;
  readonly head: Vec3;
  readonly tail: readonly [Vec3, Vec3, Vec3, Vec3];
  readonly foreleg: Leg;
  readonly hindleg: Leg;
}

export const SPINE = ['hips', 'chest', 'neck', 'head'];
export const TAIL = ['hips', 'tail1', 'tail2', 'tail3', 'tail4'];
export const FORELEG = ['chest', 'rarm', 'rforearm', 'rhand'];
export const HINDLEG = ['hips', 'rthigh', 'rshin', 'rfoot'];

/** Bones for every name of a chain but its first. */
function chain(names: readonly string[], positions: readonly Vec3[]): Bone[] {
  return positions.map((position, index) => [names[index + 1]!, names[index]!, position]);
}

/** `paired` adds right-hand bones, such as an ear, with their twins. */
export function quadrupedRig(joints: Joints, paired: readonly Bone[] = []): Rig {
  return new Rig([
    ['rootdummy', null, mix(joints.hips, joints.chest, 0.5)],
    ['hips', 'rootdummy', joints.hips],
    ['chest', 'rootdummy', joints.chest],
    ...chain(SPINE.slice(1), [joints.neck, joints.head]),
    ...chain(TAIL, joints.tail),
    ...bothSides([...chain(FORELEG, joints.foreleg), ...chain(HINDLEG, joints.hindleg), ...paired]),
  ]);
}

export interface Gait {
  /** How far a foot travels ahead of its place at rest, in metres. All other motion is scaled by it. */
  readonly reach: number;
  readonly walkSeconds: number;
  /** Degrees for each bone of the tail. */
  readonly wag: number;
  /** Moves ears or wings. `effort` is 0 at rest and 1 at full stretch. */
  readonly flourish?: (pose: Pose, phase: number, effort: number) => void;
}

function placeFeet(
  pose: Pose,
  step: (hind: boolean, sign: number) => readonly [y: number, z: number, pitch: number],
): void {
  for (const [side, sign] of SIDES) {
    for (const hind of [false, true]) {
      const foot = side + (hind ? 'foot' : 'hand');
      const [y, z, pitch] = step(hind, sign);
      pose.reach(foot, add(pose.rig.position(foot), [0, y, z]), hind ? FORWARD : BACK);
      pose.aim(foot, pitch);
    }
  }
}

function swish(pose: Pose, phase: number, degrees: number, raise = 0): void {
  TAIL.slice(1).forEach((bone, link) => pose.turn(bone, -raise, 0, degrees * wave(phase - link * 0.13)));
}

export function idleClip({ reach, wag, flourish }: Gait): Clip {
  const animate: Clip['animate'] = (pose, phase) => {
    const [left, right] = [hold(phase, 0.12, 0.48, 0.1), hold(phase, 0.55, 0.92, 0.1)];
    pose.move('rootdummy', [reach * 0.05 * wave(phase), 0, reach * 0.03 * (wave(phase * 2) - 1)]);
    pose.turn('chest', wave(phase * 2), 0, 3 * (left - right));
    pose.turn('neck', -2 * wave(phase * 2), 0, 12 * (left - right));
    pose.aim('head', 6 * left - 4 * right, 13 * right, 32 * left - 24 * right);
    swish(pose, phase * 2, wag);
    placeFeet(pose, () => [0, 0, 0]);
    flourish?.(pose, phase * 2, 0);
  };
  return { name: 'cpause1', seconds: 6, animate };
}

export function walkClip({ reach, walkSeconds, wag, flourish }: Gait): Clip {
  const animate: Clip['animate'] = (pose, phase) => {
    pose.move('rootdummy', [0, 0, reach * (0.04 * wave(phase * 2) - 0.17)]);
    pose.turn('hips', 0, -3 * wave(phase), 5 * cos(phase * 360));
    pose.turn('chest', 0, 3 * wave(phase - 0.25), 4 * wave(phase));
    pose.turn('neck', -7 + 2.5 * wave(phase * 2), 0, -3 * wave(phase));
    pose.aim('head', -2 + 1.5 * wave(phase * 2 - 0.2));
    swish(pose, phase, wag * 0.8);
    // Each forefoot lands a little after the hind foot on its own side.
    placeFeet(pose, (hind, sign) => {
      const { ahead, lift } = footfall(phase + (sign > 0 ? 0 : 0.5) - (hind ? 0 : 0.3), 0.62);
      return [ahead * reach, lift * reach * 0.55, -lift * (hind ? 18 : 34)];
    });
    flourish?.(pose, phase, 0.25);
  };
  return { name: 'cwalk', seconds: walkSeconds, animate, events: FOOTSTEPS };
}

/** A bound: both hind feet, then both forefeet. */
export function runClip({ reach, walkSeconds, flourish }: Gait): Clip {
  const animate: Clip['animate'] = (pose, phase) => {
    pose.move('rootdummy', [0, 0, reach * (0.24 * wave(phase - 0.15) - 0.18)]);
    pose.turn('rootdummy', 8 * wave(phase + 0.05));
    pose.turn('hips', 12 * cos(phase * 360));
    pose.aim('neck', -16);
    pose.aim('head', -3 + 3 * wave(phase));
    TAIL.slice(1).forEach((bone, link) => pose.aim(bone, -4 + 3 * link - 11 * wave(phase - 0.15 * link)));
    placeFeet(pose, (hind, sign) => {
      const { ahead, lift } = footfall(phase + sign * 0.04 - (hind ? 0 : 0.55), 0.36);
      return [ahead * reach * 1.35, lift * reach * 1.05, -lift * 45];
    });
    flourish?.(pose, phase, 0.7);
  };
  return { name: 'crun', seconds: Math.round(walkSeconds * 60) / 100, animate, events: FOOTSTEPS };
}

/** Rears up and paws the air. */
export function rearClip({ reach, wag, flourish }: Gait): Clip {
  const animate: Clip['animate'] = (pose, phase) => {
    const up = hold(phase, 0.02, 0.98, 0.28);
    pose.move('rootdummy', [0, -reach * 0.7 * up, reach * (0.75 * up - 0.03)]);
    pose.turn('rootdummy', 36 * up);
    pose.turn('hips', -20 * up);
    pose.turn('neck', -12 * up);
    pose.aim('head', 16 * up, 0, 9 * up * wave(phase * 3));
    swish(pose, phase * 3, wag, 5 * up);
    placeFeet(pose, (hind, sign) => {
      const paw = phase * 3 + sign * 0.25;
      return hind
        ? [0, 0, 0]
        : [reach * up * (0.6 + 0.35 * wave(paw)), reach * up * (2.7 + 0.35 * wave(paw + 0.25)), -20 * up];
    });
    flourish?.(pose, phase * 4, up);
  };
  return { name: 'ctaunt', seconds: 2.6, animate };
}
