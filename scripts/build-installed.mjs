// Builds a copy that npm packed or installed with its scripts off, and so has the sources but no out/.
// The build tools go to a temporary folder, and do not stay.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const root = path.resolve(import.meta.dirname, '..');

/** @throws If the copy is read-only, or the build fails. */
export function buildInstalled() {
  fs.accessSync(root, fs.constants.W_OK);
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'menagerie-build-'));
  const staged = path.join(root, `out-${process.pid}`);
  try {
    fs.cpSync(root, scratch, { recursive: true, filter: (file) => file !== path.join(root, 'node_modules') });
    const args = [path.join(scratch, 'scripts/run.mjs'), '--install', 'scripts/build.mjs'];
    const { status } = spawnSync(process.execPath, args, { stdio: ['ignore', 2, 2] });
    if (status !== 0) throw new Error(`the build exited with status ${status}`);
    fs.cpSync(path.join(scratch, 'out'), staged, { recursive: true });
    // Another run may have finished first.
    if (!fs.existsSync(path.join(root, 'out'))) fs.renameSync(staged, path.join(root, 'out'));
  } finally {
    for (const folder of [scratch, staged]) fs.rmSync(folder, { recursive: true, force: true });
  }
}
