import type { RangedFile } from '../bytes/ranged-file.js';
import type { Origin } from '../diagnostics/diagnostic.js';

export interface FileFacts {
  readonly isFolder: boolean;
  readonly size: number;
  /** In milliseconds since 1970. */
  readonly modified?: number;
}

export interface FolderEntry {
  readonly name: string;
  readonly isFolder: boolean;
}

/** Read-only access to files, for finding and mounting a game. Every path asked about is watched for changes. */
export interface Disk {
  stat(path: string): FileFacts | undefined;
  /** Sorted by name; empty when there is no such folder. */
  list(folder: string): readonly FolderEntry[];
  /** The whole file, or a range, which comes back short at the file's end. */
  read(path: string, offset?: number, length?: number): Uint8Array;
  /** Joins in the system's own way. An absolute `path` stands alone. */
  resolve(folder: string, path: string): string;
  /** The path of `directory` with every link resolved. Undefined if it cannot be read. */
  resolveDirectory(directory: string): string | undefined;
  /** The same disk, for a look at folders that are no part of the source, and whose changes must not reload it. */
  unwatched(): Disk;
}

/** What a game needs to know of the computer to guess where it is installed. */
export interface Machine {
  readonly platform: 'windows' | 'macos' | 'linux';
  readonly home: string;
  readonly documents: string;
  readonly environment: Readonly<Record<string, string | undefined>>;
  /** Windows only. */
  readRegistry(key: string, value: string): string | undefined;
  /** Reads `keys` in one batch, after which `readRegistry` answers for them from memory. */
  readonly loadRegistryKeys?: (keys: readonly string[]) => Promise<void>;
}

/** Finds a path below a folder in any letter case, since installs are copied between systems. */
export function findPath(disk: Disk, folder: string | undefined, path: string): string | undefined {
  let found = folder;
  for (const part of path.split(/[/\\]/).filter(Boolean)) {
    if (found === undefined || part === '..') return undefined;
    const exact = disk.resolve(found, part);
    if (disk.stat(exact)) found = exact;
    else {
      const match = disk.list(found).find(({ name }) => name.toLowerCase() === part.toLowerCase());
      found = match && disk.resolve(found, match.name);
    }
  }
  return found;
}

export function isFolder(disk: Disk, path: string): boolean {
  return disk.stat(path)?.isFolder === true;
}

export function rangedFile(disk: Disk, path: string, name: Origin): RangedFile {
  return { name, size: disk.stat(path)?.size ?? 0, read: (offset, length) => disk.read(path, offset, length) };
}
