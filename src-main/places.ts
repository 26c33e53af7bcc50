import { existsSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';

/** The folder with package.json, whether this runs from the sources or from the build. */
export const PACKAGE_ROOT = findPackageRoot(import.meta.dirname);

/** Built files. A packaged app keeps those that workers read outside its archive. */
export function builtPath(...parts: string[]): string {
  return path.join(PACKAGE_ROOT.replace(/app\.asar$/, 'app.asar.unpacked'), 'out', ...parts);
}

/** Makes absolute a path that the user typed where no shell expands `~`. */
export function resolveTyped(typed: string): string {
  return path.resolve(typed.replace(/^~(?=$|[/\\])/, () => os.homedir()));
}

export interface Home {
  /** What the user made. */
  readonly settings: string;
  /** What can be deleted at no loss. */
  readonly cache: string;
}

export function findHome(environment = process.env): Home {
  const chosen = environment['MENAGERIE_HOME'];
  if (chosen) return { settings: path.resolve(chosen), cache: path.resolve(chosen, 'cache') };
  const under = (variable: string, fallback: string): string =>
    path.join(environment[variable] || path.join(os.homedir(), fallback), 'Menagerie');
  switch (process.platform) {
    case 'win32':
      return { settings: under('APPDATA', 'AppData/Roaming'), cache: under('LOCALAPPDATA', 'AppData/Local') };
    case 'darwin':
      return {
        settings: under('XDG_CONFIG_HOME', 'Library/Application Support'),
        cache: under('XDG_CACHE_HOME', 'Library/Caches'),
      };
    default:
      return { settings: under('XDG_CONFIG_HOME', '.config'), cache: under('XDG_CACHE_HOME', '.cache') };
  }
}

function findPackageRoot(folder: string): string {
  const parent = path.dirname(folder);
  return parent === folder || existsSync(path.join(folder, 'package.json')) ? folder : findPackageRoot(parent);
}
