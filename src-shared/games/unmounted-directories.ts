import { createNote, type Diagnostic } from '../diagnostics/diagnostic.js';
import { baseName, counted, someOf, withForwardSlashes } from '../names.js';
import type { Disk } from './disk.js';
import type { Layer } from './layer.js';
import { createSkipDiagnostics, type SkippedDirectory } from './skipped-directories.js';
import { hasFileBelow } from './tree.js';

export interface InstallationLayout {
  /** The paths that the load order reads. A subdirectory that is or contains one counts as mounted. */
  readonly mountedPaths: readonly string[];
  readonly isGameFile: (name: string) => boolean;
}

/** States the subdirectories of the installation `root` that hold game files and are not in its load order. */
export function describeUnmountedDirectories(
  disk: Disk,
  root: string,
  { mountedPaths, isGameFile }: InstallationLayout,
): Diagnostic[] {
  if (mountedPaths.includes(root)) return [];
  const unwatchedDisk = disk.unwatched();
  const subdirectories = unwatchedDisk.list(root).flatMap(({ name, isFolder }) => {
    const path = disk.resolve(root, name);
    const isMounted = mountedPaths.some((mounted) =>
      withForwardSlashes(`${mounted}/`).startsWith(withForwardSlashes(`${path}/`)),
    );
    return isFolder && !isMounted && hasFileBelow(unwatchedDisk, path, isGameFile) ? name : [];
  });
  if (subdirectories.length === 0) return [];
  const count = counted(subdirectories.length, 'subfolder');
  const message = `skipped ${count} outside the game's load order: ${someOf(subdirectories, 10)}. To read one, add it`;
  const data = { subdirectories, reason: 'outside-load-order' };
  return [createNote('skipped-subdirectories', message, { layer: baseName(root), data })];
}

/** For the layer around a file that was opened by itself, where a limit on the search is expected. */
export function withSkipsAroundFile(layer: Layer, skippedDirectories: readonly SkippedDirectory[]): Layer {
  const skipped = skippedDirectories.map(({ path, reason }) => ({
    path,
    reason: reason === 'limit' ? ('beside-file' as const) : reason,
  }));
  return { ...layer, warnings: createSkipDiagnostics(layer.label, skipped) };
}
