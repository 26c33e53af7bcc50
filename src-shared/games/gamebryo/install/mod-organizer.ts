import { decodeUtf8 } from '../../../bytes/code-pages.js';
import { readIni } from '../../../bytes/ini.js';
import { createWarning } from '../../../diagnostics/diagnostic.js';
import { baseName, parentOf } from '../../../names.js';
import { findPath, isFolder, type Disk, type Machine } from '../../disk.js';
import type { MountRequest, Variants } from '../../game.js';
import { describeWritten } from '../../network-paths.js';
import { TITLES, type Title } from '../titles.js';
import { installAt, type Install } from './identify.js';
import { stackGame } from './order.js';
import { guessUserFolders, readLines, readSettings } from './settings.js';
import { isArchiveName, Kind, topFiles, type DataFolder, type Stack } from './stack.js';
import { findWritten } from './written-paths.js';

const SETTINGS = 'ModOrganizer.ini';
const MOD_LIST = 'modlist.txt';

/** What a source is of Mod Organizer 2. */
export interface Managed {
  /** The folder with ModOrganizer.ini, or else the one that `profiles` is in. */
  readonly instance: string;
  readonly profile?: string;
}

export interface ManagedGame {
  readonly name: string;
  readonly title?: Title;
  readonly hasGame: boolean;
  readonly userFolder?: string;
  readonly variants?: Variants;
}

type Setting = (key: string) => string | undefined;

/** Takes an instance's folder or its INI file, or a profile's folder or its list of mods. */
export function managedAt(disk: Disk, path: string): Managed | undefined {
  const isList = [SETTINGS, MOD_LIST].some((name) => name.toLowerCase() === baseName(path).toLowerCase());
  if (!isList && !isFolder(disk, path)) return undefined;
  const folder = isList ? parentOf(path) : path;
  const isInstance = (each: string): boolean =>
    findPath(disk, each, SETTINGS) !== undefined ||
    (findPath(disk, each, 'mods') !== undefined && profilesIn(disk, findPath(disk, each, 'profiles')).length > 0);
  if (isInstance(folder)) return { instance: folder };
  if (!findPath(disk, folder, MOD_LIST)) return undefined;
  const instance = parentOf(parentOf(folder));
  const isProfile = isInstance(instance) || /^profiles$/i.test(baseName(parentOf(folder)));
  return isProfile ? { instance, profile: folder } : undefined;
}

function profilesIn(disk: Disk, folder: string | undefined): string[] {
  const entries = folder === undefined ? [] : disk.list(folder).filter((entry) => entry.isFolder);
  return entries.map(({ name }) => disk.resolve(folder!, name)).filter((profile) => findPath(disk, profile, MOD_LIST));
}

/** The instances that are not portable. */
export function globalInstances(disk: Disk, { environment }: Machine): string[] {
  const parent = findPath(disk, environment['LOCALAPPDATA'], 'ModOrganizer');
  const folders = parent ? disk.list(parent).map(({ name }) => disk.resolve(parent, name)) : [];
  return folders.filter((folder) => findPath(disk, folder, SETTINGS));
}

function readInstance(reader: Pick<Stack, 'disk' | 'warnings'>, instance: string): Setting {
  const file = findPath(reader.disk, instance, SETTINGS);
  const values = file ? readIni(readSettings(reader, file), 'utf-8') : new Map<string, string>();
  return (key) => unescapeQt(values.get(key) ?? '') || undefined;
}

export function managedTitle(disk: Disk, instance: string): Title | undefined {
  return titleNamed(readInstance({ disk, warnings: [] }, instance));
}

function titleNamed(setting: Setting): Title | undefined {
  return TITLES.find(({ managedAs }) => managedAs.test(setting('general.gamename') ?? ''));
}

/** Qt doubles backslashes and writes other letters as numbers, which in a `@ByteArray` are bytes of UTF-8. */
function unescapeQt(value: string): string {
  const inner = /^@ByteArray\((.*)\)$/.exec(value)?.[1];
  const text = (inner ?? value).replace(
    /\\(?:([\\"])|x([\da-f]{2,4}))/gi,
    (_, sign?: string, number = '') => sign ?? String.fromCharCode(parseInt(String(number), 16)),
  );
  if (inner === undefined || !inner.includes('\\x') || /[\u0100-\uffff]/.test(text)) return text;
  return decodeUtf8(Uint8Array.from(text, (letter) => letter.charCodeAt(0)));
}

/** One of an instance's folders, which its settings may have moved. */
function folderOf(disk: Disk, instance: string, setting: Setting, key: string, usual: string): string | undefined {
  const base = findWritten(disk, instance, setting('settings.base_directory') ?? '.') ?? instance;
  const written = (setting(`settings.${key}`) ?? usual).replace(/^%BASE_DIR%/i, '.');
  // An instance that was copied from another computer has its folders in the usual places.
  return findWritten(disk, base, written) ?? findPath(disk, base, usual);
}

export function stackManaged(
  stack: Stack,
  managed: Managed,
  { user, variant }: MountRequest,
  machine: Machine,
  findInstall: (title: Title) => Install | undefined,
): ManagedGame {
  const { disk } = stack;
  const instance = instanceOf(stack, managed, machine);
  const setting = readInstance(stack, instance);
  const folder = (key: string, usual: string): string | undefined => {
    const path = folderOf(disk, instance, setting, key, usual);
    const written = setting(`settings.${key}`);
    if (path === undefined && written !== undefined) {
      const message = `${key} is ${describeWritten(disk, instance, written)}, but there is no such folder. Correct it in Mod Organizer's settings`;
      stack.warnings.push(createWarning('missing-path', message, { resource: SETTINGS, data: { path: written } }));
    }
    return path;
  };
  const profiles = profilesIn(
    disk,
    managed.profile ? parentOf(managed.profile) : folder('profiles_directory', 'profiles'),
  );
  const named = (name?: string): string | undefined =>
    profiles.find((each) => baseName(each).toLowerCase() === name?.toLowerCase());
  const profile =
    named(variant) ?? managed.profile ?? named(setting('general.selected_profile')) ?? named('Default') ?? profiles[0];
  if (!profile) throw new Error(`${instance}: this Mod Organizer instance has no profile with a ${MOD_LIST}`);

  const install = gameOf(stack, instance, setting, findInstall);
  const title = install?.title ?? titleNamed(setting);
  const overwrite = folder('overwrite_directory', 'overwrite');
  const folders: DataFolder[] = [
    ...(install ? [{ path: install.data, kind: Kind.loose }] : []),
    ...enabledMods(stack, profile, folder('mod_directory', 'mods')),
    ...(overwrite ? [{ path: overwrite, kind: Kind.overwrite, label: 'Overwrite' }] : []),
  ];
  const userFolder = user ?? (install && guessUserFolders(disk, machine, install).ini);
  if (!user && userFolder) stack.notes.push(`Guessed that the user folder is ${userFolder}`);
  if (title) {
    const iniFolders = [install?.root, userFolder, usesOwnIni(stack, profile) ? profile : undefined];
    const pluginList = findPath(disk, profile, 'plugins.txt');
    stackGame(stack, { title, root: install?.root, folders, iniFolders, pluginList, isManaged: true });
  } else {
    for (const file of topFiles(disk, folders).values())
      if (isArchiveName(file.name)) stack.addArchive(file, Kind.archive);
    for (const each of folders) stack.addLoose(each);
  }

  const choices = profiles.map((each) => ({ id: baseName(each).toLowerCase(), label: baseName(each) }));
  return {
    name: `${title?.name ?? baseName(instance)} · ${baseName(profile)}`,
    title,
    hasGame: install !== undefined,
    userFolder,
    variants: { title: 'Profile', choices, chosen: baseName(profile).toLowerCase() },
  };
}

/** An instance that is not portable keeps its settings apart from its profiles. */
function instanceOf(stack: Stack, { instance, profile }: Managed, machine: Machine): string {
  const { disk } = stack;
  if (findPath(disk, instance, SETTINGS)) return instance;
  const profiles = profile ? parentOf(profile) : findPath(disk, instance, 'profiles');
  const around = disk.unwatched();
  const profilesOf = (each: string): string | undefined =>
    folderOf(around, each, readInstance({ disk: around, warnings: [] }, each), 'profiles_directory', 'profiles');
  return globalInstances(around, machine).find((each) => profilesOf(each) === profiles) ?? instance;
}

function gameOf(
  { disk, notes, warnings }: Stack,
  instance: string,
  setting: Setting,
  findInstall: (title: Title) => Install | undefined,
): Install | undefined {
  const written = setting('general.gamepath');
  const title = titleNamed(setting);
  const root = written && findWritten(disk, instance, written);
  const data = root && (findPath(disk, root, 'Data Files') ?? findPath(disk, root, 'Data'));
  const install = root && installAt(disk, root);
  // The instance knows which game it manages, where the folder leaves doubt.
  if (root && data && title) return { title, root, data };
  if (install) return install;
  const guess = title && findInstall(title);
  if (guess) notes.push(`Guessed that the game is the one in ${guess.root}`);
  else if (written) {
    const place = describeWritten(disk, instance, written);
    const message = `no game that is supported is at ${place}, so only the mods are mounted. Correct gamePath`;
    warnings.push(createWarning('missing-path', message, { resource: SETTINGS, data: { path: written } }));
  } else notes.push(`No ${SETTINGS} says where the game is, so only the mods are mounted`);
  return guess;
}

/** The lowest first. The list has the highest first, `-` for what is off and `*` for what is in the game's own folder. */
function enabledMods(stack: Stack, profile: string, modsFolder: string | undefined): DataFolder[] {
  const { disk } = stack;
  const lines = readLines(stack, findPath(disk, profile, MOD_LIST)!, 'utf-8').filter(
    ({ text }) => !/^[-*]|_separator$/.test(text),
  );
  const linesByName = Map.groupBy(lines, ({ text }) => text.replace(/^\+/, '').trim());
  linesByName.delete('');
  return [...linesByName].toReversed().flatMap(([name, [first]]) => {
    const path = findPath(disk, modsFolder, name);
    if (path && isFolder(disk, path)) return { path, kind: Kind.mod, label: baseName(path) };
    const message = `the mod ${name} is enabled, but there is no such folder. Install it again, or disable it`;
    stack.warnings.push(
      createWarning('missing-mod', message, { resource: MOD_LIST, location: { line: first!.line }, data: { name } }),
    );
    return [];
  });
}

function usesOwnIni(stack: Stack, profile: string): boolean {
  const file = findPath(stack.disk, profile, 'settings.ini');
  return !file || readIni(readSettings(stack, file), 'utf-8').get('general.localsettings')?.toLowerCase() !== 'false';
}
