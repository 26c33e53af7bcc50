import { FormatError, messageOf } from '../../../../bytes/format-error.js';
import { SqliteDatabase, type SqliteTable } from '../../../../bytes/sqlite/database.js';
import type { SqliteRecord } from '../../../../bytes/sqlite/record.js';
import { createWarning } from '../../../../diagnostics/diagnostic.js';
import { baseName } from '../../../../names.js';
import { findPath, rangedFile, type Disk } from '../../../disk.js';
import type { Server } from '../../../game.js';
import type { Layer } from '../../../layer.js';
import { toRecoveredWarning, withLayer } from '../../../source-diagnostics.js';
import { EntryNames } from '../../formats/entry-names.js';
import { PACKED_HEADER_SIZE, unpackedSizeOf, unpackSynced } from '../../formats/nwsync.js';
import { MAX_RESREF_LENGTH } from '../../formats/resource-types.js';
import { dateOf, NWSYNC, type Store } from './store.js';

export const DOWNLOADS_INDEX = 'nwsyncmeta.sqlite3';
const SHARD = /^nwsyncdata_\d+\.sqlite3$/i;
const NOT_DOWNLOADED = 'the game has not downloaded it';

function openDatabase(disk: Disk, path: string): SqliteDatabase {
  const log = `${path}-wal`;
  return new SqliteDatabase(
    rangedFile(disk, path, baseName(path)),
    disk.stat(log) && rangedFile(disk, log, baseName(log)),
  );
}

/** What the game has downloaded: one database lists the manifests, and the others hold content by its hash. */
export function openDownloads(disk: Disk, folder: string, path = folder): Store {
  const index = openDatabase(disk, findPath(disk, folder, DOWNLOADS_INDEX)!);
  return {
    path,
    servers: listServers(index),
    open: (server) => ({ ...downloadLayer(disk, folder, index, server), path }),
  };
}

function listServers(index: SqliteDatabase): Server[] {
  const manifests = index.table('manifests');
  const metadata = index.has('manifest_metadata') ? index.table('manifest_metadata') : undefined;
  const timeOf = (row: SqliteRecord): number =>
    Math.max(...['created_at', 'last_used_at'].map((name) => row.number(manifests.optionalColumn(name))));
  const newestFirst = manifests
    .rows()
    .toReversed()
    .toSorted((a, b) => timeOf(b) - timeOf(a));
  return newestFirst.map((row) => {
    const id = row.text(manifests.column('sha1'));
    const address = row.text(manifests.optionalColumn('origin_url')) || undefined;
    const [about] = metadata?.where('manifest_sha1', id) ?? [];
    const name = about?.text(metadata!.optionalColumn('module_name')).trim() || address || id;
    return { id, name, address, date: dateOf(timeOf(row)) };
  });
}

function downloadLayer(disk: Disk, folder: string, index: SqliteDatabase, server: Server): Omit<Layer, 'path'> {
  const { names, hashes } = listResources(index, server);
  const { warnings: nameWarnings, ...table } = names.finish();
  const warnings = withLayer(nameWarnings, server.name);
  const shards = disk.list(folder).flatMap(({ name }): { path: string; contents: SqliteTable; data: number }[] => {
    if (!SHARD.test(name)) return [];
    const path = disk.resolve(folder, name);
    try {
      const contents = openDatabase(disk, path).table('resrefs');
      return [{ path, contents, data: contents.column('data') }];
    } catch (error) {
      warnings.push({ ...toRecoveredWarning(error, 'It was left out'), layer: server.name });
      return [];
    }
  });
  if (shards.length === 0 && table.count > 0) {
    const message = `its files are listed, but ${folder} has no nwsyncdata database to read them from. Join the server in the game to download them`;
    warnings.push(createWarning('missing-download', message, { layer: server.name }));
  }

  /** Nothing records which shard has a hash. One that is damaged matters only if no other has it. */
  function find(entry: number): { path: string; row: SqliteRecord; data: number } | string {
    let problem = NOT_DOWNLOADED;
    for (const { path, contents, data } of shards) {
      try {
        const [row] = contents.where('sha1', hashes[entry]!);
        if (row) return { path, row, data };
      } catch (error) {
        problem = messageOf(error);
      }
    }
    return problem;
  }

  return {
    ...table,
    label: server.name,
    kind: NWSYNC,
    storage: 'archive',
    warnings,
    locate(entry) {
      const found = find(entry);
      if (typeof found === 'string') return { file: folder, size: 0, unavailable: found };
      const { path, row, data } = found;
      // Servers share the shards, so only with the hash does the file tell one copy from another.
      const file = `${path}#${hashes[entry]}`;
      try {
        return { file, size: unpackedSizeOf(row.bytes(data, PACKED_HEADER_SIZE)) ?? row.sizeOf(data) };
      } catch (error) {
        return { file, size: 0, unavailable: messageOf(error) };
      }
    },
    read(entry, source) {
      const found = find(entry);
      if (typeof found === 'string') throw new FormatError(source, found);
      // A small file is a view of a cached page.
      return unpackSynced(found.row.bytes(found.data).slice(), source);
    },
  };
}

function listResources(index: SqliteDatabase, { id }: Server): { names: EntryNames; hashes: string[] } {
  const table = index.table('manifest_resrefs');
  const [name, type, hash] = [table.column('resref'), table.column('restype'), table.column('resref_sha1')];
  const names = new EntryNames(0);
  const hashes: string[] = [];
  const resref = new Uint8Array(MAX_RESREF_LENGTH);
  for (const row of table.where('manifest_sha1', id)) {
    resref.fill(0).set(row.bytes(name, MAX_RESREF_LENGTH));
    names.add(resref, 0, row.number(type), names.count);
    hashes.push(row.text(hash));
  }
  return { names, hashes };
}
