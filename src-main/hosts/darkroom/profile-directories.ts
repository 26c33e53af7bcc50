import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { codeOf } from '../../catalog/system-errors.js';

/** Chromium makes a socket some levels below its temporary directory, and gives up if that path is over 107 bytes. */
const MAX_PARENT_PATH_LENGTH = 40;
/** Holds the host name and process id of the run that uses the directory. Nothing without it is ever removed. */
const OWNER_FILE_NAME = 'menagerie-owner';

/** A temporary directory for one headless browser. Also removes those that killed runs left behind. */
export function createProfileDirectory(): string {
  const isTooLong = process.platform === 'linux' && os.tmpdir().length > MAX_PARENT_PATH_LENGTH;
  const parent = isTooLong ? '/tmp' : os.tmpdir();
  const directory = fs.mkdtempSync(path.join(parent, 'menagerie-'));
  fs.writeFileSync(path.join(directory, OWNER_FILE_NAME), `${os.hostname()}\n${process.pid}`);
  for (const name of fs.globSync('menagerie-??????', { cwd: parent })) removeIfAbandoned(path.join(parent, name));
  return directory;
}

function removeIfAbandoned(directory: string): void {
  try {
    const [hostName, processId] = fs.readFileSync(path.join(directory, OWNER_FILE_NAME), 'utf8').split('\n');
    if (hostName === os.hostname() && hasExited(Number(processId))) fs.rmSync(directory, { recursive: true });
  } catch {
    // It is not a profile, or it belongs to another user.
  }
}

function hasExited(processId: number): boolean {
  try {
    // Signal 0 only tests for the process.
    return !process.kill(processId, 0);
  } catch (error) {
    return codeOf(error) === 'ESRCH';
  }
}
