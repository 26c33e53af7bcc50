import fs from 'node:fs';

/** Creates `directory` and its parents. On Windows, `mkdir` of a drive's root throws even with `recursive`. */
export function createDirectory(directory: string): void {
  if (!fs.statSync(directory, { throwIfNoEntry: false })?.isDirectory()) fs.mkdirSync(directory, { recursive: true });
}
