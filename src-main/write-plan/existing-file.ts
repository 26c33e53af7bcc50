import fs from 'node:fs';
import path from 'node:path';
import { createError } from '../../src-shared/diagnostics/diagnostic-error.js';

const MAX_LINK_DEPTH = 40;

/** What is at an output path before anything is written. */
export interface ExistingOutput {
  /** Where the bytes go: the end of any symbolic links. */
  readonly realPath: string;
  readonly isLink: boolean;
  /** Undefined for a symbolic link to nothing. */
  readonly mode?: number;
  readonly size?: number;
}

/** Resolves symbolic links and letter case, as far as `file` exists. */
export function resolveRealPath(file: string, linkDepth = 0): string {
  if (fs.existsSync(file)) return fs.realpathSync.native(file);
  const parent = path.dirname(file);
  if (parent === file) return file;
  const realParent = resolveRealPath(parent, linkDepth);
  const resolved = path.join(realParent, path.basename(file));
  if (linkDepth >= MAX_LINK_DEPTH || !isSymbolicLink(resolved)) return resolved;
  return resolveRealPath(path.resolve(realParent, fs.readlinkSync(resolved)), linkDepth + 1);
}

export function isSymbolicLink(file: string): boolean {
  return readLinkStats(file)?.isSymbolicLink() === true;
}

/** Undefined if `file` does not exist or cannot be reached. Writing it then reports the cause. */
export function readLinkStats(file: string): fs.Stats | undefined {
  try {
    return fs.lstatSync(file, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** @throws If `file` is a directory, a device or a pipe. */
export function inspectOutputPath(file: string): ExistingOutput | undefined {
  const linkStats = readLinkStats(file);
  if (!linkStats) return undefined;
  const isLink = linkStats.isSymbolicLink();
  const stats = isLink ? fs.statSync(file, { throwIfNoEntry: false }) : linkStats;
  if (stats && !stats.isFile()) {
    const kind = stats.isDirectory() ? 'a directory' : 'not a regular file';
    throw createError('invalid-output', `it is ${kind}, so it cannot be replaced`, { resource: file });
  }
  return { realPath: resolveRealPath(file), isLink, mode: stats && stats.mode & 0o7777, size: stats?.size };
}

export function hasContent({ realPath, size }: ExistingOutput, bytes: Uint8Array): boolean {
  try {
    return size === bytes.length && fs.readFileSync(realPath).equals(bytes);
  } catch {
    return false;
  }
}
