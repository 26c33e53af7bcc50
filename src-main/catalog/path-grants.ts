import fs from 'node:fs';
import path from 'node:path';
import { resolveRealPath } from '../write-plan/existing-file.js';

export type Access = 'read' | 'write';

export interface Grant {
  readonly realPath: string;
  /**
   * `write` and `read` cover a whole tree, and `write` includes `read`. `files` covers reading the files directly in a
   * directory, and `list` only its names. Both of those let the directory be listed by a game.
   */
  readonly scope: Access | 'files' | 'list';
}

/** A set of permitted paths. Paths are compared with their links resolved, as far as they exist. */
export class PathGrants {
  /** In the order in which they were added. */
  readonly grants: Grant[] = [];
  onGrant?: (grant: Grant) => void;
  private readonly scopes = new Map<string, Set<Grant['scope']>>();
  /** The roots of all granted paths, before and after resolving links. */
  private readonly roots = new Set<string>();

  add(file: string, scope: Grant['scope']): void {
    this.roots.add(toKey(path.parse(file).root));
    this.addGrant({ realPath: getRealPath(file), scope });
  }

  addGrant(grant: Grant): void {
    const key = toKey(grant.realPath);
    const scopes = this.scopes.get(key) ?? new Set();
    if (scopes.has(grant.scope)) return;
    this.scopes.set(key, scopes.add(grant.scope));
    this.roots.add(toKey(path.parse(grant.realPath).root));
    this.grants.push(grant);
    this.onGrant?.(grant);
  }

  covers(file: string, access: Access): boolean {
    if (isNetworkPath(file) && !this.roots.has(toKey(path.parse(file).root))) return false;
    const key = toKey(getRealPath(file));
    for (let current = key, previous = ''; current !== previous; previous = current, current = path.dirname(current)) {
      const scopes = this.scopes.get(current);
      if (scopes?.has('write') || scopes?.has(access)) return true;
    }
    return (
      access === 'read' &&
      this.scopes.get(path.dirname(key))?.has('files') === true &&
      readStats(file)?.isFile() === true
    );
  }

  coversFiles(directory: string): boolean {
    return this.scopes.get(toKey(getRealPath(directory)))?.has('files') === true;
  }

  coversListing(directory: string): boolean {
    return (
      this.covers(directory, 'read') || (!isNetworkPath(directory) && this.scopes.has(toKey(getRealPath(directory))))
    );
  }
}

/** Merely asking about a network path makes Windows log in to that host, so one is not probed until it is granted. */
export function isNetworkPath(file: string): boolean {
  return file.startsWith('\\\\');
}

export function readStats(file: string): fs.Stats | undefined {
  try {
    return fs.statSync(file, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export function getRealPath(file: string): string {
  try {
    return resolveRealPath(path.resolve(file));
  } catch {
    // Windows cannot give the final path on some virtual drives. This implementation follows each link by itself.
    return fs.existsSync(file)
      ? fs.realpathSync(file)
      : path.join(getRealPath(path.dirname(file)), path.basename(file));
  }
}

function toKey(file: string): string {
  return process.platform === 'win32' ? file.toLowerCase() : file;
}
