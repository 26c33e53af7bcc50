import { splitLines } from '../../../bytes/code-pages.js';
import { readTextFile } from '../../../bytes/text-file.js';
import type { Origin } from '../../../diagnostics/diagnostic.js';

export interface Tileset {
  /** The first word of each value, by `section.key` in lower case. Of a repeated key the last stands. */
  readonly values: ReadonlyMap<string, string>;
  /** The line number of each of `values`, from 1. */
  readonly lines: ReadonlyMap<string, number>;
}

/** Reads a SET, for the resource names and numbers in it. */
export function readTileset(bytes: Uint8Array, source: Origin): Tileset {
  const values = new Map<string, string>();
  const lines = new Map<string, number>();
  let section = '';
  for (const [index, line] of splitLines(readTextFile(bytes, source, 1252), source).entries()) {
    section = /^\s*\[(.*)\]/.exec(line)?.[1]?.trim() ?? section;
    const [, name, value = ''] = /^\s*(\w+)\s*=\s*"?([^\s"]*)/.exec(line) ?? [];
    if (name === undefined) continue;
    const key = `${section}.${name}`.toLowerCase();
    values.set(key, value);
    lines.set(key, index + 1);
  }
  return { values, lines };
}
