import os from 'node:os';
import path from 'node:path';
import type { Disk, Machine } from '../../src-shared/games/disk.js';
import type { Game } from '../../src-shared/games/game.js';
import { WindowsRegistry } from './windows-registry.js';

const SHELL_FOLDERS = 'HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\Explorer\\Shell Folders';

const EMPTY_DISK: Disk = {
  stat: () => undefined,
  list: () => [],
  read: () => new Uint8Array(),
  resolve: (directory, relative) => path.resolve(directory, relative),
  resolveDirectory: () => undefined,
  unwatched: () => EMPTY_DISK,
};

export function createNodeMachine(platform: NodeJS.Platform): Machine {
  const registry = platform === 'win32' ? new WindowsRegistry() : undefined;
  return {
    platform: platform === 'win32' ? 'windows' : platform === 'darwin' ? 'macos' : 'linux',
    get home(): string {
      return os.homedir();
    },
    /** On Windows it may be redirected, as OneDrive does. */
    get documents(): string {
      return registry?.readValue(SHELL_FOLDERS, 'Personal') ?? path.join(os.homedir(), 'Documents');
    },
    environment: process.env,
    readRegistry: (key, valueName) => registry?.readValue(key, valueName),
    loadRegistryKeys: registry && ((keys) => registry.loadKeys([SHELL_FOLDERS, ...keys])),
  };
}

export const nodeMachine: Machine = createNodeMachine(process.platform);

/** Loads in one batch every registry key that `games` read to find installations. A dry run collects the keys. */
export async function prefetchRegistryKeys(machine: Machine, games: readonly Game[]): Promise<void> {
  const { platform, home, environment, loadRegistryKeys } = machine;
  if (!loadRegistryKeys) return;
  const keys = new Set<string>();
  const recorder: Machine = { platform, home, environment, documents: home, readRegistry: (key) => void keys.add(key) };
  for (const game of games) game.findInstallations(EMPTY_DISK, recorder);
  await loadRegistryKeys([...keys]);
}
