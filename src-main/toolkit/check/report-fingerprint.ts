import { createHash } from 'node:crypto';
import type { Session } from '../../workbench/session.js';
import { Slices } from '../../workbench/slices.js';

/**
 * Differs between two readings of a source if a mounted file has been changed, added or removed. It stats every loose
 * file through `disk`, so the session's watcher reports an edit to any of them from then on.
 */
export async function computeSourceFingerprint({ catalog, disk, mount }: Session): Promise<string> {
  const hash = createHash('sha1');
  const addFile = (file: string): void => void hash.update(`${file}\n${disk.firstStamp(file)}\n`);
  const slices = new Slices();
  for (const layer of catalog.layers) {
    addFile(layer.path);
    for (let entry = 0; layer.storage === 'folder' && entry < layer.count; entry++) {
      if (slices.isOver) await slices.next();
      addFile(layer.locate(entry).file);
    }
  }
  for (const { path } of mount.sideFiles) addFile(path);
  return hash.digest('hex');
}
