import fs from 'node:fs';
import path from 'node:path';
import type { Disk, FileFacts, FolderEntry } from '../../src-shared/games/disk.js';
import { getReadGuard } from './read-guard.js';
import { fileError } from './system-errors.js';

const MAX_READ = 2 ** 31 - 1;

interface HeldFile {
  readonly file: string;
  readonly descriptor: number;
  readonly size: number;
  /** Since it was first asked about. */
  readonly hasChanged: boolean;
}

function statOf(file: string): fs.Stats | undefined {
  try {
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    // Reading a pipe or a device could block for ever.
    return stats?.isFile() || stats?.isDirectory() ? stats : undefined;
  } catch {
    return undefined;
  }
}

function stampOf(stats: fs.Stats | undefined): string {
  return !stats
    ? 'absent'
    : stats.isDirectory()
      ? `folder ${stats.ino}`
      : `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
}

/** Windows and macOS ignore letter case in names, and macOS also the Unicode normalisation form. */
export function foldFileName(name: string): string {
  return name.normalize().toLowerCase();
}

/** The real disk. It remembers what it has reported, so that it can tell whether a change on disk matters. */
export class NodeDisk implements Disk {
  /** Hears of each folder that something was first asked about. */
  onFolder?: (folder: string) => void;
  /** Called when a read finds that a file has changed, which covers changes that no watcher reported. */
  onStaleRead?: () => void;
  readonly folders = new Set<string>();
  private readonly stamps = new Map<string, string>();
  /** The keys of `stamps` whose file name is not in folded form, by the path with that name folded. */
  private readonly spellings = new Map<string, string[]>();
  private readonly listings = new Map<string, readonly FolderEntry[]>();
  private held?: HeldFile;

  stat(file: string): FileFacts | undefined {
    const stats = statOf(file);
    this.remember(file, stats);
    return stats && { isFolder: stats.isDirectory(), size: stats.size, modified: stats.mtimeMs };
  }

  /** Differs whenever the file's content may. */
  stamp(file: string): string {
    const stats = statOf(file);
    this.remember(file, stats);
    return stampOf(stats);
  }

  /** The stamp that the file had when it was first asked about, which is what all that was made from it goes by. */
  firstStamp(file: string): string {
    return this.stamps.get(file) ?? this.stamp(file);
  }

  list(folder: string): readonly FolderEntry[] {
    if (!this.listings.has(folder)) {
      this.listings.set(folder, readFolder(folder));
      this.noteFolder(folder);
    }
    return this.listings.get(folder)!;
  }

  read(file: string, offset = 0, length = Infinity): Uint8Array {
    if (this.held?.file !== file) getReadGuard()?.assertReadable(file);
    try {
      const { descriptor, size, hasChanged } = this.hold(file);
      // An offset comes from the table of the archive as it was, and would now lead to other bytes.
      if (hasChanged && offset > 0) throw new Error('it has changed since it was opened. Try again');
      const wanted = Math.max(0, Math.min(length, size - offset));
      if (wanted > MAX_READ) throw new Error(`${wanted} bytes are too many to read at once`);
      const bytes = new Uint8Array(wanted);
      let filled = 0;
      for (let got; filled < wanted; filled += got) {
        got = fs.readSync(descriptor, bytes, filled, wanted - filled, offset + filled);
        if (got === 0) break;
      }
      return bytes.subarray(0, filled);
    } catch (error) {
      throw fileError(file, error);
    }
  }

  resolve(folder: string, relative: string): string {
    return path.resolve(folder, relative);
  }

  resolveDirectory(directory: string): string | undefined {
    try {
      fs.accessSync(directory, fs.constants.R_OK | fs.constants.X_OK);
      return fs.realpathSync.native(directory);
    } catch {
      return undefined;
    }
  }

  unwatched(): Disk {
    return new NodeDisk();
  }

  /** Whether an entry of a folder is no longer as it was reported, under any spelling of `name`. */
  hasChanged(folder: string, name: string): boolean {
    const foldedPath = path.join(folder, foldFileName(name));
    // Where case matters, another spelling is another file, and its fingerprint is unchanged.
    const reported = [foldedPath, ...(this.spellings.get(foldedPath) ?? [])].filter((each) => this.stamps.has(each));
    if (reported.some((each) => this.stamps.get(each) !== stampOf(statOf(each)))) return true;
    const file = path.join(folder, name);
    const listing = this.listings.get(folder);
    if (!listing || this.stamps.has(file)) return false;
    return listing.some((entry) => entry.name === name) !== (statOf(file) !== undefined);
  }

  /** Whether anything that was reported in one of `directories` has changed. For events that name no file. */
  hasAnyChanged(directories: ReadonlySet<string>): boolean {
    const joinNames = (entries: readonly FolderEntry[]): string => entries.map(({ name }) => name).join('/');
    return (
      this.stamps
        .entries()
        .some(([file, stamp]) => directories.has(path.dirname(file)) && stamp !== stampOf(statOf(file))) ||
      this.listings
        .entries()
        .some(([each, entries]) => directories.has(each) && joinNames(entries) !== joinNames(readFolder(each)))
    );
  }

  /** Lets go of the file last read. This happens by itself once the current work is done. */
  release(): void {
    if (this.held) fs.closeSync(this.held.descriptor);
    this.held = undefined;
  }

  /** Reads come in runs on one archive. It is not kept open longer, or Windows would stop tools from replacing it. */
  private hold(file: string): HeldFile {
    if (this.held?.file === file) return this.held;
    if (!this.held) setImmediate(() => this.release());
    this.release();
    const descriptor = fs.openSync(file, fs.constants.O_RDONLY | (fs.constants.O_NONBLOCK ?? 0));
    const stats = fs.fstatSync(descriptor);
    this.remember(file, stats);
    const hasChanged = this.stamps.get(file) !== stampOf(stats);
    if (hasChanged) this.onStaleRead?.();
    return (this.held = { file, descriptor, size: stats.size, hasChanged });
  }

  private remember(file: string, stats: fs.Stats | undefined): void {
    if (this.stamps.has(file)) return;
    this.stamps.set(file, stampOf(stats));
    const [directory, name] = [path.dirname(file), path.basename(file)];
    const foldedName = foldFileName(name);
    if (foldedName !== name) {
      const foldedPath = path.join(directory, foldedName);
      this.spellings.set(foldedPath, [...(this.spellings.get(foldedPath) ?? []), file]);
    }
    this.noteFolder(directory);
  }

  private noteFolder(folder: string): void {
    if (this.folders.has(folder)) return;
    this.folders.add(folder);
    this.onFolder?.(folder);
  }
}

function readFolder(folder: string): FolderEntry[] {
  if (getReadGuard()?.isListable(folder) === false) return [];
  try {
    const entries = fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const kind = entry.isSymbolicLink() ? statOf(path.join(folder, entry.name)) : entry;
      return kind?.isFile() || kind?.isDirectory() ? [{ name: entry.name, isFolder: kind.isDirectory() }] : [];
    });
    return entries.toSorted((a, b) => (a.name < b.name ? -1 : 1));
  } catch {
    return [];
  }
}
