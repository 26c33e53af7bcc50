import { decodeTextFile, splitLines, type TextEncoding } from '../../../bytes/code-pages.js';
import { readIni } from '../../../bytes/ini.js';
import { rejectUnmarkedUtf16 } from '../../../bytes/text-file.js';
import { withDefaultResource } from '../../../diagnostics/diagnostic.js';
import { baseName, parentOf } from '../../../names.js';
import { findPath, isFolder, type Disk, type Machine } from '../../disk.js';
import { toRecoveredWarning } from '../../source-diagnostics.js';
import { TITLES, type Title } from '../titles.js';
import type { Install } from './identify.js';
import type { Stack } from './stack.js';

/** Where a player's INI files and plugins.txt are. */
export interface UserFolders {
  readonly ini?: string;
  readonly plugins?: string;
}

const LARGEST_SETTINGS = 16 << 20;
const DOCUMENTS = ['Documents', 'My Documents'];
const LOCAL_DATA = ['AppData/Local', 'Local Settings/Application Data'];

/** A file that cannot be read is a warning, and counts as empty. */
export function readSettings({ disk, warnings }: Pick<Stack, 'disk' | 'warnings'>, path: string): Uint8Array {
  try {
    const bytes = disk.read(path, 0, LARGEST_SETTINGS);
    rejectUnmarkedUtf16(bytes, path);
    return bytes;
  } catch (error) {
    warnings.push(withDefaultResource(toRecoveredWarning(error, 'It was taken to be empty'), path));
    return new Uint8Array();
  }
}

export interface SettingsLine {
  readonly text: string;
  /** From 1. */
  readonly line: number;
}

/** Trimmed, without empty lines and comments. */
export function readLines(stack: Stack, path: string, encoding: TextEncoding): SettingsLine[] {
  return splitLines(decodeTextFile(readSettings(stack, path), encoding), path)
    .map((text, index) => ({ text: text.trim(), line: index + 1 }))
    .filter(({ text }) => text !== '' && !text.startsWith('#'));
}

/** The game's INI files in these folders, as one. A later folder, and a later file in it, overrules an earlier one. */
export function readGameIni(
  stack: Stack,
  { ini }: Title,
  folders: readonly (string | undefined)[],
): Map<string, string> {
  const names = [`${ini}_default.ini`, `${ini}.ini`, `${ini}Custom.ini`];
  const files = folders.flatMap((folder) => names.flatMap((name) => findPath(stack.disk, folder, name) ?? []));
  return new Map(files.flatMap((file) => [...readIni(readSettings(stack, file), stack.codePage)]));
}

/** The `drive_c` of the Wine prefix that a path is in. */
export function wineDriveAround(path: string): string | undefined {
  return /^(.*\/drive_c)(\/|$)/.exec(path)?.[1];
}

export function isUserDirectory(disk: Disk, directory: string): boolean {
  const iniNames = TITLES.flatMap(({ ini }) => [`${ini}.ini`, `${ini}Custom.ini`, `${ini}Prefs.ini`]);
  return [...iniNames, 'plugins.txt', 'Saves', 'openmw.cfg'].some(
    (name) => findPath(disk, directory, name) !== undefined,
  );
}

/** For a folder that the user named. plugins.txt is in it, or else in the same Windows account's application data. */
export function givenUserFolders(disk: Disk, machine: Machine, user: string): UserFolders {
  if (findPath(disk, user, 'plugins.txt')) return { ini: user, plugins: user };
  const account = parentOf(parentOf(parentOf(user)));
  const isInMyGames = /^my games$/i.test(baseName(parentOf(user)));
  const parents = [...LOCAL_DATA.map((local) => findPath(disk, account, local)), machine.environment['LOCALAPPDATA']];
  return { ini: user, plugins: isInMyGames ? firstFolder(disk, parents, [baseName(user)]) : undefined };
}

export function guessUserFolders(disk: Disk, machine: Machine, install: Install): UserFolders {
  const { title, root } = install;
  if (title.id === 'morrowind') return {};
  const accounts = wineAccounts(disk, install);
  const inAccounts = (paths: string[]): (string | undefined)[] =>
    accounts.flatMap((account) => paths.map((path) => findPath(disk, account, path)));
  const documents = [...inAccounts(DOCUMENTS), machine.documents].map((folder) => findPath(disk, folder, 'My Games'));
  const names = folderNames(disk, title, root);
  return {
    ini: firstFolder(disk, documents, names),
    plugins: firstFolder(disk, [...inAccounts(LOCAL_DATA), machine.environment['LOCALAPPDATA']], names),
  };
}

/** Editions that can be installed side by side keep their settings apart. */
function folderNames(disk: Disk, { id, folder }: Title, root: string): string[] {
  if (findPath(disk, root, 'SkyrimVR.exe')) return ['Skyrim VR'];
  if (findPath(disk, root, 'Fallout4VR.exe')) return ['Fallout4VR'];
  return id === 'skyrim-se' && findPath(disk, root, 'Galaxy64.dll') ? [`${folder} GOG`] : [folder];
}

/** In the prefix that the game is in, or the one that Proton keeps for it in the same Steam library. */
function wineAccounts(disk: Disk, { title, root }: Install): string[] {
  const steamApps = parentOf(parentOf(root));
  const protonDrives = /^steamapps$/i.test(baseName(steamApps))
    ? title.steamIds.map((id) => findPath(disk, steamApps, `compatdata/${id}/pfx/drive_c`))
    : [];
  const parents = [...protonDrives, wineDriveAround(root)].flatMap((drive) => findPath(disk, drive, 'users') ?? []);
  return parents.flatMap((users) => disk.list(users).map(({ name }) => disk.resolve(users, name)));
}

function firstFolder(disk: Disk, parents: readonly (string | undefined)[], names: string[]): string | undefined {
  const found = parents.flatMap((parent) => names.flatMap((name) => findPath(disk, parent, name) ?? []));
  return found.find((path) => isFolder(disk, path));
}
