import path from 'node:path';
import { DEMO } from '../../../src-shared/demo.js';
import { createWarning, type Diagnostic } from '../../../src-shared/diagnostics/diagnostic.js';
import type { SourceRequest } from '../../../src-shared/requests.js';
import { getRealPath, isNetworkPath, readStats } from '../../catalog/path-grants.js';
import { describeRefusal } from '../../catalog/read-guard.js';
import { resolveTyped, type Home } from '../../places.js';
import type { ChosenPaths } from '../access/chosen-paths.js';
import { findSourcePaths, listDataFiles, type SourcePaths } from './source-paths.js';
import type { WriteHistory } from './write-history.js';

/** Decides which of the paths that a source leads to, such as its user directory and aliases, a served page gets. */
export class SourceAccess {
  /** Real paths that the user named: SOURCE, found and recent installations, and what was allowed on the terminal. */
  private readonly namedPaths = new Set<string>();
  /** Those named as a user directory. A download that is SOURCE must not get its aliases followed by taking that role. */
  private readonly namedUserDirectories = new Set<string>();
  private pendingInstallations: string[] = [];
  private queue: Promise<unknown> = Promise.resolve();

  /** @param requestAccess Asks the user for a path, and throws on a refusal. */
  constructor(
    private readonly chosen: ChosenPaths,
    private readonly history: WriteHistory,
    private readonly home: Home,
    private readonly requestAccess: (file: string) => Promise<void>,
  ) {}

  addNamedPath(file: string): void {
    this.chosen.add(file, 'read');
    this.namedPaths.add(getRealPath(file));
  }

  addNamedRequest(request: SourceRequest): void {
    for (const file of listRequestPaths(request)) this.addNamedPath(file);
    if (request.user) this.namedUserDirectories.add(getRealPath(resolveTyped(request.user)));
    if (request.module && path.isAbsolute(request.module)) this.chosen.add(request.module, 'read');
  }

  addFoundInstallation(directory: string): void {
    if (!this.namedPaths.has(getRealPath(directory))) this.pendingInstallations.push(directory);
    this.addNamedPath(directory);
  }

  /** For the command line's source, which the page has had no chance to change. */
  async trustSource(request: SourceRequest): Promise<void> {
    this.addNamedRequest(request);
    this.grantAll(await this.enqueue(() => findSourcePaths(request, this.home)));
  }

  /**
   * Grants what `request` leads to if the user named it, and otherwise asks. Its own paths must be permitted already.
   * @returns A warning for each linked directory that stays unread.
   */
  async authorise(request: SourceRequest): Promise<Diagnostic[]> {
    const paths = await this.enqueue(() => findSourcePaths(request, this.home));
    if (this.isNamed(request) && !this.isInfluencedByPage(paths)) this.grantAll(paths);
    else if (paths.session) {
      const isNeeded = (file: string): boolean => this.isGrantable(file, paths) && !this.isMountable(file, paths);
      const needed = [...paths.mounted, ...paths.files].filter(isNeeded);
      if (needed.length > 0) await this.grantFoundInstallations();
      for (const file of needed) if (isNeeded(file)) await this.requestAccess(file);
      this.grantListings(paths);
    }
    return [...paths.directories]
      .filter((directory) => !this.chosen.coversListing(directory) && this.chosen.isEscapingLink(directory))
      .filter((directory) => this.chosen.covers(path.dirname(directory), 'read'))
      .map((directory) => createWarning('path-not-allowed', describeRefusal(directory), { resource: directory }));
  }

  /** Deferred until something needs it, as it opens each installation. */
  async grantFoundInstallations(): Promise<void> {
    for (const source of this.pendingInstallations.splice(0)) {
      const paths = await this.enqueue(() => findSourcePaths({ source }, this.home));
      if (!this.isInfluencedByPage(paths)) this.grantAll(paths);
    }
  }

  /** Runs the host's own uses of the disk one at a time, so that one's reads are not recorded as another's. */
  enqueue<Result>(operation: () => Promise<Result>): Promise<Result> {
    const result = this.queue.then(operation);
    this.queue = result.catch(() => undefined);
    return result;
  }

  private isNamed(request: SourceRequest): boolean {
    // The gate has judged a module's absolute path. A relative one is also looked for below the source.
    const isPathOrName = (text = ''): boolean => path.isAbsolute(text) || !/[/\\]/.test(text);
    return (
      [request.module, request.server, request.variant].every(isPathOrName) &&
      (!request.user || this.namedUserDirectories.has(getRealPath(resolveTyped(request.user)))) &&
      listRequestPaths(request).every((file) => this.namedPaths.has(getRealPath(file)))
    );
  }

  private isInfluencedByPage({ files }: SourcePaths): boolean {
    return files.values().some((file) => this.history.contains(file));
  }

  /** Users link an installation's directories and archives to other drives. A download's links lead nowhere. */
  private isGrantable(file: string, { session }: SourcePaths): boolean {
    return path.isAbsolute(file) && (session?.kind === 'installation' || !this.chosen.isEscapingLink(file));
  }

  private isMountable(file: string, { session }: SourcePaths): boolean {
    if (this.chosen.covers(file, 'read')) return true;
    if (isNetworkPath(file)) return false;
    return (
      !readStats(file) ||
      (session?.kind === 'file' && file === path.dirname(session.root) && this.chosen.coversFiles(file))
    );
  }

  private grantAll(paths: SourcePaths): void {
    const { session, mounted, files, directories } = paths;
    const isNew = (file: string): boolean => !this.chosen.covers(file, 'read') && this.isGrantable(file, paths);
    const dataFiles = (session?.catalog.layers ?? []).filter((layer) => isNew(layer.path)).flatMap(listDataFiles);
    const modules = session?.mount.modules.map((module) => module.path) ?? [];
    for (const file of [...mounted, ...modules, ...dataFiles, ...files]) {
      if (!isNew(file)) continue;
      if (session?.kind !== 'file' || !directories.has(file)) {
        this.chosen.add(file, 'read');
        continue;
      }
      // A loose file mounts the directory that it lies in, which may be the home directory.
      const isMounted = (directory: string): boolean =>
        directory === file || directory.startsWith(path.join(file, path.sep));
      for (const directory of directories) {
        const isLinked = getRealPath(directory) !== path.join(getRealPath(file), path.relative(file, directory));
        if (isMounted(directory) && !isLinked) this.chosen.add(directory, 'files');
      }
    }
    this.grantListings(paths);
  }

  private grantListings(paths: SourcePaths): void {
    for (const directory of paths.directories) {
      if (!this.chosen.coversListing(directory) && this.isGrantable(directory, paths))
        this.chosen.add(directory, 'list');
    }
  }
}

/** The absolute source, user directory and added paths. */
export function listRequestPaths({ source, user, added = [] }: SourceRequest): string[] {
  return [...(source === DEMO ? [] : [source]), ...(user ? [user] : []), ...added].map((file) => resolveTyped(file));
}
