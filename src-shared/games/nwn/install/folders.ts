import { toCodePage, type CodePage, type TextEncoding } from '../../../bytes/code-pages.js';
import { readIni } from '../../../bytes/ini.js';
import { createWarning, type Diagnostic } from '../../../diagnostics/diagnostic.js';
import { baseName, extensionOf, parentOf, withForwardSlashes } from '../../../names.js';
import { findPath, isFolder, type Disk } from '../../disk.js';
import { describeWritten, resolveWritten } from '../../network-paths.js';
import { toRecoveredWarning } from '../../source-diagnostics.js';

/** Each is both a folder's default name and its key in the `[Alias]` section of nwn.ini. */
export type Alias =
  | 'hak'
  | 'modules'
  | 'override'
  | 'tlk'
  | 'portraits'
  | 'development'
  | 'patch'
  | 'nwsync'
  | 'localvault'
  | 'saves'
  | 'ambient'
  | 'music';

/** A wrong path for one of these is reported even when no module needs the directory. */
const CONTENT_ALIASES: readonly Alias[] = ['hak', 'modules', 'override', 'tlk'];

const STEAM_APP_ID = '704450';

/** Where an installation and its user folder keep each kind of file. Either may be absent. */
export class Folders {
  readonly warnings: Diagnostic[] = [];
  readonly codePage?: CodePage;
  private readonly aliases: ReadonlyMap<string, string>;
  private readonly directoriesByAlias = new Map<Alias, string | undefined>();
  private readonly language?: string;

  constructor(
    readonly disk: Disk,
    readonly root: string | undefined,
    readonly user: string | undefined,
    /** Of the INI files. TOML is always UTF-8. */
    private readonly iniEncoding: TextEncoding = 'utf-8',
  ) {
    this.aliases = this.settings('nwn.ini');
    const settings = this.settings('settings.tml');
    this.codePage = toCodePage(Number(settings.get('game.language.codepage')?.replace(/^cp/i, '')));
    const installed = root === undefined ? [] : disk.list(this.inRoot('lang') ?? root).map(({ name }) => name);
    this.language = [settings.get('game.language.override'), 'en', ...installed].find(
      (code) => code && this.inRoot(`lang/${code}/data`),
    );
    for (const alias of CONTENT_ALIASES) this.aliased(alias);
  }

  inRoot(path: string): string | undefined {
    return findPath(this.disk, this.root, path);
  }

  /** The paths at which `dialog.tlk` is looked for, in order. Empty without an installation. */
  getDialogPaths(): string[] {
    const { disk, root, language = 'en' } = this;
    if (root === undefined) return [];
    return [`lang/${language}/data/dialog.tlk`, 'dialog.tlk'].map((path) => disk.resolve(root, path));
  }

  inLanguage(path: string): string | undefined {
    return this.language && this.inRoot(`lang/${this.language}/data/${path}`);
  }

  /** The folder that an alias points at, or the default one when its target is gone. */
  aliased(alias: Alias): string | undefined {
    return this.directoriesByAlias.getOrInsertComputed(alias, () => this.resolveAlias(alias));
  }

  /** Where the user should put a file of this kind, whether or not that directory exists. */
  getExpectedDirectory(alias: Alias): string | undefined {
    return this.aliased(alias) ?? (this.user && this.disk.resolve(this.user, alias));
  }

  private resolveAlias(alias: Alias): string | undefined {
    const { disk, user } = this;
    if (user === undefined) return undefined;
    const target = this.aliases.get(`alias.${alias}`);
    if (!target) return findPath(disk, user, alias);
    const exactPath = resolveWritten(disk, user, withForwardSlashes(target));
    const directory = exactPath && (isFolder(disk, exactPath) ? exactPath : findPath(disk, user, target));
    if (directory) return directory;
    const defaultDirectory = findPath(disk, user, alias);
    // The game creates its default directories when it first needs them.
    if (exactPath?.toLowerCase() === disk.resolve(user, alias).toLowerCase()) return defaultDirectory;
    const consequence = defaultDirectory ? `${defaultDirectory} is used instead` : `No ${alias} folder is mounted`;
    const problem = `the alias ${alias.toUpperCase()} names ${describeWritten(disk, user, target)}, which was not found`;
    this.warnings.push(
      createWarning('missing-path', `${problem}. ${consequence}. Correct the path under [Alias]`, {
        resource: 'nwn.ini',
        data: { alias, path: target },
      }),
    );
    return defaultDirectory;
  }

  /** This folder in every Steam Workshop item that has it. */
  inWorkshop(folder: string): string[] {
    // Only in a Steam library. Looking above any other installation would put an unrelated folder under watch.
    const steamApps =
      this.root && /^common$/i.test(baseName(parentOf(this.root))) ? parentOf(parentOf(this.root)) : undefined;
    const items = steamApps && findPath(this.disk, steamApps, `workshop/content/${STEAM_APP_ID}`);
    if (!items) return [];
    return this.disk.list(items).flatMap(({ name }) => findPath(this.disk, items, `${name}/${folder}`) ?? []);
  }

  /** An INI or TOML file in the user folder; empty when absent or unreadable. */
  settings(name: string): ReadonlyMap<string, string> {
    const path = findPath(this.disk, this.user, name);
    try {
      return path ? readIni(this.disk.read(path), extensionOf(name) === 'tml' ? 'utf-8' : this.iniEncoding) : new Map();
    } catch (error) {
      this.warnings.push(toRecoveredWarning(error, 'Its settings are ignored'));
      return new Map();
    }
  }

  /** The first of the folders that has this file. */
  findIn(folders: readonly (string | undefined)[], name: string): string | undefined {
    for (const folder of folders) {
      const path = findPath(this.disk, folder, name);
      if (path) return path;
    }
    return undefined;
  }
}
