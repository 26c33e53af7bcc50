import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { builtPath } from './places.js';

let digest: string | undefined;

/** Differs between any two builds that may assemble or draw differently. */
export function buildDigest(): string {
  if (digest !== undefined) return digest;
  const hash = createHash('sha256');
  // The page's assets have their hashes in their names. The workbench's scripts do not.
  hash.update(filesIn('renderer').join());
  for (const file of filesIn('main')) if (file.endsWith('.js')) hash.update(fs.readFileSync(builtPath('main', file)));
  return (digest = hash.digest('base64url'));
}

function filesIn(part: string): string[] {
  return fs.readdirSync(builtPath(part), { recursive: true, encoding: 'utf8' }).toSorted();
}
