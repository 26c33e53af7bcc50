import type { FolderEntry } from './disk.js';
import type { SkippedDirectory } from './skipped-directories.js';

/** A directory that holds a file of this name is neither packed nor mounted with the directory above it. */
export const NO_PACK_MARKER = '.nopack';

/** Files that Windows creates, and hides by an attribute instead of by their names. */
const WINDOWS_METADATA_FILE = /^(thumbs\.db|desktop\.ini)$/i;

export interface DirectoryReader {
  /** Sorted by name, with links reported as their targets. */
  list(directory: string): readonly FolderEntry[];
  resolve(directory: string, path: string): string;
  /** The path with every link resolved. Undefined if `directory` cannot be read. */
  resolveDirectory(directory: string): string | undefined;
}

export interface ContentWalkOptions {
  /** Is called for each subdirectory before it is read. A directory for which it returns a reason is skipped. */
  readonly getSkipReason?: (relativePath: string) => SkippedDirectory['reason'] | undefined;
  /** Whether to follow the link at `relativePath`, although its target is outside the root. */
  readonly followsExternalLink?: (relativePath: string) => boolean;
  /** Is called with the names of the files of each directory that is read. */
  readonly onFiles?: (names: readonly string[]) => void;
}

/** Paths are relative to the root, with forward slashes. */
export interface ContentListing {
  /** A directory's files come before those of its subdirectories. */
  readonly files: readonly string[];
  readonly ignoredFiles: readonly string[];
  readonly skippedDirectories: readonly SkippedDirectory[];
}

interface PendingDirectory {
  /** Empty, or with a final slash. */
  readonly prefix: string;
  readonly realPath: string;
}

/** Whether `path` is `directory` or lies below it. Both are real paths. */
export function isWithinDirectory(path: string, directory: string): boolean {
  const separator = directory.startsWith('/') ? '/' : '\\';
  return path === directory || path.startsWith(directory.endsWith(separator) ? directory : directory + separator);
}

/**
 * Lists the content of an unpacked archive. Packing and mounting both use it, so that they agree on what that is.
 * Each directory is read once, under its own path where a link also leads to it.
 */
export function walkContent(reader: DirectoryReader, root: string, options: ContentWalkOptions = {}): ContentListing {
  const [files, ignoredFiles]: [string[], string[]] = [[], []];
  const skippedDirectories: SkippedDirectory[] = [];
  const realRoot = reader.resolveDirectory(root) ?? root;
  const visitedPaths = new Set<string>();
  const links: PendingDirectory[] = [];
  const queue: PendingDirectory[] = [{ prefix: '', realPath: realRoot }];

  function enqueueDirectory(parent: PendingDirectory, name: string): void {
    const path = parent.prefix + name;
    const realPath = reader.resolveDirectory(reader.resolve(root, path));
    if (realPath === undefined) skippedDirectories.push({ path, reason: 'unreadable' });
    else if (realPath === reader.resolve(parent.realPath, name)) queue.push({ prefix: `${path}/`, realPath });
    else if (isWithinDirectory(realPath, realRoot) || options.followsExternalLink?.(path)) {
      links.push({ prefix: `${path}/`, realPath });
    } else skippedDirectories.push({ path, reason: 'external-link' });
  }

  function readDirectory(directory: PendingDirectory): SkippedDirectory['reason'] | undefined {
    const { prefix, realPath } = directory;
    if (visitedPaths.has(realPath)) return 'repeated';
    const skipReason = prefix === '' ? undefined : options.getSkipReason?.(prefix.slice(0, -1));
    if (skipReason) return skipReason;
    const entries = reader.list(reader.resolve(root, prefix));
    if (prefix !== '' && entries.some(({ name }) => name === NO_PACK_MARKER)) return 'no-pack';
    visitedPaths.add(realPath);
    const names: string[] = [];
    for (const { name, isFolder } of entries) {
      if (isFolder && name.startsWith('.')) skippedDirectories.push({ path: prefix + name, reason: 'hidden' });
      else if (isFolder) enqueueDirectory(directory, name);
      else if (name.startsWith('.') || WINDOWS_METADATA_FILE.test(name)) ignoredFiles.push(prefix + name);
      else names.push(name);
    }
    for (const name of names) files.push(prefix + name);
    options.onFiles?.(names);
    return undefined;
  }

  for (let index = 0, linkIndex = 0; index < queue.length || linkIndex < links.length;) {
    const directory = index < queue.length ? queue[index++]! : links[linkIndex++]!;
    const reason = readDirectory(directory);
    if (reason) skippedDirectories.push({ path: directory.prefix.slice(0, -1), reason });
  }
  return { files, ignoredFiles, skippedDirectories };
}
