import { createDiagnostic, type Diagnostic, type Severity } from '../diagnostics/diagnostic.js';
import { counted, someOf } from '../names.js';

/** A `note` is for a directory that is skipped by convention, and a `warning` for one whose files the user may expect. */
const SKIP_REASONS = {
  hidden: ['note', 'Names that start with a dot are hidden'],
  'no-pack': ['note', 'A .nopack file excludes its folder'],
  repeated: ['note', 'A link is not followed to a folder that is already read'],
  dependencies: ['note', 'Installed packages are no game content'],
  'beside-file': ['note', 'Only the files beside the opened file are mounted. Open the folder to read them all'],
  'unlisted-archive': ['note', 'Only the archives that the module lists are mounted'],
  installation: ['warning', 'An installation is not read as loose files. Open it by itself'],
  'flat-directory': [
    'warning',
    'The game loads only the files directly in this folder. Move them up, or add the subfolder to the load order',
  ],
  'external-link': ['warning', 'A link that leads out of the folder is not followed. Add its target to the load order'],
  unreadable: ['warning', 'Permission to read is denied'],
  limit: ['warning', 'There are too many folders to read. Open the one that has the game files'],
} as const satisfies Record<string, readonly [Severity, string]>;

export interface SkippedDirectory {
  /** Relative to the layer's directory, with forward slashes. */
  readonly path: string;
  readonly reason: keyof typeof SKIP_REASONS;
}

/** One `skipped-subdirectories` diagnostic for each reason. */
export function createSkipDiagnostics(layer: string, skipped: readonly SkippedDirectory[]): Diagnostic[] {
  const groups = Map.groupBy(skipped, ({ reason }) => reason);
  return Array.from(groups, ([reason, directories]) => {
    const [severity, explanation] = SKIP_REASONS[reason];
    const subdirectories = directories.map(({ path }) => path);
    const count = counted(subdirectories.length, 'subfolder');
    const message = `skipped ${count}: ${someOf(subdirectories, 10)}. ${explanation}`;
    return createDiagnostic(severity, 'skipped-subdirectories', message, { layer, data: { subdirectories, reason } });
  });
}
