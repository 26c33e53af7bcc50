import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { app } from 'electron';
import { DEMO } from '../../../src-shared/demo.js';
import type { SourceRequest } from '../../../src-shared/requests.js';
import { createDirectory } from '../../catalog/create-directory.js';
import { SOURCE_VARIABLE } from './channels.js';

/** The lock is a socket some levels below the temporary folder, and Chromium gives up if its path is over 107 bytes. */
const LONGEST_TEMPORARY_PATH = 60;

/** What this run was started to open, with absolute paths. */
export function askedSource(): SourceRequest | undefined {
  const handed = process.env[SOURCE_VARIABLE];
  if (handed) return JSON.parse(handed) as SourceRequest;
  // Unpackaged, the first plain argument is the app's own folder.
  const word = process.argv.slice(1).filter((argument) => !argument.startsWith('-'))[app.isPackaged ? 0 : 1];
  if (!word) return undefined;
  // Linux desktops hand over addresses.
  return { source: word === DEMO ? word : path.resolve(word.startsWith('file:///') ? fileURLToPath(word) : word) };
}

/**
 * False if another run has the same `userData`, and has been handed `source`. Otherwise `onLaunch` hears of each later
 * launch, and of each file that macOS opens with us.
 */
export function becomeOnlyInstance(
  source: SourceRequest | undefined,
  onLaunch: (source?: SourceRequest) => void,
): boolean {
  // Electron garbles data with zero bytes in it, as any text beyond Latin-1 has, and then kills the first instance.
  const handed = encodeURIComponent(JSON.stringify({ source }));
  if (canLock() && !app.requestSingleInstanceLock({ handed })) return false;
  app.on('second-instance', (_event, _words, _folder, data) => {
    const text = decodeURIComponent((data as { handed?: string } | null)?.handed ?? '{}');
    onLaunch((JSON.parse(text) as { source?: SourceRequest }).source);
  });
  app.on('open-file', (event, file) => {
    event.preventDefault();
    onLaunch({ source: file });
  });
  return true;
}

/** A lock that cannot be made looks like one that is held, and a second window is better than none. */
function canLock(): boolean {
  try {
    createDirectory(app.getPath('userData'));
    fs.accessSync(app.getPath('userData'), fs.constants.W_OK);
    return process.platform !== 'linux' || Buffer.byteLength(os.tmpdir()) <= LONGEST_TEMPORARY_PATH;
  } catch {
    return false;
  }
}
