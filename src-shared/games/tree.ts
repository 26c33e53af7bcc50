import { baseName } from '../names.js';
import type { Disk } from './disk.js';
import { folderLayer, type Layer } from './layer.js';
import { createSkipDiagnostics, type SkippedDirectory } from './skipped-directories.js';

const DEEPEST = 24;
export const MAX_DIRECTORY_COUNT = 20_000;
/** Where it is not known to be a game's folder: it may be a home folder, which nobody asked to have indexed. */
export const MAX_SEARCHED_DIRECTORY_COUNT = 300;

/** The files of one folder, by their paths below where a walk began. */
export interface Visit {
  readonly folder: string;
  readonly files: readonly string[];
  /** Its subdirectories that the walk will visit, each with a final slash. */
  readonly subdirectories: readonly string[];
  readonly skippedDirectories: readonly SkippedDirectory[];
}

/** Breadth first, so that whoever stops early has seen the nearest. Hidden files and folders are passed over. */
export function* walkFolders(disk: Disk, root: string): Generator<Visit> {
  /** For each directory to visit: its real path and those of the directories that led to it. */
  const ancestries = new Map([['', [disk.resolveDirectory(root)]]]);
  for (let level = [''], depth = 0; level.length > 0; depth++) {
    const below: string[] = [];
    for (const folder of level) {
      const [files, subdirectories]: [string[], string[]] = [[], []];
      const skippedDirectories: SkippedDirectory[] = [];
      for (const { name, isFolder } of disk.list(disk.resolve(root, folder))) {
        if (isFolder) {
          const ancestry = ancestries.get(folder)!;
          const realPath = disk.resolveDirectory(disk.resolve(root, folder + name));
          const accessReason =
            realPath === undefined ? 'unreadable' : ancestry.includes(realPath) ? 'repeated' : undefined;
          const reason = getSkipReason(name, depth) ?? accessReason;
          ancestries.set(`${folder}${name}/`, [...ancestry, realPath]);
          if (reason) skippedDirectories.push({ path: folder + name, reason });
          else subdirectories.push(`${folder}${name}/`);
        } else if (!name.startsWith('.')) files.push(folder + name);
      }
      for (const subdirectory of subdirectories) below.push(subdirectory);
      yield { folder, files, subdirectories, skippedDirectories };
    }
    level = below;
  }
}

function getSkipReason(name: string, parentDepth: number): SkippedDirectory['reason'] | undefined {
  if (name.startsWith('.')) return 'hidden';
  if (name === 'node_modules') return 'dependencies';
  return parentDepth === DEEPEST ? 'limit' : undefined;
}

/** Paths below `root`, with forward slashes. Give `skippedDirectories` to `createSkipDiagnostics`. */
export function filesBelow(
  disk: Disk,
  root: string,
  mostFolders: number,
): { files: string[]; skippedDirectories: SkippedDirectory[] } {
  const visits: Visit[] = [];
  for (const visit of walkFolders(disk, root)) if (visits.push(visit) === mostFolders) break;
  // The walk visits directories in the order that it finds them, after the root.
  const unvisited = visits.flatMap(({ subdirectories }) => subdirectories).slice(visits.length - 1);
  return {
    files: visits.flatMap(({ files }) => files),
    skippedDirectories: [
      ...visits.flatMap(({ skippedDirectories }) => skippedDirectories),
      ...unvisited.map((path): SkippedDirectory => ({ path: path.slice(0, -1), reason: 'limit' })),
    ],
  };
}

/** Whether one of the nearest folders has such a file. `isWanted` gets its path below `root`. */
export function hasFileBelow(disk: Disk, root: string, isWanted: (file: string) => boolean): boolean {
  let folders = 0;
  for (const { files } of walkFolders(disk, root)) {
    if (files.some(isWanted)) return true;
    if (++folders === MAX_SEARCHED_DIRECTORY_COUNT) break;
  }
  return false;
}

/** A folder with all that is below it. */
export function treeLayer(disk: Disk, path: string, kind: string): Layer {
  const { files, skippedDirectories } = filesBelow(disk, path, MAX_DIRECTORY_COUNT);
  const warnings = createSkipDiagnostics(baseName(path), skippedDirectories);
  return { ...folderLayer(disk, path, kind, undefined, files), warnings };
}
