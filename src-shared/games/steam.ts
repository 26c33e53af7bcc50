import { decodeUtf8 } from '../bytes/code-pages.js';
import { findPath, type Disk, type Machine } from './disk.js';

/** The folder of a game in each of Steam's libraries that has it. */
export function findSteamGame(disk: Disk, machine: Machine, folderName: string): string[] {
  const libraries = steamRoots(disk, machine).flatMap((root) => [root, ...librariesOf(disk, root)]);
  return libraries.flatMap((library) => findPath(disk, library, `steamapps/common/${folderName}`) ?? []);
}

function steamRoots(disk: Disk, machine: Machine): string[] {
  const inHome = (path: string): string => disk.resolve(machine.home, path);
  switch (machine.platform) {
    case 'windows':
      return [
        machine.readRegistry('HKCU\\Software\\Valve\\Steam', 'SteamPath'),
        machine.readRegistry('HKLM\\SOFTWARE\\WOW6432Node\\Valve\\Steam', 'InstallPath'),
        disk.resolve(machine.environment['ProgramFiles(x86)'] ?? 'C:\\Program Files (x86)', 'Steam'),
      ].filter((root) => root !== undefined);
    case 'macos':
      return [inHome('Library/Application Support/Steam')];
    case 'linux':
      return [
        '.local/share/Steam',
        '.steam/steam',
        '.var/app/com.valvesoftware.Steam/.local/share/Steam',
        'snap/steam/common/.local/share/Steam',
      ].map(inHome);
  }
}

function librariesOf(disk: Disk, root: string): string[] {
  const file = findPath(disk, root, 'steamapps/libraryfolders.vdf');
  if (!file) return [];
  try {
    const paths = decodeUtf8(disk.read(file)).matchAll(/"path"\s+"((?:[^"\\]|\\.)*)"/gi);
    return Array.from(paths, ([, path = '']) => path.replace(/\\(.)/g, '$1'));
  } catch {
    // An unreadable list only means fewer guesses.
    return [];
  }
}
