import type { Layer } from '../../../src-shared/games/layer.js';
import type { SourceRequest } from '../../../src-shared/requests.js';
import { recordDiskAccesses, type DiskAccesses } from '../../catalog/read-guard.js';
import { TableCache } from '../../catalog/table-cache.js';
import type { Home } from '../../places.js';
import { openSession, type Session } from '../../workbench/session.js';

/** Where opening a source leads. */
export interface SourcePaths extends DiskAccesses {
  /** Undefined if it failed to open. */
  readonly session?: Session;
  /** The user directory, the layers and the side files. */
  readonly mounted: readonly string[];
}

/** Opens `request` unconfined, in the host's thread. Nothing that it reads reaches the page. */
export async function findSourcePaths(request: SourceRequest, home: Home): Promise<SourcePaths> {
  const tables = new TableCache(home.cache);
  // The workbench reports a failure when it opens the source in its turn.
  const { result: session, ...accesses } = await recordDiskAccesses(() =>
    openSession(request, { tables, toleratesLoss: true }).catch(() => undefined),
  );
  tables.flush();
  if (!session) return { ...accesses, mounted: [] };
  const { userFolder, sideFiles } = session.mount;
  const mounted = [
    ...(userFolder ? [userFolder] : []),
    ...[...session.catalog.layers, ...sideFiles].map((each) => each.path),
  ];
  return { ...accesses, session, mounted };
}

/** The files that hold an archive's entries, such as the BIFs of a key. */
export function listDataFiles(layer: Layer): string[] {
  const files = new Set<string>();
  if (layer.storage === 'archive')
    for (let entry = 0; entry < layer.count; entry++) files.add(layer.locate(entry).file);
  return [...files];
}
