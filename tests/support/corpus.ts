import fs from 'node:fs';
import path from 'node:path';

const root = process.env['MENAGERIE_CORPUS'];

export const hasCorpus = Boolean(root);

export function corpusPath(...parts: string[]) {
  return path.join(root ?? 'no corpus', ...parts);
}

export function readCorpusFile(name: string) {
  return new Uint8Array(fs.readFileSync(corpusPath(name)));
}

/** Paths below the corpus, of the files in a folder and its subfolders. Fails when there are none. */
export function corpusFiles(folder: string, pattern: RegExp) {
  const names = fs.readdirSync(corpusPath(folder), { recursive: true, encoding: 'utf8' });
  const matches = names.filter((name) => pattern.test(name)).map((name) => `${folder}/${name.replaceAll('\\', '/')}`);
  if (matches.length === 0) throw new Error(`The corpus has no ${pattern} in ${folder}`);
  return matches.toSorted();
}

export const sample = { source: corpusPath('installs/sample/game'), user: corpusPath('installs/sample/user') };
