import { baseName, extensionOf, withoutExtension } from '../../../names.js';
import { NO_PACK_MARKER, walkContent, type ContentWalkOptions } from '../../content-walk.js';
import { encodeNames, folderLayer, type Layer, type LayerHost } from '../../layer.js';
import { createSkipDiagnostics, type SkippedDirectory } from '../../skipped-directories.js';
import { MAX_DIRECTORY_COUNT } from '../../tree.js';
import { GFF_EXTENSIONS, typeOfExtension } from '../formats/resource-types.js';
import { editionOf } from './find.js';

/** Bounds the walk of a directory that is mostly something else, such as a home directory. */
const MAX_UNRELATED_DIRECTORY_COUNT = 2000;
/** Resource types that are common in directories that have nothing to do with the game. */
const DOCUMENT_EXTENSION = /^(bmp|png|jpg|gif|txt|ini|lua|ttf|css|sql|dat|bak|mpg|xml)$/;

export interface ContentFiles {
  /** Relative to the directory, with forward slashes; those of a directory before those of its subdirectories. */
  readonly files: readonly string[];
  readonly skippedDirectories: readonly SkippedDirectory[];
}

/** Such as `knight.utc.json`. */
export function isGffJson(file: string): boolean {
  return extensionOf(file) === 'json' && GFF_EXTENSIONS.has(extensionOf(withoutExtension(file)));
}

export function isResourceFile(file: string): boolean {
  return typeOfExtension(extensionOf(file)) !== undefined || isGffJson(file);
}

/** Every file directly in `root`, and from its subdirectories those that an archive could hold. */
export function listContentFiles(
  host: LayerHost,
  root: string,
  options: Omit<ContentWalkOptions, 'onFiles'> = {},
): ContentFiles {
  const { disk } = host;
  const unwatchedDisk = disk.unwatched();
  const isInstallation = (directory: string): boolean =>
    disk.list(directory).some(({ name }) => /^(data|chitin\.key)$/i.test(name)) &&
    editionOf(unwatchedDisk, directory) !== undefined;
  let directoryCount = 0;
  let unrelatedCount = 0;
  const { files, skippedDirectories } = walkContent(disk, root, {
    followsExternalLink: options.followsExternalLink,
    getSkipReason(path) {
      if (directoryCount >= MAX_DIRECTORY_COUNT || unrelatedCount >= MAX_UNRELATED_DIRECTORY_COUNT) return 'limit';
      return options.getSkipReason?.(path) ?? (isInstallation(disk.resolve(root, path)) ? 'installation' : undefined);
    },
    onFiles(names) {
      directoryCount++;
      if (!names.some((name) => isResourceFile(name) && !DOCUMENT_EXTENSION.test(extensionOf(name)))) unrelatedCount++;
    },
  });
  return { files: files.filter((file) => !file.includes('/') || isResourceFile(file)), skippedDirectories };
}

/** A directory that the user named, with what `pack` would pack from it. As in an archive, names have no directories. */
export function createContentLayer(host: LayerHost, path: string, kind: string): Layer {
  const { files, skippedDirectories } = listContentFiles(host, path);
  const layer = folderLayer(host.disk, path, kind, baseName(path), files);
  return {
    ...layer,
    names: encodeNames(files.map((file) => file.slice(file.lastIndexOf('/') + 1).toLowerCase())),
    warnings: createSkipDiagnostics(layer.label, skippedDirectories),
  };
}

/** The files directly in a directory, which is how the game reads `override` and its like. */
export function createFlatLayer(
  { disk }: LayerHost,
  path: string,
  { kind, label = baseName(path), reason }: { kind: string; label?: string; reason: SkippedDirectory['reason'] },
): Layer {
  const unwatchedDisk = disk.unwatched();
  const skippedDirectories = disk.list(path).flatMap(({ name, isFolder }): SkippedDirectory | [] => {
    if (!isFolder) return [];
    if (name.startsWith('.')) return { path: name, reason: 'hidden' };
    if (reason !== 'flat-directory') return { path: name, reason };
    const entries = unwatchedDisk.list(disk.resolve(path, name));
    if (entries.length === 0) return [];
    return { path: name, reason: entries.some((entry) => entry.name === NO_PACK_MARKER) ? 'no-pack' : reason };
  });
  return { ...folderLayer(disk, path, kind, label), warnings: createSkipDiagnostics(label, skippedDirectories) };
}
