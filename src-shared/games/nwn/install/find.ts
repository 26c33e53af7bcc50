import { decodeTextFile } from '../../../bytes/code-pages.js';
import { findPath, isFolder, type Disk, type Machine } from '../../disk.js';
import type { Installation } from '../../game.js';
import { findGogGame } from '../../gog.js';
import { findSteamGame } from '../../steam.js';

export type Edition = 'enhanced' | 'original';

export const EDITION_TITLES: Record<Edition, string> = {
  enhanced: 'Neverwinter Nights: Enhanced Edition',
  original: 'Neverwinter Nights 1.69',
};

const GOG_FOLDER = 'Neverwinter Nights Enhanced Edition';
const GOG_IDS = ['1097893768', '1207658890'];
/** The stable and the preview build. */
const BEAMDOG_FOLDERS = ['00785', '00829'];
/** Without `music`, which any home directory has. */
const USER_SUBDIRECTORY = /^(hak|modules|override|tlk|portraits|development|patch|nwsync|localvault|ambient)$/i;

export function editionOf(disk: Disk, root: string): Edition | undefined {
  if (findPath(disk, root, 'data/nwn_base.key')) return 'enhanced';
  return findPath(disk, root, 'chitin.key') ? 'original' : undefined;
}

export function isUserDirectory(disk: Disk, directory: string): boolean {
  const names = disk.list(directory).map(({ name }) => name);
  if (names.some((name) => /^(nwn\.ini|userpatch\.ini|settings\.tml)$/i.test(name))) return true;
  const edition = editionOf(disk, directory);
  // Version 1.69 keeps the user's files in the installation.
  return edition ? edition === 'original' : names.some((name) => USER_SUBDIRECTORY.test(name));
}

export function findInstallations(disk: Disk, machine: Machine): Installation[] {
  const candidates: Record<string, (string | undefined)[]> = {
    NWN_ROOT: [machine.environment['NWN_ROOT']],
    Steam: findSteamGame(disk, machine, 'Neverwinter Nights'),
    GOG: gogFolders(disk, machine),
    Beamdog: beamdogFolders(disk, machine),
    BioWare: ['', 'WOW6432Node\\'].map((view) =>
      machine.readRegistry(`HKLM\\SOFTWARE\\${view}BioWare\\NWN\\Neverwinter`, 'Location'),
    ),
  };
  return Object.entries(candidates).flatMap(([store, paths]) =>
    paths.flatMap((path) => {
      const edition = path && editionOf(disk, path);
      return path && edition ? [{ title: EDITION_TITLES[edition], path, store }] : [];
    }),
  );
}

/** The Enhanced Edition's folder for the user's own files, if it is where it usually is. */
export function guessUserFolder(disk: Disk, machine: Machine): string | undefined {
  const { environment, platform, home, documents } = machine;
  const parent = platform === 'linux' ? disk.resolve(home, '.local/share') : documents;
  const guesses = [
    environment['NWN_HOME'],
    environment['NWN_USER_DIRECTORY'],
    disk.resolve(parent, 'Neverwinter Nights'),
  ];
  return guesses.find((guess) => guess && isFolder(disk, guess));
}

function gogFolders(disk: Disk, machine: Machine): (string | undefined)[] {
  return [
    ...GOG_IDS.map((id) => machine.readRegistry(`HKLM\\SOFTWARE\\WOW6432Node\\GOG.com\\Games\\${id}`, 'path')),
    ...findGogGame(disk, machine, [GOG_FOLDER, `${GOG_FOLDER}/game`]),
  ];
}

function beamdogFolders(disk: Disk, { platform, home, environment }: Machine): (string | undefined)[] {
  const settingsRoot = {
    windows: environment['APPDATA'],
    macos: disk.resolve(home, 'Library/Application Support'),
    linux: disk.resolve(home, '.config'),
  }[platform];
  const settings = findPath(disk, settingsRoot, 'Beamdog Client/settings.json');
  if (!settings) return [];
  try {
    const { folders } = JSON.parse(decodeTextFile(disk.read(settings), 'utf-8')) as { folders: string[] };
    return folders.flatMap((library) => BEAMDOG_FOLDERS.map((folder) => findPath(disk, library, folder)));
  } catch {
    // Unreadable settings only mean fewer guesses.
    return [];
  }
}
