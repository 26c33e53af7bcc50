import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Output } from '../../src-shared/api.js';
import type { Machine } from '../../src-shared/games/disk.js';
import type { Installation, NamedPath } from '../../src-shared/games/game.js';
import { loadGames } from '../../src-shared/games/games.js';
import { safeFileName } from '../../src-shared/names.js';
import { NodeDisk } from '../catalog/node-disk.js';
import { prefetchRegistryKeys } from '../catalog/node-machine.js';
import { resolveTyped } from '../places.js';
import { replaceOwnFiles } from '../write-plan/write-output.js';

const MOST_SUBFOLDERS_ASKED = 100;
const DAY_MILLISECONDS = 24 * 60 * 60 * 1000;

/** Each once, though stores reach one folder by several links. */
export async function findInstallations(machine: Machine): Promise<Installation[]> {
  const games = await loadGames();
  await prefetchRegistryKeys(machine, games);
  const found = games.flatMap((game) => game.findInstallations(new NodeDisk(), machine));
  const real = found.map((installation) => fs.realpathSync.native(installation.path));
  return found.filter((_, index) => real.indexOf(real[index]!) === index);
}

/** Those that lie directly in a folder, such as a store's library. */
export async function installationsIn(folder: string): Promise<NamedPath[]> {
  const disk = new NodeDisk();
  const games = await loadGames();
  return disk
    .list(folder)
    .filter(({ isFolder }) => isFolder)
    .slice(0, MOST_SUBFOLDERS_ASKED)
    .map(({ name }) => ({ name, path: path.join(folder, name) }))
    .filter((each) => games.some((game) => game.recognise(disk, each.path) === 'installation'));
}

/** Lists a folder, or the nearest one above it that exists. */
export function browse(typed = os.homedir()): Output<'browse'> {
  const disk = new NodeDisk();
  const asked = resolveTyped(typed);
  let folder = asked;
  while (path.dirname(folder) !== folder && !disk.stat(folder)?.isFolder) folder = path.dirname(folder);
  const parent = path.dirname(folder);
  const entries = disk.list(folder).map((entry) => ({ ...entry, path: path.join(folder, entry.name) }));
  return { asked, folder, parent: parent === folder ? undefined : parent, entries };
}

/** Keeps a dropped file in the cache for a day. Files dropped together lie side by side, so they find each other. */
export function receiveFile(cacheFolder: string, name: string, bytes: Uint8Array): string {
  const folder = path.join(cacheFolder, 'dropped');
  const file = replaceOwnFiles(folder, [{ name: safeFileName(name), bytes }]);
  for (const other of fs.readdirSync(folder)) {
    const age = Date.now() - fs.statSync(path.join(folder, other)).mtimeMs;
    if (age > DAY_MILLISECONDS) fs.rmSync(path.join(folder, other), { force: true });
  }
  return file;
}
