import { footfall, FOOTSTEPS, hold, type Clip } from '../toolkit/clip.js';
import { bump, cos, fraction, lerp, ramp, sin, spline, wave } from '../toolkit/maths.js';
import { SIDES, type Pose, type Side } from '../toolkit/rig.js';
import { CLOAK_CHAINS } from './skeleton.js';

/** Degrees: the swing forwards, the spread outwards, the twist inwards, the elbow and the wrist. */
type Arm = readonly [swing: number, spread: number, twist: number, elbow: number, wrist: number];

/** Held items are modelled to sit well in these poses. */
const AT_EASE: Record<Side, Arm> = { r: [-4, 13, -18, 46, 4], l: [-2, 14, 8, 42, 0] };

/** Poses an arm, `amount` of the way from at ease to `target`. */
function arm(pose: Pose, side: Side, target: Arm = AT_EASE[side], amount = 1): void {
  const sign = side === 'r' ? 1 : -1;
  const angle = (index: number): number => lerp(AT_EASE[side][index]!, target[index]!, amount);
  pose.turn(`${side}bicep_g`, angle(0), -sign * angle(1), sign * angle(2));
  // A shoulder plate follows only part of the way, or it would swing through the head.
  pose.turn(`${side}shoulder_g`, -0.45 * angle(0), sign * 0.55 * angle(1));
  pose.turn(`${side}forearm_g`, angle(3));
  pose.turn(`${side}hand_g`, angle(4));
}

function swingArm(pose: Pose, side: Side, swing: number, elbow: number): void {
  const [rest, spread, twist, bend, wrist] = AT_EASE[side];
  // The wrist gives, to steady whatever the hand holds.
  arm(pose, side, [rest + swing, spread, twist, bend + elbow, wrist - 0.5 * (swing + elbow)]);
}

/** Waves run down the cloak, while `billow` lifts it away from the legs. */
function cloak(pose: Pose, phase: number, billow: number, flutter: number): void {
  CLOAK_CHAINS.forEach((chain, column) => {
    chain.forEach((bone, link) => {
      const ripple = wave(phase - link * 0.2 + column * 0.14);
      pose.aim(
        bone,
        -billow * (0.6 + 0.3 * link) + flutter * ripple * (0.4 + 0.4 * link),
        flutter * 0.4 * wave(phase - link * 0.15),
      );
    });
  });
}

const ANKLE_HEIGHT = 0.11;

/** A foot that is pitched rolls on its heel or its toe, which raises the ankle. */
function foot(pose: Pose, side: Side, x: number, y: number, lift: number, pitch: number, yaw: number): void {
  const z = ANKLE_HEIGHT * cos(pitch) + (pitch < 0 ? -0.19 : 0.06) * sin(pitch) + lift;
  pose.reach(`${side}foot_g`, [x, y, z], [-sin(yaw), cos(yaw), 0]);
  pose.aim(`${side}foot_g`, pitch, 0, yaw);
}

/** Standing and breathing, with the trunk leaning back and turned left by the given angles. */
function stand(pose: Pose, phase: number, crouch = 0, lean = 0, turn = 0): void {
  const breath = wave(phase * 2);
  pose.move('rootdummy', [0.014 * wave(phase), 0, -0.014 + 0.003 * breath - crouch]);
  pose.turn('rootdummy', 0, -1.2 * wave(phase), turn * 0.35 - 4);
  pose.turn('torso_g', 2 + 1.1 * breath + lean, 2 * wave(phase), turn * 0.65 + 4);
  pose.aim('head_g', -0.8 * breath, 0, 0);
  foot(pose, 'l', -0.155, 0.06, 0, 0, 12);
  foot(pose, 'r', 0.165, -0.05, 0, 0, -20);
  for (const [side] of SIDES) swingArm(pose, side, -1.5 * breath, 2 * wave(phase * 2 - 0.1));
  cloak(pose, phase * 2, 3, 2.2);
}

function stride(pose: Pose, phase: number, running: boolean): void {
  const [reach, grounded, lift] = running ? [0.32, 0.36, 0.3] : [0.27, 0.58, 0.06];
  const swing = cos(phase * 360);
  const bob = running ? -0.06 - 0.035 * cos((phase - 0.17) * 720) : -0.028 - 0.018 * cos((phase - 0.04) * 720);
  pose.move('rootdummy', [0.014 * wave(phase), 0, bob]);
  pose.turn('rootdummy', running ? -7 : -1, -1.5 * wave(phase), 5 * swing);
  pose.turn('torso_g', running ? -6 : -1, 2 * wave(phase), (running ? -16 : -10) * swing);
  pose.aim('head_g', running ? -4 : -1);
  for (const [side, sign] of SIDES) {
    const own = fraction(phase + (sign > 0 ? 0 : 0.5));
    const step = footfall(own, grounded);
    const pitch =
      16 * (bump(own, 0, 0.14) + bump(own, 1, 0.2)) - (running ? 60 : 38) * bump(own, grounded + 0.07, 0.27);
    foot(pose, side, sign * 0.105, step.ahead * reach - (running ? 0.1 : 0.02), step.lift * lift, pitch, -sign * 6);
    swingArm(pose, side, -sign * swing * (running ? 32 : 15), (running ? 30 : -4) - sign * swing * 7);
  }
  cloak(pose, phase * 2, running ? 42 : 15, running ? 8 : 4);
}

function idle(pose: Pose, phase: number): void {
  stand(pose, phase);
  pose.aim('head_g', wave(phase * 2), 0, 20 * hold(phase, 0.2, 0.55, 0.1) - 14 * hold(phase, 0.6, 0.92, 0.1));
}

function greet(pose: Pose, phase: number): void {
  const raised = hold(phase, 0, 1, 0.22);
  stand(pose, phase, 0, 2 * raised, 8 * raised);
  arm(pose, 'r', [72, 26, -50 + 14 * wave(phase * 4), 72, -55], raised);
  pose.aim('head_g', 4 * raised, -7 * raised);
}

function bow(pose: Pose, phase: number): void {
  const bent = hold(phase, 0, 1, 0.38);
  stand(pose, phase, 0.03 * bent, -34 * bent);
  arm(pose, 'r', [4, 30, -30, 36, 5], bent);
  arm(pose, 'l', [28, 12, 50, 72, 0], bent);
  pose.turn('head_g', -12 * bent);
  cloak(pose, phase * 2, 3 + 30 * bent, 2.2);
}

const SLASH_TURN = spline([0, -22, -34, 12, 34, 26, 10, 0], true);

function slash(pose: Pose, phase: number): void {
  const [wound, struck] = [ramp(phase, 0, 0.28), ramp(phase, 0.32, 0.48)];
  const engaged = wound * ramp(phase, 1, 0.62);
  stand(pose, phase, 0.07 * engaged, lerp(5, -13, struck) * engaged, SLASH_TURN(phase));
  const key = (from: number, to: number): number => lerp(from, to, struck);
  arm(pose, 'r', [key(115, 48), key(25, 6), key(-35, 22), key(62, 10), key(0, -48)], engaged);
  arm(pose, 'l', [key(28, -12), 22, key(30, 0), 62, 0], engaged);
  cloak(pose, phase * 2, 3 + 16 * engaged, 2.2 + 4 * engaged);
}

function conjure(pose: Pose, phase: number): void {
  stand(pose, phase, 0.03, 4, 6 * wave(phase));
  arm(pose, 'r', [48 + 6 * wave(phase), 18, -30, 42, -42]);
  arm(pose, 'l', [58 + 14 * wave(phase * 2), 20, -12 + 20 * wave(phase * 2 + 0.25), 44, 10]);
  pose.aim('head_g', 7);
  cloak(pose, phase * 3, 20, 7);
}

/** Named as in the game's set for player characters. */
export const HUMAN_CLIPS: readonly Clip[] = [
  { name: 'pause1', seconds: 6, animate: idle },
  { name: 'walk', seconds: 1.1, animate: (pose, phase) => stride(pose, phase, false), events: FOOTSTEPS },
  { name: 'run', seconds: 0.7, animate: (pose, phase) => stride(pose, phase, true), events: FOOTSTEPS },
  { name: 'greeting', seconds: 2.2, animate: greet },
  { name: 'bow', seconds: 2.6, animate: bow },
  { name: '1hslashl', seconds: 1.4, animate: slash, events: [[0.45, 'hit']] },
  { name: 'conjure1', seconds: 2.4, animate: conjure, events: [[0.5, 'cast']] },
];
