import { baseName, parentOf, pathBelow } from '../../../names.js';
import { findPath, isFolder, type Disk } from '../../disk.js';
import { folderLayer, type Layer } from '../../layer.js';
import { createSkipDiagnostics } from '../../skipped-directories.js';
import { filesBelow, MAX_DIRECTORY_COUNT, MAX_SEARCHED_DIRECTORY_COUNT } from '../../tree.js';
import { withSkipsAroundFile } from '../../unmounted-directories.js';
import { isArchiveName, isPluginName, Kind, topFiles, type DataFolder, type Stack } from './stack.js';

const ART_FOLDERS = ['meshes', 'textures', 'materials'];
/** A file may lie in a home folder, which nobody asked to have indexed. */

const isArtFolder = (name: string): boolean => ART_FOLDERS.includes(name.toLowerCase());

/** The folder above the `meshes`, or else the `textures` or `materials`, that a folder is or is in. */
export function rootAbove(start: string): string | undefined {
  const art: string[] = [];
  for (let folder = start; folder && folder !== parentOf(folder); folder = parentOf(folder)) {
    if (isArtFolder(baseName(folder))) art.push(folder);
  }
  const nearest = art.find((folder) => /^meshes$/i.test(baseName(folder))) ?? art[0];
  return nearest && parentOf(nearest);
}

/** The folders in which paths would start, such as a download's Data folder, or its core and its options. */
function rootsWithin(disk: Disk, start: string): string[] {
  const roots: string[] = [];
  const queue = [start];
  for (const [visited, folder] of queue.entries()) {
    if (visited === MAX_SEARCHED_DIRECTORY_COUNT) break;
    const entries = disk.list(folder).filter(({ name }) => !name.startsWith('.'));
    const hasArt = entries.some((entry) => entry.isFolder && isArtFolder(entry.name));
    if (hasArt || (folder !== start && entries.some(({ name }) => isArchiveName(name)))) roots.push(folder);
    else queue.push(...entries.flatMap((entry) => (entry.isFolder ? disk.resolve(folder, entry.name) : [])));
  }
  return roots.toSorted();
}

/** What a file's paths reach, with the file as the first entry. */
export function layerAround(disk: Disk, file: string, kind: string, label?: string): Layer {
  const above = rootAbove(parentOf(file));
  const root = above ?? parentOf(file);
  const { files = [], skippedDirectories = [] } = above ? {} : filesBelow(disk, root, MAX_SEARCHED_DIRECTORY_COUNT);
  const near = files.filter((name) => !isArchiveName(name));
  const layer = createArtLayer(disk, root, { kind, label }, [pathBelow(root, file), ...near]);
  return above ? layer : withSkipsAroundFile(layer, skippedDirectories);
}

/** The art directories of `root`, after `firstFiles`. */
function createArtLayer(
  disk: Disk,
  root: string,
  { kind, label }: Pick<DataFolder, 'kind' | 'label'>,
  firstFiles: readonly string[] = [],
): Layer {
  const listings = disk
    .list(root)
    .filter((entry) => entry.isFolder && isArtFolder(entry.name))
    .map(({ name }) => ({ name, ...filesBelow(disk, disk.resolve(root, name), MAX_DIRECTORY_COUNT) }));
  const artFiles = listings.flatMap(({ name, files }) => files.map((file) => `${name}/${file}`));
  const skipped = listings.flatMap(({ name, skippedDirectories }) =>
    skippedDirectories.map(({ path, reason }) => ({ path: `${name}/${path}`, reason })),
  );
  const layer = folderLayer(disk, root, kind, label, [...new Set([...firstFiles, ...artFiles])]);
  return { ...layer, warnings: createSkipDiagnostics(layer.label, skipped) };
}

/**
 * A folder, an archive or a file that no settings speak for: every archive counts, by name, and loose files win.
 * Gives the folder that paths were guessed to count from, if that is above it.
 */
export function stackPath(stack: Stack, path: string, isAdded: boolean): string | undefined {
  const { disk } = stack;
  const kind = isAdded ? Kind.added : Kind.loose;
  const archiveKind = isAdded ? Kind.added : Kind.archive;
  const addArchives = (folder: DataFolder): void => {
    for (const file of topFiles(disk, [folder]).values())
      if (isArchiveName(file.name)) stack.addArchive(file, archiveKind);
  };

  if (!isFolder(disk, path)) {
    if (isArchiveName(path)) {
      stack.addArchive({ name: baseName(path), path, folder: { path: parentOf(path), kind } }, archiveKind);
      return undefined;
    }
    const above = rootAbove(parentOf(path));
    const root = above ?? parentOf(path);
    if (above || isPluginName(path)) addArchives({ path: root, kind });
    stack.add(baseName(root), root, (label) => layerAround(disk, path, kind, label));
    return above;
  }

  const roots = rootsWithin(disk, path);
  const above = roots.some((root) => findPath(disk, root, 'meshes')) ? undefined : rootAbove(path);
  if (above && !(roots[0] === path && !findPath(disk, above, 'meshes'))) {
    addArchives({ path: above, kind });
    stack.add(baseName(above), above, (label) => createArtLayer(disk, above, { kind, label }));
    return above;
  }

  const inner = roots.filter((root) => root !== path);
  const folders = inner.map((root) => ({
    path: root,
    kind,
    label: inner.length > 1 ? pathBelow(path, root) : undefined,
  }));
  for (const folder of [{ path, kind }, ...folders]) addArchives(folder);
  if (inner.length === 0) stack.addLoose({ path, kind });
  else addRest(stack, path, kind, inner);
  for (const folder of folders) stack.addLoose(folder);
  if (inner.length > 1) {
    stack.notes.push(`Guessed that ${baseName(path)} holds ${inner.length} Data folders, and mounted them by name`);
  }
  return undefined;
}

/** What lies in none of the roots. */
function addRest(stack: Stack, path: string, kind: string, roots: readonly string[]): void {
  const { disk } = stack;
  const starts = roots.map((root) => `${pathBelow(path, root)}/`);
  const { files, skippedDirectories } = filesBelow(disk, path, MAX_DIRECTORY_COUNT);
  const isInRoot = (name: string): boolean => starts.some((start) => name.startsWith(start));
  const skipped = skippedDirectories.filter((directory) => !isInRoot(directory.path));
  stack.warnings.push(...createSkipDiagnostics(baseName(path), skipped));
  const rest = files.filter((file) => !isArchiveName(file) && !isInRoot(file));
  if (rest.length > 0) stack.add(baseName(path), path, (label) => folderLayer(disk, path, kind, label, rest));
}
