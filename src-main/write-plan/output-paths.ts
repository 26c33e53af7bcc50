import path from 'node:path';
import { createError } from '../../src-shared/diagnostics/diagnostic-error.js';
import { isSymbolicLink } from './existing-file.js';

/** Turns outputs' relative names into paths that lie inside the output directory. */
export class OutputPaths {
  private readonly subdirectoryPaths = new Map<string, string>();

  constructor(private readonly root: string) {}

  resolve(relativeName: string): { directory: string; name: string; outputPath: string } {
    const [subdirectory, name] = splitName(relativeName);
    const directory = this.subdirectoryPaths.getOrInsertComputed(subdirectory, () =>
      this.resolveSubdirectory(subdirectory),
    );
    return { directory, name, outputPath: this.joinName(directory, name) };
  }

  /** A name comes from a stranger's archive, and a symbolic link among its directories could lead anywhere. */
  private resolveSubdirectory(subdirectory: string): string {
    let directory = this.root;
    for (const part of subdirectory === '' ? [] : subdirectory.split('/')) {
      directory = this.joinName(directory, part);
      if (isSymbolicLink(directory)) {
        throw createError('invalid-output', `it is a link, which could lead outside ${this.root}`, {
          resource: directory,
        });
      }
    }
    return directory;
  }

  private joinName(directory: string, name: string): string {
    const joined = path.resolve(directory, name);
    if (path.dirname(joined) === directory && joined !== directory) return joined;
    throw createError('invalid-output', `this name would lead outside ${this.root}`, { resource: name });
  }
}

/** The indices of planned files by relative name. Letter case is ignored, as two spellings are one file on most users' systems. */
export class OutputIndex {
  private readonly indicesBySubdirectory = new Map<string, Map<string, number>>();

  get(relativeName: string): number | undefined {
    const [subdirectory, name] = splitName(relativeName.toLowerCase());
    return this.indicesBySubdirectory.get(subdirectory)?.get(name);
  }

  set(relativeName: string, index: number): void {
    const [subdirectory, name] = splitName(relativeName.toLowerCase());
    this.indicesBySubdirectory.getOrInsertComputed(subdirectory, () => new Map()).set(name, index);
  }

  delete(relativeName: string): void {
    const [subdirectory, name] = splitName(relativeName.toLowerCase());
    this.indicesBySubdirectory.get(subdirectory)?.delete(name);
  }
}

function splitName(name: string): [subdirectory: string, baseName: string] {
  const slash = name.lastIndexOf('/');
  return slash < 0 ? ['', name] : [name.slice(0, slash), name.slice(slash + 1)];
}
