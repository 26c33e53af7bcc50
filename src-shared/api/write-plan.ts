import { z } from 'zod';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import { path } from '../request-parts.js';

/**
 * What an operation does about output files that exist.
 *
 * - `refuse`: the files that belong together with one of them fail, and the rest are written.
 * - `replace`, `keep`: every one is replaced, or left as it is.
 * - `ask`: nothing is written, and the result is a `NeedsConfirmation`.
 * - `keep-both`: the output gets a numbered name.
 * - Lists of `ExistingFile.path`: the answer to a confirmation. A file in neither list leads to another.
 */
export const conflictPolicy = z.union([
  z.enum(['refuse', 'replace', 'keep', 'ask', 'keep-both']),
  z.object({ replace: z.array(path), keep: z.array(path) }),
]);
export type ConflictPolicy = z.infer<typeof conflictPolicy>;

export interface ExistingFile {
  /** Absolute, with symbolic links resolved. */
  readonly path: string;
  /** Relative to `WriteConfirmation.directory`. */
  readonly name: string;
  /** An `input` is read by the operation, and so cannot be replaced. */
  readonly action: 'replace' | 'delete' | 'input';
  /** The label of the mounted layer that it is, or that holds it. */
  readonly layer?: string;
  readonly isLink?: boolean;
  /** Equal for files that belong together, such as a glTF and its textures. */
  readonly groupIndex: number;
  /** If it is kept, no file of its group is written. */
  readonly isRequired: boolean;
}

export interface WriteConfirmation {
  readonly directory: string;
  readonly existingFiles: readonly ExistingFile[];
  readonly newFileCount: number;
  /** The labels of the mounted layers that would get new files. */
  readonly extendedLayers: readonly string[];
  readonly canKeepBoth: boolean;
  /** Whether anything is written if every existing file is kept. */
  readonly canSkip: boolean;
}

/** Nothing was written. The request is to be repeated with the user's answer as its policy. */
export interface NeedsConfirmation {
  readonly confirmation: WriteConfirmation;
}

/** Files, not subjects. */
export interface FileCounts {
  readonly created: number;
  readonly replaced: number;
  readonly deleted: number;
  /** They had the right content already. */
  readonly unchanged: number;
  readonly kept: number;
}

export interface WrittenOutput {
  /** The main file, which has a numbered name if both were kept. */
  readonly file: string;
  /** Those that were created or replaced. */
  readonly files: readonly string[];
  readonly warnings: readonly Diagnostic[];
}
