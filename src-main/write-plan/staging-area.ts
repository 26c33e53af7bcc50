import fs from 'node:fs';
import path from 'node:path';
import { codeOf, fileError } from '../catalog/system-errors.js';
import { readLinkStats } from './existing-file.js';
import { createExistsError, getOutputPath, getTargetPath, type PlannedFile } from './planned-file.js';
import { discardEmptyDirectory, discardFile, getTemporaryName, prepareDirectory } from './temporary-files.js';

/** Holds output in temporary files beside their targets, and renames them into place. */
export class StagingArea {
  private readonly id = Math.random().toString(36).slice(2);
  private readonly preparedDirectories = new Set<string>();
  private readonly createdDirectories: string[] = [];

  stage(file: PlannedFile, bytes: Uint8Array): void {
    try {
      fs.writeFileSync(this.prepare(file), bytes, getWriteOptions(file));
    } catch (error) {
      throw this.discardAfter(file, error);
    }
  }

  async stageStream(file: PlannedFile, chunks: AsyncIterable<Uint8Array>): Promise<void> {
    try {
      await fs.promises.writeFile(this.prepare(file), chunks, getWriteOptions(file));
    } catch (error) {
      throw this.discardAfter(file, error);
    }
  }

  /** Gives every staged file of `group` its name, or none. The first refers to the others, so it comes last. */
  commit(group: readonly PlannedFile[]): void {
    const rollbacks: (() => void)[] = [];
    const backups: string[] = [];
    let current = group[0]!;
    try {
      for (current of group.toReversed()) {
        const target = getTargetPath(current);
        if (current.action === 'delete') fs.rmSync(getOutputPath(current), { force: true });
        else if (current.isStaged && current.action === 'create') {
          this.create(current);
          rollbacks.push(() => discardFile(target));
        } else if (current.isStaged) {
          const backup = this.getTemporaryPath(current, '_backup');
          const hasBackup = current !== group[0] && tryLink(target, backup);
          if (hasBackup) backups.push(backup);
          this.replace(current);
          if (hasBackup) rollbacks.push(() => fs.renameSync(backup, target));
        }
      }
    } catch (error) {
      for (const rollBack of rollbacks) rollBack();
      throw codeOf(error) ? fileError(getOutputPath(current), error) : error;
    } finally {
      backups.forEach(discardFile);
      for (const file of group) this.discard(file);
    }
  }

  readStaged(file: PlannedFile): Uint8Array {
    return fs.readFileSync(this.getTemporaryPath(file));
  }

  discard(file: PlannedFile): void {
    if (file.isStaged) discardFile(this.getTemporaryPath(file));
    file.isStaged = false;
  }

  discardEmptyDirectories(): void {
    this.createdDirectories.splice(0).toReversed().forEach(discardEmptyDirectory);
  }

  private prepare(file: PlannedFile): string {
    const temporaryPath = this.getTemporaryPath(file);
    const directory = path.dirname(temporaryPath);
    if (!this.preparedDirectories.has(directory)) {
      this.createdDirectories.push(...prepareDirectory(directory));
      this.preparedDirectories.add(directory);
    }
    file.isStaged = true;
    return temporaryPath;
  }

  private discardAfter(file: PlannedFile, error: unknown): unknown {
    this.discard(file);
    return typeof codeOf(error) === 'string' ? fileError(getOutputPath(file), error) : error;
  }

  /** A hard link, unlike a rename, fails if another program has just taken the name. Some file systems have none. */
  private create(file: PlannedFile): void {
    const [temporaryPath, target] = [this.getTemporaryPath(file), getOutputPath(file)];
    if (tryLink(temporaryPath, target)) return;
    if (readLinkStats(target)) throw createExistsError([target]);
    fs.renameSync(temporaryPath, target);
    file.isStaged = false;
  }

  private replace(file: PlannedFile): void {
    const temporaryPath = this.getTemporaryPath(file);
    const mode = file.existing?.mode;
    // The umask applied when it was created. A file system with no modes reports one for all, and may refuse `chmod`.
    if (mode !== undefined && (fs.statSync(temporaryPath).mode & 0o7777) !== mode) fs.chmodSync(temporaryPath, mode);
    fs.renameSync(temporaryPath, getTargetPath(file));
    file.isStaged = false;
  }

  private getTemporaryPath({ index, directory, existing }: PlannedFile, suffix = ''): string {
    const parent = existing ? path.dirname(existing.realPath) : directory;
    return path.join(parent, getTemporaryName(`${this.id}_${index}${suffix}`));
  }
}

/** A replacement is synced, so that a power cut leaves the old content or the new, and never an empty file. */
function getWriteOptions({ existing }: PlannedFile): { flag: string; flush: boolean; mode?: number } {
  return { flag: 'wx', flush: existing !== undefined, mode: existing?.mode };
}

function tryLink(file: string, link: string): boolean {
  try {
    fs.linkSync(file, link);
    return true;
  } catch {
    return false;
  }
}
