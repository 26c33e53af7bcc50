import { FormatError } from '../../../../bytes/format-error.js';
import type { Diagnostic } from '../../../../diagnostics/diagnostic.js';
import { baseName, parentOf, someOf } from '../../../../names.js';
import { findPath, isFolder, type Disk } from '../../../disk.js';
import type { MountRequest, Server } from '../../../game.js';
import type { Layer } from '../../../layer.js';
import { toRecoveredWarning } from '../../../source-diagnostics.js';
import type { Folders } from '../folders.js';
import { DOWNLOADS_INDEX, openDownloads } from './downloads.js';
import { MANIFEST_NAME, manifestsIn, openRepository } from './repository.js';
import type { Store } from './store.js';

/** How much of a manifest's hash names it. */
const SHORTEST_ID = 6;

/** How to open a path, if it is NWSync's: either kind of folder, the index of downloads, or one manifest. */
export function findStore(disk: Disk, path: string): (() => Store) | undefined {
  const [name, parent] = [baseName(path), parentOf(path)];
  if (isFolder(disk, path)) {
    if (findPath(disk, path, DOWNLOADS_INDEX)) return () => openDownloads(disk, path);
    return manifestsIn(disk, path).length > 0 ? () => openRepository(disk, path) : undefined;
  }
  if (name.toLowerCase() === DOWNLOADS_INDEX) return () => openDownloads(disk, parent, path);
  const isManifest = MANIFEST_NAME.test(name) && baseName(parent) === 'manifests';
  return isManifest ? () => openRepository(disk, parentOf(parent), path) : undefined;
}

/** The NWSync content that one mount can reach: the user's downloads, and folders given as the source or added. */
export class NwSync {
  readonly servers: readonly Server[];
  readonly chosen?: Server;
  readonly notes: string[] = [];
  readonly warnings: Diagnostic[] = [];
  /** Those opened so far, the highest last. */
  readonly layers: Layer[] = [];
  private readonly given: readonly Store[];
  private readonly downloads?: Store;

  constructor(folders: Folders, { source, added, server }: MountRequest) {
    const { disk } = folders;
    this.given = [source, ...added].flatMap((path) => findStore(disk, path)?.() ?? []);
    const folder = folders.aliased('nwsync');
    try {
      if (folder && !this.given.some(({ path }) => path === folder)) this.downloads = findStore(disk, folder)?.();
    } catch (error) {
      if (server !== undefined) throw error;
      this.warnings.push(toRecoveredWarning(error, 'No servers are listed'));
    }
    this.servers = [...this.given, this.downloads].flatMap((store) => store?.servers ?? []);
    this.chosen = server === undefined ? undefined : findServer(this.servers, server, folders.user);
  }

  /** The chosen server, if it is among the user's downloads. */
  downloaded(): Layer | undefined {
    const { downloads, chosen } = this;
    return chosen && downloads?.servers.includes(chosen) ? this.open(downloads, chosen) : undefined;
  }

  /** For the source or an added path: the chosen manifest if it has that, or else its newest. */
  layerAt(path: string): Layer | undefined {
    const store = this.given.find((each) => each.path === path);
    if (!store) return undefined;
    const server = store.servers.find((each) => each === this.chosen) ?? store.servers[0];
    if (!server)
      throw new FormatError(
        baseName(path),
        `nothing has been downloaded into it, or its ${DOWNLOADS_INDEX} is corrupt. Join the server in the game again`,
      );
    if (server !== this.chosen && store.servers.length > 1)
      this.notes.push(
        `Mounted the newest of ${store.servers.length} manifests in ${path}: ${server.name}, ${server.id}`,
      );
    return this.open(store, server);
  }

  private open(store: Store, server: Server): Layer {
    const layer = store.open(server);
    this.layers.push(layer);
    return layer;
  }
}

/** By name, address or hash; or by a part of one name or address. A name means its newest manifest. */
function findServer(servers: readonly Server[], wanted: string, user: string | undefined): Server {
  const lower = wanted.toLowerCase();
  const textsOf = ({ name, address = name }: Server): string[] => [name.toLowerCase(), address.toLowerCase()];
  const exact = servers.find(
    (server) => textsOf(server).includes(lower) || (lower.length >= SHORTEST_ID && server.id.startsWith(lower)),
  );
  if (exact) return exact;
  const close = servers.filter((server) => textsOf(server).some((text) => text.includes(lower)));
  const names = [...new Set((close.length > 0 ? close : servers).map(({ name }) => name))];
  if (close[0] && names.length === 1) return close[0];
  if (close[0]) throw new FormatError(wanted, `it could be any of these servers: ${someOf(names, 12)}`);
  const none = user ? `The game has downloaded nothing into ${user}` : 'No user folder is set';
  throw new FormatError(
    wanted,
    `there is no such server. ${names.length > 0 ? `There are: ${someOf(names, 12)}` : none}`,
  );
}
