import { FormatError } from '../../../bytes/format-error.js';
import { baseName, stemOf } from '../../../names.js';
import { findPath, type Disk } from '../../disk.js';
import type { NamedPath } from '../../game.js';
import { namesIn, type Layer } from '../../layer.js';
import { walkFolders } from '../../tree.js';
import { isModuleName } from './recognise.js';
import { suggestOrList } from '../../../suggest.js';

const MAX_DIRECTORY_COUNT = 500;
const TILESET_OFFSET = 8;

/** The folders of an installation or a user folder that hold maps. */
export function mapFolders(disk: Disk, parents: readonly (string | undefined)[]): string[] {
  const names = ['Maps', 'Campaigns', '_retail_/Maps'];
  return [...new Set(parents)].flatMap((parent) => names.flatMap((name) => findPath(disk, parent, name) ?? []));
}

export function listMaps(disk: Disk, folders: readonly string[]): NamedPath[] {
  return folders.flatMap((root) => {
    const paths: string[] = [];
    let count = 0;
    for (const { folder, files } of walkFolders(disk, root)) {
      const outermost = folder.split('/').findIndex(isModuleName);
      if (outermost < 0) paths.push(...files.filter(isModuleName));
      else if (outermost === folder.split('/').length - 2) paths.push(folder);
      if (++count === MAX_DIRECTORY_COUNT) break;
    }
    return paths.map((path) => ({ name: stemOf(path), path: disk.resolve(root, path) }));
  });
}

/** Takes a map's name, with or without its extension, or a path. */
export function findMap(disk: Disk, maps: readonly NamedPath[], wanted: string, source: string): NamedPath {
  const lower = wanted.toLowerCase();
  const listed = maps.find(({ name, path }) =>
    [name, path, baseName(path)].some((each) => each.toLowerCase() === lower),
  );
  if (listed) return listed;
  const direct = disk.resolve('.', wanted);
  const path = disk.stat(direct) ? direct : findPath(disk, source, wanted);
  if (path) return { name: stemOf(path), path };
  const known = maps.map(({ name }) => name);
  const hint = known.length > 0 ? suggestOrList(wanted, known) : '. None was found here, so give its path';
  throw new FormatError(wanted, `there is no such map${hint}`);
}

/** The letter of a map's tileset, in lower case, from its terrain. */
export function tilesetOf(map: Layer): string | undefined {
  const entry = namesIn(map).indexOf('war3map.w3e');
  try {
    const letter = entry < 0 ? '' : String.fromCharCode(map.read(entry, 'war3map.w3e')[TILESET_OFFSET] ?? 0);
    return /[a-z]/i.test(letter) ? letter.toLowerCase() : undefined;
  } catch {
    // The models can be seen without a tileset's art.
    return undefined;
  }
}
