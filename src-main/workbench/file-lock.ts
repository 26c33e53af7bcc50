import fs from 'node:fs';
import { codeOf } from '../catalog/system-errors.js';
import { discardFile } from '../write-plan/temporary-files.js';

/** A lock is held for one small write, so one that has not changed hands for this long was left by a killed run. */
const STALE_MILLISECONDS = 2000;
const PAUSE_MILLISECONDS = 2;

/** Keeps other instances from changing `file` meanwhile. Where no lock can be made, `change` will say why. */
export function whileLocked(file: string, change: () => void): void {
  const lock = `${file}.lock`;
  const isHeld = acquire(lock);
  try {
    change();
  } finally {
    if (isHeld) discardFile(lock);
  }
}

function acquire(lock: string): boolean {
  for (;;) {
    try {
      fs.closeSync(fs.openSync(lock, 'wx'));
      return true;
    } catch (error) {
      if (codeOf(error) !== 'EEXIST') return false;
    }
    const made = fs.lstatSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Math.abs(Date.now() - made) > STALE_MILLISECONDS) return true;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MILLISECONDS);
  }
}
