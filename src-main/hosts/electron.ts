import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { PACKAGE_ROOT } from '../places.js';

/** How to start the desktop app. */
export interface Electron {
  readonly program: string;
  readonly parameters: readonly string[];
}

/** Chromium's sandbox refuses to run as root. */
export const SANDBOX_FLAGS = process.getuid?.() === 0 ? ['--no-sandbox'] : [];

/** From a packaged app's folder of resources. */
const PACKAGED_PROGRAMS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '../MacOS/Menagerie',
  win32: '../Menagerie.exe',
};

/** The Electron that is here already. Loading its package to ask would start a download. */
export function findElectron(): Electron | undefined {
  const isPackaged = path.basename(PACKAGE_ROOT).startsWith('app.asar');
  const program = isPackaged
    ? path.join(PACKAGE_ROOT, '..', PACKAGED_PROGRAMS[process.platform] ?? '../menagerie')
    : installedProgram();
  return program && fs.existsSync(program) ? { program, parameters: isPackaged ? [] : [PACKAGE_ROOT] } : undefined;
}

/** The main file of Electron's npm package. */
export function electronPackage(): string | undefined {
  try {
    return createRequire(path.join(PACKAGE_ROOT, 'package.json')).resolve('electron');
  } catch {
    return undefined;
  }
}

function installedProgram(): string | undefined {
  const entry = electronPackage();
  const folder = process.env['ELECTRON_OVERRIDE_DIST_PATH'] || (entry && path.join(entry, '../dist'));
  // The package notes the program's name once it has downloaded it.
  const note = entry && path.join(entry, '../path.txt');
  return folder && path.resolve(folder, note && fs.existsSync(note) ? fs.readFileSync(note, 'utf8') : 'electron');
}
