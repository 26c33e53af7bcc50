import { namesIn } from '../../../src-shared/games/layer.js';
import { counted, extensionOf, someOf } from '../../../src-shared/names.js';
import type { Session } from '../../workbench/session.js';

/** The names of the archives and modules that lie in a mounted directory, and are not themselves mounted. */
export function findUnopenedArchives({ catalog, game, disk }: Session, label?: string): Set<string> {
  const mountedPaths = new Set(catalog.layers.map((layer) => layer.path));
  const unwatchedDisk = disk.unwatched();
  /** One file answers for its type, as there may be 100,000. */
  const isArchiveByExtension = new Map<string, boolean>();
  const archives = new Set<string>();
  for (const layer of catalog.layers) {
    if (layer.storage !== 'folder' || (label !== undefined && layer.label !== label)) continue;
    for (const [entry, name] of namesIn(layer).entries()) {
      const isArchive = isArchiveByExtension.getOrInsertComputed(extensionOf(name), () => {
        const { file } = layer.locate(entry);
        const kind = game.recognise(unwatchedDisk, file);
        // A module may also be recognised by a JSON file that describes it, which is no archive.
        return kind === 'archive' || (kind === 'module' && extensionOf(file) !== 'json');
      });
      if (isArchive && !mountedPaths.has(layer.locate(entry).file)) archives.add(name);
    }
  }
  return archives;
}

export function describeUnopenedArchives(names: ReadonlySet<string>): string {
  return `${counted(names.size, 'archive was', 'archives were')} not opened: ${someOf([...names], 10)}. Check each by its own path, or mount it with --add`;
}
