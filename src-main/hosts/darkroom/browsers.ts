import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { findElectron } from '../electron.js';

/** A program that can run the darkroom's page. */
export interface Browser {
  readonly kind: 'electron' | 'chromium';
  readonly program: string;
  readonly parameters: readonly string[];
}

export const BROWSER_VARIABLE = 'MENAGERIE_BROWSER';

const COMMANDS = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome',
  'microsoft-edge',
  'microsoft-edge-stable',
  'msedge',
];

/** The best first. One that the user names is the only one, whether or not it exists. */
export function findBrowsers(): Browser[] {
  const asBrowser = (program: string): Browser => ({ kind: 'chromium', program, parameters: [] });
  const named = process.env[BROWSER_VARIABLE];
  if (named) return [asBrowser(resolveProgramName(named))];
  const electron = findElectron();
  const found = placesOfBrowsers(process.platform, process.env, os.homedir()).filter(isProgram);
  // One program is often linked to from several places.
  const distinct = new Map(found.map((program) => [fs.realpathSync(program), program]));
  return [
    ...(electron ? [{ kind: 'electron', ...electron } as const] : []),
    ...Array.from(distinct.values(), asBrowser),
  ];
}

/**
 * Windows would search the current directory for a bare `name`, as any system does for a relative PATH entry.
 * A name that is not on the PATH yields a path that does not exist.
 */
function resolveProgramName(name: string): string {
  if (path.basename(name) !== name) return name;
  const fileName = process.platform === 'win32' && !/\.(exe|com)$/i.test(name) ? `${name}.exe` : name;
  const candidates = (process.env['PATH'] ?? '')
    .split(path.delimiter)
    .filter((directory) => path.isAbsolute(directory))
    .map((directory) => path.join(directory, fileName));
  return candidates.find(isProgram) ?? path.join(path.dirname(process.execPath), fileName);
}

/** Where a Chromium, Chrome or Edge may be: on the PATH, then where their installers put them. */
export function placesOfBrowsers(platform: NodeJS.Platform, environment: NodeJS.ProcessEnv, home: string): string[] {
  const paths = platform === 'win32' ? path.win32 : path.posix;
  // A relative entry would run whatever has such a name in the folder of downloads being looked at.
  const folders = (environment['PATH'] ?? '').split(paths.delimiter).filter((folder) => paths.isAbsolute(folder));
  const within = (parents: readonly (string | undefined)[], names: readonly string[]): string[] =>
    names.flatMap((name) => parents.flatMap((parent) => (parent ? [paths.join(parent, name)] : [])));
  switch (platform) {
    case 'win32':
      return [
        ...within(folders, ['chromium.exe', 'chrome.exe', 'msedge.exe']),
        ...within(
          ['ProgramFiles', 'ProgramFiles(x86)', 'LOCALAPPDATA'].map((name) => environment[name]),
          [
            'Chromium/Application/chrome.exe',
            'Google/Chrome/Application/chrome.exe',
            'Microsoft/Edge/Application/msedge.exe',
          ],
        ),
      ];
    case 'darwin':
      return [
        ...within(folders, COMMANDS),
        ...within(
          ['/Applications', paths.join(home, 'Applications')],
          ['Chromium', 'Google Chrome', 'Microsoft Edge'].map((name) => `${name}.app/Contents/MacOS/${name}`),
        ),
      ];
    default:
      return [
        ...within(folders, COMMANDS),
        '/opt/google/chrome/chrome',
        '/opt/microsoft/msedge/msedge',
        '/snap/bin/chromium',
      ];
  }
}

function isProgram(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}
