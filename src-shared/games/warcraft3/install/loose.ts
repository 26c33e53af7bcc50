import type { TextEncoding } from '../../../bytes/code-pages.js';
import { parentOf, pathBelow } from '../../../names.js';
import { findPath, rangedFile, type Disk } from '../../disk.js';
import { folderLayer, type Layer } from '../../layer.js';
import { filesBelow, MAX_DIRECTORY_COUNT, MAX_SEARCHED_DIRECTORY_COUNT } from '../../tree.js';
import { withSkipsAroundFile } from '../../unmounted-directories.js';
import { decodeRawName } from '../formats/mpq/raw-names.js';
import { pathsInModel } from '../formats/sniff.js';
import { isModel } from '../paths.js';
import { textureCandidates } from '../textures.js';
import { isFolderMap } from './recognise.js';

const MOST_STEPS_UP = 8;
const MOST_MODELS_ASKED = 50;

/** The folder that a file's paths count from, with the file as its first entry. */
export function layerAround(disk: Disk, file: string, kind: string, encoding: TextEncoding): Layer {
  const { root, textures } = findRoot(disk.unwatched(), parentOf(file), [file], encoding);
  const isMap = isFolderMap(disk.unwatched(), root);
  const folder = parentOf(file);
  const beside = disk.list(folder).flatMap(({ name, isFolder }) => (isFolder || name[0] === '.' ? [] : name));
  const needed = [file, ...textures, ...beside.map((name) => disk.resolve(folder, name))];
  const { files, skippedDirectories } = filesBelow(
    disk,
    root,
    isMap ? MAX_DIRECTORY_COUNT : MAX_SEARCHED_DIRECTORY_COUNT,
  );
  const layer = folderLayer(disk, root, kind, undefined, [
    ...new Set([...needed.map((path) => pathBelow(root, path)), ...files]),
  ]);
  return withSkipsAroundFile(layer, skippedDirectories);
}

/** For a folder that is part of a larger tree: the textures that its models ask for by paths that start above it. */
export function texturesAbove(disk: Disk, folder: string, encoding: TextEncoding): Layer | undefined {
  const models = disk.list(folder).flatMap(({ name }) => (isModel(name) ? disk.resolve(folder, name) : []));
  if (findRoot(disk.unwatched(), folder, models.slice(0, MOST_MODELS_ASKED), encoding).root === folder)
    return undefined;
  const { root, textures } = findRoot(disk.unwatched(), folder, models, encoding);
  if (root === folder || textures.length === 0) return undefined;
  const files = new Set(textures.map((path) => pathBelow(root, path)));
  return folderLayer(disk, root, 'folder above', undefined, [...files]);
}

/** The map that a folder is in. Failing that, the nearest folder from which the most of the models' paths resolve. */
function findRoot(
  disk: Disk,
  start: string,
  models: readonly string[],
  encoding: TextEncoding,
): { root: string; textures: string[] } {
  const paths = [...new Set(models.flatMap((model) => texturePathsOf(disk, model, encoding)))];
  let best = { root: start, textures: [] as string[] };
  for (let root = start, steps = 0; root && steps <= MOST_STEPS_UP; root = parentOf(root), steps++) {
    const find = (name: string): string | undefined => findPath(disk, root, name);
    const textures = paths.flatMap((path) => textureCandidates(path).map(find).find(Boolean) ?? []);
    if (isFolderMap(disk, root)) return { root, textures };
    if (textures.length > best.textures.length) best = { root, textures };
  }
  return best;
}

function texturePathsOf(disk: Disk, file: string, encoding: TextEncoding): string[] {
  if (!isModel(file)) return [];
  try {
    const paths = pathsInModel(rangedFile(disk, file, file)).map((path) => decodeRawName(path, encoding));
    // A path with a drive would leave the folder.
    return paths.filter((path) => !path.includes(':'));
  } catch {
    // It is reported when it is opened.
    return [];
  }
}
