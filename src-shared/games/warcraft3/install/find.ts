import { findPath, isFolder, type Disk, type Machine } from '../../disk.js';
import type { Installation } from '../../game.js';
import { readBuildInfo, type Build } from '../formats/casc/build.js';

/** The lowest first. */
export const CLASSIC_ARCHIVES = [
  'War3.mpq',
  'War3Local.mpq',
  'War3x.mpq',
  'War3xLocal.mpq',
  'War3Patch.mpq',
  'Deprecated.mpq',
];

export interface Install {
  readonly title: string;
  /** For one whose files are in a CASC storage. */
  readonly build?: Build;
}

const FOLDER_NAMES = ['Warcraft III', 'Warcraft 3', 'Warcraft III Public Test'];

export function installAt(disk: Disk, root: string): Install | undefined {
  const build = buildAt(disk, root);
  if (build) return { title: `Warcraft III ${/^\d+\.\d+/.exec(build['version'] ?? '')?.[0] ?? ''}`.trim(), build };
  if (findPath(disk, root, 'War3x.mpq')) return { title: 'Warcraft III: The Frozen Throne' };
  return findPath(disk, root, 'War3.mpq') ? { title: 'Warcraft III: Reign of Chaos' } : undefined;
}

/** Blizzard's other games have this file too, and name another product in it. */
function buildAt(disk: Disk, root: string): Build | undefined {
  const file = findPath(disk, root, '.build.info');
  if (!file || isFolder(disk, file) || !findPath(disk, root, 'Data')) return undefined;
  const build = readBuildInfo(disk.read(file)) ?? {};
  return /^(w3|war3|$)/i.test(build['product'] ?? '') ? build : undefined;
}

export function findInstallations(disk: Disk, machine: Machine): Installation[] {
  const inRegistry = (key: string, value: string): (string | undefined)[] =>
    ['HKCU\\Software', 'HKLM\\SOFTWARE\\WOW6432Node'].map((hive) => machine.readRegistry(`${hive}\\${key}`, value));
  const candidates = {
    Blizzard: [
      ...inRegistry('Blizzard Entertainment\\Warcraft III', 'InstallPath'),
      ...inRegistry('Microsoft\\Windows\\CurrentVersion\\Uninstall\\Warcraft III', 'InstallLocation'),
      ...inFolders(disk, programFolders(disk, machine)),
    ],
    Wine: inFolders(
      disk,
      wineDrives(disk, machine).flatMap((drive) => [`${drive}/Program Files (x86)`, `${drive}/Program Files`]),
    ),
  };
  return Object.entries(candidates).flatMap(([store, paths]) =>
    [...new Set(paths)].flatMap((path) => {
      const install = path && readableInstallAt(disk, path);
      return path && install ? [{ title: install.title, path, store }] : [];
    }),
  );
}

function readableInstallAt(disk: Disk, path: string): Install | undefined {
  try {
    return installAt(disk, path);
  } catch {
    // An unreadable folder only means fewer guesses.
    return undefined;
  }
}

function inFolders(disk: Disk, parents: readonly string[]): (string | undefined)[] {
  return parents.flatMap((parent) => FOLDER_NAMES.map((name) => findPath(disk, parent, name)));
}

function programFolders(disk: Disk, { platform, environment, home }: Machine): string[] {
  return {
    windows: [
      environment['ProgramFiles(x86)'] ?? 'C:\\Program Files (x86)',
      environment['ProgramFiles'] ?? 'C:\\Program Files',
    ],
    macos: ['/Applications', disk.resolve(home, 'Applications')],
    linux: [],
  }[platform];
}

/** Wine's own prefix, and those that Lutris makes. */
function wineDrives(disk: Disk, { platform, environment, home }: Machine): string[] {
  if (platform === 'windows') return [];
  const prefixes = [environment['WINEPREFIX'], '.wine', 'Games/battlenet', 'Games/warcraft-iii'];
  return prefixes.flatMap((prefix) => (prefix ? disk.resolve(home, `${prefix}/drive_c`) : []));
}

/** Where the game keeps the user's maps from version 1.28 on. */
export function guessUserFolder(disk: Disk, { platform, documents, home }: Machine): string | undefined {
  const guesses = [disk.resolve(documents, 'Warcraft III')];
  if (platform === 'macos') guesses.unshift(disk.resolve(home, 'Library/Application Support/Blizzard/Warcraft III'));
  return guesses.find((guess) => isFolder(disk, guess));
}

export function isUserDirectory(disk: Disk, directory: string): boolean {
  const names = ['Maps', 'Campaigns', 'CustomMapData', 'War3Preferences.txt', '_retail_/Maps'];
  return names.some((name) => findPath(disk, directory, name) !== undefined);
}
