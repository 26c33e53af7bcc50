import fs from 'node:fs';
import type { Layer } from '../../src-shared/games/layer.js';

/** Equal for all paths of one file or directory: other spellings, symbolic links and hard links. */
function getFileIdentity(path: string): string {
  try {
    const { dev, ino } = fs.statSync(path, { bigint: true });
    // Some network file systems report no inode number.
    return ino === 0n ? fs.realpathSync.native(path) : `${dev}:${ino}`;
  } catch {
    return path;
  }
}

/** Keeps the last path of each file, which is the one that is mounted highest. */
export function deduplicatePaths(paths: readonly string[]): string[] {
  const identities = paths.map(getFileIdentity);
  return paths.filter((_, index) => identities.lastIndexOf(identities[index]!) === index);
}

/**
 * Drops each layer that repeats a higher one. Layers of one file that differ in their names, such as the parts of a
 * map, are no repeats.
 * @param layers The highest first.
 */
export function deduplicateLayers(layers: readonly Layer[]): Layer[] {
  const identities = new Map<string, string>();
  const getIdentity = ({ path }: Layer): string => identities.getOrInsertComputed(path, getFileIdentity);
  const keptBySize = new Map<string, Layer[]>();
  return layers.filter((layer) => {
    const candidates = keptBySize.getOrInsertComputed(`${layer.count} ${layer.names.length}`, () => []);
    const isRepeat = candidates.some(
      (higher) =>
        Buffer.compare(higher.names, layer.names) === 0 &&
        getIdentity(higher) === getIdentity(layer) &&
        !isOtherPart(higher, layer),
    );
    if (!isRepeat) candidates.push(layer);
    return !isRepeat;
  });
}

/** Two maps of one campaign file can have equal names, and differ only in their labels. */
function isOtherPart(higher: Layer, lower: Layer): boolean {
  return higher.path === lower.path && higher.kind === lower.kind && higher.label !== lower.label;
}
