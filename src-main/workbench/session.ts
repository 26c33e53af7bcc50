import path from 'node:path';
import { setImmediate as yieldToEvents } from 'node:timers/promises';
import type { Losses, Progress } from '../../src-shared/api.js';
import { messageOf } from '../../src-shared/bytes/format-error.js';
import { DEMO } from '../../src-shared/demo.js';
import { createWarning, formatDiagnostics, type Diagnostic } from '../../src-shared/diagnostics/diagnostic.js';
import type { Machine } from '../../src-shared/games/disk.js';
import type { Game, Mount, SourceKind } from '../../src-shared/games/game.js';
import type { Layer } from '../../src-shared/games/layer.js';
import type { Resources } from '../../src-shared/games/resources.js';
import { createUnreadableLayerWarning } from '../../src-shared/games/source-diagnostics.js';
import { counted, someOf } from '../../src-shared/names.js';
import type { SourceRequest } from '../../src-shared/requests.js';
import { suggestOrList } from '../../src-shared/suggest.js';
import { DecodedCache } from '../catalog/decoded-cache.js';
import { NodeDisk } from '../catalog/node-disk.js';
import { nodeMachine } from '../catalog/node-machine.js';
import { cachedNameTable } from '../catalog/cached-name-table.js';
import { Catalog } from '../catalog/catalog.js';
import { RecordedResources } from '../catalog/recorded-resources.js';
import type { TableCache } from '../catalog/table-cache.js';
import { builtPath, resolveTyped } from '../places.js';
import { deduplicateLayers, deduplicatePaths } from '../opening/duplicate-mounts.js';
import { createLayerHost } from '../opening/layer-host.js';
import { recognise } from './recognise.js';
import { findSourceDiagnostics, rejectCompressedArchive } from '../opening/source-validation.js';

export interface OpenSettings {
  readonly tables: TableCache;
  readonly machine?: Machine;
  /** For a window, which outlives its files: a user folder, module, server or added path that has gone is a warning. */
  readonly toleratesLoss?: boolean;
  /** An earlier reading. What it made of files that have not changed is shared: the index, and all that it decoded. */
  readonly previous?: Session;
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

/** One reading of a source. When its files or its module change, a new one replaces it. */
export class Session {
  constructor(
    /** With absolute paths. */
    readonly request: SourceRequest,
    /** The source's path. */
    readonly root: string,
    readonly kind: SourceKind,
    readonly disk: NodeDisk,
    readonly mount: Mount,
    readonly catalog: Catalog,
    readonly warnings: readonly Diagnostic[],
    /** For opening further sources, and this one again in other threads. */
    readonly settings: Pick<OpenSettings, 'tables' | 'machine'>,
    readonly game: Game,
    readonly decoded = new DecodedCache(disk, undefined, request.codePage),
    readonly losses?: Losses,
  ) {}

  resources(): RecordedResources {
    return new RecordedResources([this.catalog], this.decoded);
  }

  /** For a pass over many files, whose record nobody wants. */
  resourcesInPassing(): Resources {
    const resources = this.resources();
    resources.isInPassing = true;
    return resources;
  }
}

/** Fails only when what the user named cannot be opened. Any other layer that fails becomes a warning. */
export async function openSession(asked: SourceRequest, settings: OpenSettings): Promise<Session> {
  const { tables, machine = nodeMachine, toleratesLoss, previous, signal, onProgress } = settings;
  const disk = new NodeDisk();
  const existing = (file: string, role: string): string => {
    const absolute = resolveTyped(file);
    if (disk.stat(absolute)) return absolute;
    throw new Error(`${file}: there is no such ${role}`);
  };
  const isDemo = asked.source === DEMO;
  const root = existing(isDemo ? builtPath('demo', 'game') : asked.source, 'file or folder');
  const isLost = (file: string | undefined): file is string =>
    toleratesLoss === true && file !== undefined && path.isAbsolute(file) && !disk.stat(file);
  const lost = [asked.user, asked.module, ...(asked.added ?? [])].filter(isLost);
  const user = asked.user && !lost.includes(asked.user) ? existing(asked.user, 'user folder') : undefined;
  if (user && !disk.stat(user)?.isFolder) throw new Error(`${asked.user}: the user folder is a file`);
  const allAdded = deduplicatePaths(
    (asked.added ?? []).map((file) => (lost.includes(file) ? file : existing(file, 'file or folder to add'))),
  );
  const added = allAdded.filter((file) => !lost.includes(file));
  const module = asked.module !== undefined && lost.includes(asked.module) ? undefined : asked.module;
  for (const file of [root, ...added]) rejectCompressedArchive(disk, file);
  // A module's name is no path, and its directory must not be watched.
  if (module !== undefined) rejectCompressedArchive(disk.unwatched(), path.resolve(module));

  const { game, kind } = await recognise(disk, root, asked.game);
  const host = createLayerHost(disk, tables);
  const mountUser = user ?? (isDemo ? builtPath('demo', 'user') : undefined);
  const mountWith = (server?: string): Mount =>
    game.mount({ ...asked, source: root, user: mountUser, module, added, server }, host, machine);
  const losses = lost.map((file) =>
    createWarning('missing-path', `${file} is gone, so it is not mounted`, { data: { path: file } }),
  );
  let { server } = asked;
  let mount: Mount;
  try {
    mount = mountWith(server);
  } catch (error) {
    if (!toleratesLoss || server === undefined) throw error;
    // If the fault is not the server's, this fails too.
    mount = mountWith((server = undefined));
    const message = `Opened without the server's content. ${messageOf(error)}`;
    losses.push(createWarning('missing-path', message, { data: { server: asked.server } }));
  }
  if (!toleratesLoss) checkVariant(mount, asked.variant);

  const openedLayers: Layer[] = [];
  const layerFailures: Diagnostic[] = [];
  for (const [done, plan] of mount.layers.entries()) {
    onProgress?.({ label: `Reading ${plan.label}`, done, total: mount.layers.length });
    await yieldToEvents();
    signal?.throwIfAborted();
    try {
      openedLayers.unshift(plan.open());
    } catch (error) {
      layerFailures.push(createUnreadableLayerWarning(plan.label, error));
    }
  }
  const layers = deduplicateLayers(openedLayers);
  const catalog = new Catalog(layers, previous?.catalog, () =>
    cachedNameTable(layers, tables, root, mount.module?.path),
  );
  const request = {
    ...asked,
    source: isDemo ? DEMO : root,
    user: user ?? asked.user,
    added: allAdded,
    module: module === undefined ? asked.module : mount.module?.path,
  };
  const sourceDiagnostics = findSourceDiagnostics(disk, { game, kind, root, user, layers });
  const warnings = [
    ...losses,
    ...sourceDiagnostics.warnings,
    ...mount.warnings,
    ...layerFailures,
    ...layers.toReversed().flatMap((layer) => layer.warnings),
    ...createDuplicateWarnings(catalog),
  ];
  const remaining = { ...request, user, added, server, module: module && request.module };
  return new Session(
    request,
    root,
    kind,
    disk,
    { ...mount, title: isDemo ? 'Demo' : mount.title, notes: [...mount.notes, ...sourceDiagnostics.notes] },
    catalog,
    warnings,
    { tables, machine },
    game,
    new DecodedCache(disk, previous?.root === root ? previous.decoded : undefined, asked.codePage),
    losses.length > 0 ? { messages: formatDiagnostics(losses), remaining } : undefined,
  );
}

function checkVariant({ title, variants }: Mount, asked: string | undefined): void {
  if (asked === undefined || asked.toLowerCase() === variants?.chosen) return;
  const known = variants?.choices.map(({ id }) => id);
  throw new Error(`${asked}: ${title} has no such variant${known ? suggestOrList(asked, known) : '. It has only one'}`);
}

function createDuplicateWarnings(catalog: Catalog): Diagnostic[] {
  return Array.from(catalog.duplicates, ([layer, ids]) => {
    const later = new Set(ids.map((id) => catalog.copyBelow(id)));
    const names = ids.filter((id) => !later.has(id)).map((id) => catalog.nameOf(id));
    const message = `${counted(names.length, 'name occurs', 'names occur')} more than once, and the first entry wins: ${someOf(names)}. Remove or rename the others`;
    return createWarning('duplicate-entry', message, { layer: layer.label, data: { names } });
  });
}
