import fs from 'node:fs';
import path from 'node:path';
import { resolveTyped } from '../../places.js';

/** Chooses the `defaultPath` of native dialogs. Without one, Electron 43 and later always start in Downloads. */
export class DialogPaths {
  private pickedDirectory?: string;
  private sourceDirectory?: string;

  constructor(private readonly launchDirectory: string) {}

  setPicked(pickedPath: string): void {
    this.pickedDirectory = findExistingDirectory(pickedPath);
  }

  /** A `source` that is not a path, such as the demo, is ignored. */
  setSource(source: string | undefined): void {
    if (source && path.isAbsolute(source)) this.sourceDirectory = findExistingDirectory(source);
  }

  /** @param start The current value of the field that the dialog fills, as the page sent it. */
  getDefaultPath(start: unknown): string {
    const startPath = typeof start === 'string' && start !== '' ? resolveTyped(start) : undefined;
    // Probing a network path would make Windows log in to a host that the page chose.
    if (startPath && !startPath.startsWith('\\\\')) return findExistingDirectory(startPath);
    return findExistingDirectory(this.pickedDirectory ?? this.sourceDirectory ?? this.launchDirectory);
  }
}

/** `file` if it is a directory, else its nearest existing ancestor. */
function findExistingDirectory(file: string): string {
  const parent = path.dirname(file);
  return parent === file || (fs.existsSync(file) && fs.statSync(file).isDirectory())
    ? file
    : findExistingDirectory(parent);
}
