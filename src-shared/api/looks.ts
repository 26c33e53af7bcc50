import { z } from 'zod';
import type { Options } from '../games/controls.js';
import type { Fit, SaveFormat } from '../games/looks.js';
import { subject, target } from '../requests.js';
import { conflictPolicy, type NeedsConfirmation, type WrittenOutput } from './write-plan.js';

export const LOOK_INPUTS = {
  openingOptions: target,
  fits: subject,
  lookFormats: subject,
  saveLook: z.object({
    subject,
    format: z.string(),
    name: z.string().max(200),
    folder: z.string().min(1).max(4096),
    onConflict: conflictPolicy,
  }),
} as const;

export interface LookFormat extends SaveFormat {
  /** A name to offer. */
  readonly name: string;
  /** For a saved look that is open: where it lies. */
  readonly directory?: string;
}

export interface LookOutputs {
  /** The options that the window starts a subject with. Null when it cannot be assembled just now. */
  openingOptions: Options | null;
  fits: Fit[];
  lookFormats: LookFormat[];
  saveLook: WrittenOutput | NeedsConfirmation;
}
