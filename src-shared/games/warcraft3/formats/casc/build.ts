import { decodeUtf8, splitLines } from '../../../../bytes/code-pages.js';
import { FormatError } from '../../../../bytes/format-error.js';
import type { Origin } from '../../../../diagnostics/diagnostic.js';
import { keyFromHex, type BlobKey } from './local-index.js';

/** One row of `.build.info`, by its headings in lower case. */
export type Build = Readonly<Record<string, string | undefined>>;

/** The active row. The test realm's build may be active too, and gives way to the released one. */
export function readBuildInfo(bytes: Uint8Array): Build | undefined {
  const [headings = [], ...rows] = splitLines(decodeUtf8(bytes))
    .filter((line) => line.trim() && !line.startsWith('#'))
    .map((line) => line.split('|'));
  const names = headings.map((heading) => heading.split('!')[0]!.trim().toLowerCase());
  const builds = rows.map((row): Build => Object.fromEntries(names.map((name, at) => [name, row[at]?.trim()])));
  const active = builds.filter((build) => build['active'] === '1');
  return active.find((build) => build['product'] === 'w3') ?? active[0];
}

/** The blobs that are directories. */
export function readBuildConfig(bytes: Uint8Array, source: Origin): { root: BlobKey; directories: Set<BlobKey> } {
  const lines = decodeUtf8(bytes).matchAll(/^vfs-(root|\d+) *= *[\da-f]+ +([\da-f]{18,})/gim);
  const keys = new Map(Array.from(lines, ([, name, key]) => [name, keyFromHex(key!)]));
  const root = keys.get('root');
  if (!root) throw new FormatError(source, 'it has no vfs-root line, so this kind of storage is not supported');
  return { root, directories: new Set(keys.values()) };
}
