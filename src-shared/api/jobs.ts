import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { FileCounts, WriteConfirmation } from './write-plan.js';

export interface JobSuccess {
  readonly subject: string;
  readonly file: string;
  /** Present when one subject makes several files. The first is `file`. */
  readonly files?: readonly string[];
  readonly warnings: readonly Diagnostic[];
}

export interface JobFailure {
  readonly subject: string;
  readonly error: string;
  /** True if it failed only because an output file exists. */
  readonly exists?: boolean;
}

export type JobResult = JobSuccess | JobFailure;

export interface JobReport {
  /** In the job's order, as far as it got. */
  readonly results: readonly JobResult[];
  /** How many subjects were left out of `results`, for a window. */
  readonly unlisted?: { readonly written: number; readonly failed: number };
  readonly fileCounts: FileCounts;
  /** The paths of the files that were replaced. A window is sent only the first. */
  readonly replacedFiles: readonly string[];
  /** About the job as a whole. */
  readonly warnings: readonly Diagnostic[];
  readonly isCancelled: boolean;
  /** If present, nothing was written, and there are no results. */
  readonly confirmation?: WriteConfirmation;
}
