import { fraction, lerp, ramp, sin } from './maths.js';
import type { Mesh } from './mesh.js';
import type { Value } from './nodes.js';
import type { Pose } from './rig.js';

/** By node, then by controller: its value at a phase. */
export type Tracks = Readonly<Record<string, Readonly<Record<string, (phase: number) => Value>>>>;

export interface Clip {
  readonly name: string;
  readonly seconds: number;
  /** Sets the pose at a phase from 0 to 1. In a clip that loops, phases 0 and 1 match. */
  readonly animate?: (pose: Pose, phase: number) => void;
  readonly tracks?: Tracks;
  /** The shape of each animated mesh at a phase. */
  readonly reshapes?: Readonly<Record<string, (phase: number) => Mesh>>;
  /** Seconds of cross-fade from the clip before. */
  readonly transition?: number;
  readonly events?: readonly (readonly [phase: number, name: string])[];
}

export const FOOTSTEPS: Clip['events'] = [
  [0, 'snd_footstep'],
  [0.5, 'snd_footstep'],
];

/** Rises from 0 to 1, stays there, and is back at 0 by `end`. */
export function hold(phase: number, start: number, end: number, ease = 0.15): number {
  return ramp(phase, start, start + ease) * ramp(phase, end, end - ease);
}

/**
 * Where a foot is: `ahead` from −1 to 1 and `lift` from 0 to 1. It lands at phase 0, then slides back at a steady
 * speed for the share `grounded` of the cycle, as on a treadmill.
 */
export function footfall(phase: number, grounded: number): { ahead: number; lift: number } {
  const t = fraction(phase);
  if (t < grounded) return { ahead: 1 - (2 * t) / grounded, lift: 0 };
  const swing = (t - grounded) / (1 - grounded);
  return { ahead: lerp(-1, 1, ramp(swing, 0, 1)), lift: sin(swing * 180) };
}
