import { decodeTextFile } from '../../../../bytes/code-pages.js';
import { FormatError } from '../../../../bytes/format-error.js';
import { baseName } from '../../../../names.js';
import type { Disk } from '../../../disk.js';
import type { Server } from '../../../game.js';
import type { Layer } from '../../../layer.js';
import { withLayer } from '../../../source-diagnostics.js';
import { readManifest, unpackSynced } from '../../formats/nwsync.js';
import { dateOf, NWSYNC, type Store } from './store.js';

export const MANIFEST_NAME = /^[\da-f]{40}$/i;

export function manifestsIn(disk: Disk, folder: string): string[] {
  const entries = disk.list(disk.resolve(folder, 'manifests'));
  return entries.flatMap(({ name, isFolder }) => (!isFolder && MANIFEST_NAME.test(name) ? [name] : []));
}

/** A server's own NWSync folder. `path` may be one of its manifests, which is then the only one. */
export function openRepository(disk: Disk, folder: string, path = folder): Store {
  const latestFile = disk.resolve(folder, 'latest');
  const latest =
    disk.stat(latestFile)?.isFolder === false ? decodeTextFile(disk.read(latestFile, 0, 128), 'utf-8').trim() : '';
  const dated = (path === folder ? manifestsIn(disk, folder) : [baseName(path)]).map((id) => {
    const file = disk.resolve(folder, `manifests/${id}`);
    const { module_name: name, created } = detailsOf(disk, `${file}.json`);
    const time = typeof created === 'number' ? created : (disk.stat(file)?.modified ?? 0) / 1000;
    return { time, server: { id, name: (typeof name === 'string' && name) || baseName(folder), date: dateOf(time) } };
  });
  const servers = dated
    .toSorted((a, b) => Number(b.server.id === latest) - Number(a.server.id === latest) || b.time - a.time)
    .map(({ server }) => server);
  return { path, servers, open: (server) => manifestLayer(disk, folder, path, server) };
}

function detailsOf(disk: Disk, file: string): Record<string, unknown> {
  try {
    return { ...(JSON.parse(decodeTextFile(disk.read(file), 'utf-8')) as object) };
  } catch {
    // The file beside a manifest is optional, and gives only its name and date.
    return {};
  }
}

function manifestLayer(disk: Disk, folder: string, path: string, { id, name }: Server): Layer {
  const manifest = readManifest(disk.read(disk.resolve(folder, `manifests/${id}`)), `manifests/${id}`);
  const locate: Layer['locate'] = (entry) => {
    const { hash, size } = manifest.contentOf(entry);
    const file = disk.resolve(folder, `data/sha1/${hash.slice(0, 2)}/${hash.slice(2, 4)}/${hash}`);
    return disk.stat(file) ? { file, size } : { file, size: 0, unavailable: `${file} is missing` };
  };
  return {
    label: name,
    kind: NWSYNC,
    path,
    storage: 'archive',
    names: manifest.names,
    count: manifest.count,
    warnings: withLayer(manifest.warnings, name),
    locate,
    read(entry, source) {
      const { file, unavailable } = locate(entry);
      if (unavailable) throw new FormatError(source, unavailable);
      return unpackSynced(disk.read(file), source);
    },
  };
}
