import type { PlannedFile } from './planned-file.js';

/**
 * A plan's files by their indices. Extracting an installation plans 270,000 new files that are each a group of one, so
 * such a file is stored as its name and directory alone, in a sixth of an object's memory.
 */
export class PlannedFileList {
  /** A string is the name of a compacted file. */
  private readonly entries: (PlannedFile | string | undefined)[] = [];
  private readonly directories: string[] = [];

  get length(): number {
    return this.entries.length;
  }

  push(file: PlannedFile): void {
    this.entries.push(file);
    this.directories.push(file.directory);
  }

  truncate(length: number): void {
    this.entries.length = this.directories.length = length;
  }

  /** Does nothing unless `group` is one new, staged file. `at` then returns a new object each time. */
  compact([file, ...others]: readonly PlannedFile[]): void {
    if (file?.action === 'create' && file.isStaged && others.length === 0) this.entries[file.index] = file.name;
  }

  /** Forgets a compacted file that is no longer staged. */
  release({ index }: PlannedFile): void {
    if (typeof this.entries[index] === 'string') this.entries[index] = undefined;
  }

  at(index: number): PlannedFile | undefined {
    const name = this.entries[index];
    if (typeof name !== 'string') return name;
    const directory = this.directories[index]!;
    return {
      index,
      groupIndex: index,
      directory,
      name,
      existing: undefined,
      action: 'create',
      isRemoval: false,
      isRequired: true,
      isStaged: true,
    };
  }

  *values(): Generator<PlannedFile> {
    for (let index = 0; index < this.length; index++) {
      const file = this.at(index);
      if (file) yield file;
    }
  }
}
