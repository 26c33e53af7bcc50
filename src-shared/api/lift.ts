import { z } from 'zod';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { LeftBehind, MergedTable, MovedRow, Renaming } from '../games/lifting.js';
import { path } from '../request-parts.js';
import { conflictPolicy, type NeedsConfirmation } from './write-plan.js';

export const LIFT_INPUTS = {
  liftExtensions: z.object({}),
  lift: z.object({
    /** Names or patterns. */
    subjects: z.array(path).min(1),
    /** A module's name or path, or an archive's path. */
    into: path,
    /** The target's installation and user directory. By default they are found from where it lies. */
    intoGame: path.optional(),
    intoUser: path.optional(),
    out: path.optional(),
    isDryRun: z.boolean(),
    onConflict: conflictPolicy,
  }),
  mergeableTables: z.object({}),
  merge: z.object({
    table: path,
    /** Without it, nothing is written. */
    out: path.optional(),
    /** The layers that win a conflict, the first before the rest. */
    prefer: z.array(z.string()),
    /** The layer that wins, by row. These come before `prefer`. */
    take: z.record(z.string(), z.string()),
    onConflict: conflictPolicy,
  }),
} as const;

export type LiftRequest = z.infer<typeof LIFT_INPUTS.lift>;
export type MergeRequest = z.infer<typeof LIFT_INPUTS.merge>;

export type Outcome = 'written' | 'unwritten';

export interface LiftReport {
  readonly outcome: Outcome;
  readonly file: string | null;
  /** What the target was opened on. Without `game`, it stands alone. */
  readonly target: { readonly game?: string; readonly user?: string };
  /** Each subject, and what it is called in the target. */
  readonly subjects: readonly { readonly subject: string; readonly to: string }[];
  readonly failed: readonly { readonly subject: string; readonly error: string }[];
  readonly rows: readonly MovedRow[];
  readonly renamed: readonly Renaming[];
  readonly files: readonly string[];
  /** Of all the files, in bytes. */
  readonly size: number;
  readonly notCarried: readonly LeftBehind[];
  readonly notes: readonly string[];
  readonly warnings: readonly Diagnostic[];
  readonly advice: string;
}

export interface MergeReport extends Omit<MergedTable, 'bytes'> {
  readonly outcome: Outcome;
  readonly table: string;
  readonly file: string | null;
}

export interface LiftOutputs {
  /** Null for a game that cannot lift. */
  liftExtensions: { readonly archive: string; readonly table: string } | null;
  /** Null when it was cancelled. */
  lift: LiftReport | NeedsConfirmation | null;
  /** The tables that have more than one copy. */
  mergeableTables: { readonly name: string; readonly copies: number }[];
  merge: MergeReport | NeedsConfirmation;
}
