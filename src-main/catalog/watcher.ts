import fs from 'node:fs';
import path from 'node:path';
import { foldFileName, type NodeDisk } from './node-disk.js';

/** Editors and packers write in several steps. */
const SETTLE_MILLISECONDS = 250;
/** How often a watched directory that was deleted is looked for. */
const RECREATION_POLL_MS = 1000;

/**
 * Calls `onChange` once files that the disk has reported on have changed and settled. It watches folders, not files,
 * as an override folder can hold more files than the system has watches. Returns a function that stops it.
 */
export function watchDisk(disk: NodeDisk, onChange: () => void, platform = process.platform): () => void {
  const watcher = new DiskWatcher(disk, onChange, platform === 'win32');
  return () => watcher.close();
}

class DiskWatcher {
  /** By real path. */
  private readonly watchers = new Map<string, fs.FSWatcher>();
  /** The disk's paths for each directory, by its folded real path. Links and letter case give it several. */
  private readonly aliases = new Map<string, string[]>();
  private readonly deletedDirectories = new Set<string>();
  /** Directories with an event that named no file, to be compared with the disk's record. */
  private readonly uncheckedDirectories = new Set<string>();
  private changeTimer?: NodeJS.Timeout;
  private checkTimer?: NodeJS.Timeout;
  private pollTimer?: NodeJS.Timeout;

  /**
   * @param isRecursive Watches only the topmost directories, with their subtrees. Windows refuses to rename a
   * directory while a handle is open on any directory below it.
   */
  constructor(
    private readonly disk: NodeDisk,
    private readonly onChange: () => void,
    private readonly isRecursive: boolean,
  ) {
    for (const directory of disk.folders) this.addDirectory(directory);
    disk.onFolder = (directory) => this.addDirectory(directory);
    disk.onStaleRead = () => this.scheduleChange();
  }

  close(): void {
    this.disk.onFolder = this.disk.onStaleRead = undefined;
    for (const timer of [this.changeTimer, this.checkTimer, this.pollTimer]) clearTimeout(timer);
    for (const directory of this.watchers.keys()) this.stopWatching(directory);
  }

  private addDirectory(directory: string): void {
    // The parent of a directory that does not exist is watched for it.
    if (!fs.existsSync(directory)) return;
    const realPath = getRealPathOrSelf(directory);
    const key = foldFileName(realPath);
    this.aliases.set(key, [...(this.aliases.get(key) ?? []), directory]);
    this.startWatching(realPath);
  }

  private startWatching(directory: string): void {
    if (this.watchers.has(directory)) return;
    if (this.isRecursive && this.watchers.keys().some((root) => isBelow(directory, root))) return;
    try {
      const watcher = fs.watch(directory, { persistent: false, recursive: this.isRecursive }, (event, name) =>
        this.handleEvent(directory, event, name),
      );
      this.watchers.set(
        directory,
        watcher.on('error', () => this.handleDeletion(directory)),
      );
    } catch {
      // The system has run out of watches, or the directory cannot be listed. A stale read still reloads.
      return;
    }
    if (!this.isRecursive) return;
    for (const other of this.watchers.keys()) if (isBelow(other, directory)) this.stopWatching(other);
  }

  private stopWatching(directory: string): void {
    this.watchers.get(directory)?.close();
    this.watchers.delete(directory);
  }

  private handleEvent(root: string, event: fs.WatchEventType, name: string | null): void {
    if (!this.watchers.has(root)) return;
    // Windows reports a deleted directory by its own absolute path, without end, until the handle is closed.
    const isSelf =
      name !== null && (path.win32.isAbsolute(name) || (name === path.basename(root) && !fs.existsSync(root)));
    if (isSelf) return this.handleDeletion(root);
    if (name === null) return this.scheduleCheck(root);
    const file = path.join(root, name);
    if (event === 'rename' && this.aliases.has(foldFileName(file))) this.scheduleCheck(file);
    const directories = this.aliases.get(foldFileName(path.dirname(file))) ?? [];
    if (directories.some((directory) => this.disk.hasChanged(directory, path.basename(file)))) this.scheduleChange();
  }

  private handleDeletion(directory: string): void {
    if (!this.watchers.has(directory)) return;
    this.stopWatching(directory);
    this.scheduleCheck(directory);
    this.deletedDirectories.add(directory);
    // If the reload fails, this watcher stays in use, and has to notice the directory's return.
    this.pollTimer ??= setInterval(() => {
      for (const deleted of this.deletedDirectories) {
        if (!fs.existsSync(deleted)) continue;
        this.deletedDirectories.delete(deleted);
        this.startWatching(deleted);
        this.scheduleCheck(deleted);
      }
    }, RECREATION_POLL_MS).unref();
  }

  /** Throttled rather than debounced, so that a stream of unrelated events neither starves nor repeats a reload. */
  private scheduleCheck(root: string): void {
    this.uncheckedDirectories.add(foldFileName(root));
    this.checkTimer ??= setTimeout(() => {
      const roots = [...this.uncheckedDirectories];
      this.uncheckedDirectories.clear();
      this.checkTimer = undefined;
      const directories = [...this.aliases]
        .filter(([key]) => roots.some((each) => key === each || isBelow(key, each)))
        .flatMap(([, aliases]) => aliases);
      if (this.disk.hasAnyChanged(new Set(directories))) this.scheduleChange();
    }, SETTLE_MILLISECONDS);
  }

  private scheduleChange(): void {
    clearTimeout(this.changeTimer);
    this.changeTimer = setTimeout(this.onChange, SETTLE_MILLISECONDS);
  }
}

function isBelow(file: string, directory: string): boolean {
  return file !== directory && file.startsWith(directory.endsWith(path.sep) ? directory : directory + path.sep);
}

/** Some virtual drives on Windows can be watched but have no real path. */
function getRealPathOrSelf(directory: string): string {
  try {
    return fs.realpathSync.native(directory);
  } catch {
    return directory;
  }
}
