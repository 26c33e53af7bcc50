import fs from 'node:fs';
import path from 'node:path';

/** The content of every file below `directory` as Latin-1, by its relative path with forward slashes. */
export function readTree(directory: string) {
  const names = fs.readdirSync(directory, { recursive: true, encoding: 'utf8' }).toSorted();
  return Object.fromEntries(
    names
      .filter((name) => fs.statSync(path.join(directory, name), { throwIfNoEntry: false })?.isFile())
      .map((name) => [name.replaceAll('\\', '/'), fs.readFileSync(path.join(directory, name), 'latin1')]),
  );
}
