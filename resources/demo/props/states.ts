import type { Clip } from '../toolkit/clip.js';

/** The game's resting states last one frame. */
export const ONE_FRAME = 0.0333;

/** What a clip does, given how far the thing is from shut or off (0) towards open or on (1) at each phase. */
export type Motion = (level: (phase: number) => number) => Pick<Clip, 'animate' | 'tracks'>;

export function stateClip(name: string, seconds: number, motion: Motion, level: (phase: number) => number): Clip {
  return { name, seconds, transition: 0, ...motion(level) };
}
