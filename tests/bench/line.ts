import type { Inputs } from './inputs.js';

/** How a figure is to stand: so many times as fast as its reference, at most so many times it, or under a limit. */
export type Aim = { readonly faster: number } | { readonly within: number } | { readonly under: number };

export interface Figure {
  readonly work: string;
  readonly unit: 'ms' | 'MB' | 'cores' | '';
  readonly ours: number;
  readonly reference?: { readonly name: string; readonly value: number };
  /** Without one, it is only reported. */
  readonly aim?: Aim;
}

export interface Settings {
  readonly inputs: Inputs;
  /** The Node that whole processes run under. */
  readonly node: string;
  /** Processor time is steadier on a busy machine. */
  readonly clock: 'wall' | 'processor';
  /** In place of each line's own number. */
  readonly rounds?: number;
}

/** One name on the command line. It throws `Missing` when it lacks an input. */
export interface Line {
  readonly name: string;
  readonly about: string;
  /** For one too slow to run unasked. */
  readonly isOnlyByName?: boolean;
  run(settings: Settings): Figure[] | Promise<Figure[]>;
}

export class Missing extends Error {}
