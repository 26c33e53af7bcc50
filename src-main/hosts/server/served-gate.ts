import os from 'node:os';
import path from 'node:path';
import type { Input, Output, Reply, SessionInfo } from '../../../src-shared/api.js';
import { isWithinDirectory } from '../../../src-shared/games/content-walk.js';
import { sourceRequest, type Preferences, type SourceRequest } from '../../../src-shared/requests.js';
import { nodeMachine } from '../../catalog/node-machine.js';
import { getRealPath, readStats, type Access } from '../../catalog/path-grants.js';
import { confineWorkers, describeRefusal } from '../../catalog/read-guard.js';
import { builtPath, resolveTyped, type Home } from '../../places.js';
import { findInstallations } from '../../workbench/local-files.js';
import { Gate, isWhole, type Ask, type Call } from '../access/gate.js';
import { mentionsOf, type Mention } from '../access/request-paths.js';
import { listRequestPaths, SourceAccess } from './source-access.js';
import { WriteHistory } from './write-history.js';

/**
 * The gate of a served page. Anyone with the address can be that page, so unlike the desktop's gate it trusts no path
 * from a reply, and the workbench's threads check their own reads. Create it before the workbench.
 */
export class ServedGate extends Gate {
  private readonly history: WriteHistory;
  private readonly sources: SourceAccess;
  /** `listRequestKeys` of sources that were opened or remembered. The next run takes a remembered path as the user's choice. */
  private readonly rememberableKeys = new Set<string>();
  /** Readable, but not offered by the picker. */
  private readonly internalDirectories: readonly string[];
  private startDirectory?: string;
  private exportDirectory = '';

  constructor(forward: Call, home: Home, ask?: Ask) {
    super(forward, ask);
    const droppedDirectory = path.join(home.cache, 'dropped');
    this.history = new WriteHistory(home.settings, droppedDirectory);
    this.sources = new SourceAccess(this.chosen, this.history, home, (file) => this.obtain(file, 'read'));
    this.internalDirectories = [droppedDirectory, builtPath('demo')].map(getRealPath);
    for (const directory of this.internalDirectories) this.chosen.add(directory, 'read');
    confineWorkers(this.chosen);
  }

  /** Grants what the page starts with. Settings are read only now, before the page can save any. */
  async initialise(source: SourceRequest | undefined, allowedDirectories: readonly string[]): Promise<void> {
    if (source) await this.sources.trustSource(source);
    for (const directory of allowedDirectories) this.grant(directory, 'write');
    const reply = await this.forward('startUp', undefined);
    if ('error' in reply) throw new Error(reply.error);
    const { preferences, defaultFolder } = reply.value as Output<'startUp'>;
    this.grant(defaultFolder, 'write');
    const { recent = [], lastSource, savedLooks = [], exportFolder } = preferences;
    for (const request of [...recent.map((entry) => entry.request), ...(lastSource ? [lastSource] : [])]) {
      this.sources.addNamedRequest(request);
      this.markRememberable(request);
    }
    for (const file of savedLooks.map((look) => resolveTyped(look.file))) {
      if (readStats(file)?.isFile()) this.chosen.add(file, 'read');
    }
    // One export into the home directory must not open all of it to the page.
    if (exportFolder && isWhole(exportFolder) && !containsHomeDirectory(resolveTyped(exportFolder))) {
      this.grant(resolveTyped(exportFolder), 'write');
    }
    await this.findInstallations();
    const sourcePaths = source ? listRequestPaths(source) : [];
    this.startDirectory = allowedDirectories[0] ?? sourcePaths.find((file) => readStats(file)?.isDirectory());
    this.exportDirectory = defaultFolder;
  }

  override async call(method: unknown, input: unknown): Promise<Reply> {
    if (method === 'findInstallations') return { value: await this.findInstallations() };
    if (method === 'browse') return this.browse(input ?? {});
    // The target opens on an installation of its own.
    if (method === 'lift') await this.sources.grantFoundInstallations();
    return super.call(method, input);
  }

  protected override async dispatch(method: unknown, input: unknown): Promise<Reply> {
    for (const { text, use } of mentionsOf(method, input)) if (use === 'write') this.history.add(resolveTyped(text));
    const request =
      method === 'open' || method === 'checkInstallation' ? sourceRequest.safeParse(input).data : undefined;
    if (!request) return this.forward(method, input);
    const warnings = await this.sources.authorise(request);
    const reply = await this.forward(method, request);
    if (method !== 'open' || 'error' in reply || !reply.value) return reply;
    const session = reply.value as SessionInfo;
    this.markRememberable(session.request);
    return { value: { ...session, warnings: [...session.warnings, ...warnings] } };
  }

  /** Whether a path exists is itself not for the page to learn. A name that is no file is a resource's. */
  protected override needsGrant(file: string, use: Mention['use']): boolean {
    return use !== 'name' || super.needsGrant(file, use);
  }

  /** The page's own file picker grants nothing, so a path that is given as a name is asked about too. */
  protected override async obtain(file: string, use: Mention['use']): Promise<void> {
    if (!this.ask) throw new Error(`${file}: ${describeRefusal(file)}`);
    await super.obtain(file, use === 'name' ? 'read' : use);
  }

  protected override grant(file: string, access: Access): void {
    super.grant(file, access);
    if (access === 'read') this.sources.addNamedPath(file);
  }

  protected override filterSettings(settings: Preferences): Preferences {
    const { recent, lastSource, ...others } = super.filterSettings(settings);
    const isRememberable = (request: SourceRequest): boolean =>
      listRequestKeys(request).every((key) => this.rememberableKeys.has(key));
    return {
      ...others,
      ...(recent && { recent: recent.filter(({ request }) => isRememberable(request)) }),
      ...(lastSource !== undefined && { lastSource: lastSource && isRememberable(lastSource) ? lastSource : null }),
    };
  }

  private markRememberable(request: SourceRequest): void {
    for (const key of listRequestKeys(request)) this.rememberableKeys.add(key);
  }

  /** In the host's thread, as it reads the stores' own files. */
  private async findInstallations(): Promise<Output<'findInstallations'>> {
    const installations = await this.sources.enqueue(() => findInstallations(nodeMachine));
    for (const installation of installations) this.sources.addFoundInstallation(installation.path);
    return installations;
  }

  /** The picker lists at each keystroke, passively, which must neither prompt nor reveal what lies outside. */
  private async browse({ folder: typed, isPassive }: Input<'browse'>): Promise<Reply> {
    const asked = resolveTyped(typed || (this.startDirectory ?? (isPassive ? '~' : this.exportDirectory)));
    const isAllowed = this.chosen.covers(asked, 'read');
    if (isPassive && !isAllowed) {
      const entries = this.chosen
        .listDirectories()
        .filter((directory) => !this.internalDirectories.includes(directory))
        .map((directory) => ({ name: directory, path: directory, isFolder: true }));
      const remedy = this.ask
        ? 'If you choose it, answer the question in the terminal'
        : 'To allow it, start Menagerie with --allow';
      const restriction = `This path is outside the allowed directories, which are listed here. ${remedy}.`;
      return { value: { asked, folder: path.dirname(asked), entries, restriction } };
    }
    const reply = await super.call('browse', { folder: asked });
    if ('error' in reply) return reply;
    const { parent, entries, ...listing } = reply.value as Output<'browse'>;
    // A listing is of the nearest directory that exists, which may lie above the allowed one.
    const isListed = this.chosen.covers(listing.folder, 'read');
    const hasParent = parent !== undefined && (isPassive || this.chosen.covers(parent, 'read'));
    return { value: { ...listing, parent: hasParent ? parent : undefined, entries: isListed ? entries : [] } };
  }
}

function containsHomeDirectory(directory: string): boolean {
  return isWithinDirectory(getRealPath(os.homedir()), getRealPath(directory));
}

/** Each path of `request`. A user directory is keyed with its source too, as its settings depend on the game. */
function listRequestKeys(request: SourceRequest): string[] {
  const paths = listRequestPaths(request);
  return request.user ? [...paths, paths.slice(0, 2).join('\0')] : paths;
}
