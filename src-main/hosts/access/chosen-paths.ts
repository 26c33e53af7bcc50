import path from 'node:path';
import { isNetworkPath, PathGrants, readStats } from '../../catalog/path-grants.js';

/** The paths that the user opened or chose. */
export class ChosenPaths extends PathGrants {
  /** A model needs the textures beside it, so a file brings its neighbours, but not the folders among them. */
  addOpened(file: string): void {
    this.add(file, 'read');
    if (readStats(file)?.isFile()) this.add(path.dirname(file), 'files');
  }

  /** Whether `file` is spelt as a path in a permitted directory, but a link takes it outside. */
  isEscapingLink(file: string): boolean {
    if (isNetworkPath(file) || this.covers(file, 'read')) return false;
    for (let current = file; current !== path.dirname(current); current = path.dirname(current)) {
      if (this.covers(path.dirname(current), 'read')) return true;
    }
    return false;
  }

  /** The topmost readable directories that exist. */
  listDirectories(): string[] {
    const trees = this.grants.flatMap(({ realPath, scope }) => (scope === 'read' || scope === 'write' ? realPath : []));
    return [...new Set(trees)].filter((tree) => {
      const parent = path.dirname(tree);
      return readStats(tree)?.isDirectory() && (parent === tree || !this.covers(parent, 'read'));
    });
  }
}

export function mayExist(file: string): boolean {
  return isNetworkPath(file) || readStats(file) !== undefined;
}
