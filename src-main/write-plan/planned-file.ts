import path from 'node:path';
import { createError, type DiagnosticError } from '../../src-shared/diagnostics/diagnostic-error.js';
import { someOf } from '../../src-shared/names.js';
import type { ExistingOutput } from './existing-file.js';

export interface OutputFile {
  /** Relative to the output directory, with `/` between its parts. */
  readonly name: string;
  /** A function is called only if the content is needed. */
  readonly bytes: Uint8Array | (() => Uint8Array);
  /** Whether an existing file with the same content is no conflict. The default is true for all but a group's first. */
  readonly isShared?: boolean;
  /** Whether keeping an existing file of this name skips the whole group. The default is true for an unshared first. */
  readonly isRequired?: boolean;
}

/** A file whose content may come later, or with `isRemoval` an existing one to delete. */
export type ReservedFile = Pick<OutputFile, 'name'> & Partial<OutputFile> & { readonly isRemoval?: boolean };

/** `undecided` waits for the user's answer. */
export type FileAction = 'create' | 'replace' | 'delete' | 'unchanged' | 'keep' | 'undecided';

/** A batch has up to 270,000 of these, so paths are computed and not stored. */
export interface PlannedFile {
  /** Its position in the plan. */
  readonly index: number;
  /** The `index` of the first of the files that are committed together. */
  readonly groupIndex: number;
  readonly directory: string;
  readonly name: string;
  readonly existing: ExistingOutput | undefined;
  readonly isRemoval: boolean;
  readonly isRequired: boolean;
  action: FileAction;
  isStaged: boolean;
}

export function getOutputPath({ directory, name }: Pick<PlannedFile, 'directory' | 'name'>): string {
  return path.join(directory, name);
}

/** The path that is renamed over, which differs from the output path for a symbolic link. */
export function getTargetPath(file: PlannedFile): string {
  return file.existing?.realPath ?? getOutputPath(file);
}

export function createExistsError([first, ...others]: readonly string[]): DiagnosticError {
  const names = others.map((file) => path.basename(file));
  const message =
    others.length === 0
      ? 'the file already exists, and was left as it is'
      : `the file already exists, as do ${someOf(names, 20)}. They were left as they are`;
  return createError('output-exists', message, { resource: first, data: { files: [first!, ...others] } });
}

export function loadBytes(bytes: OutputFile['bytes']): Uint8Array {
  return typeof bytes === 'function' ? bytes() : bytes;
}

export function computeDigest(bytes: Uint8Array): string {
  return process.getBuiltinModule('node:crypto').hash('sha256', bytes, 'base64');
}
