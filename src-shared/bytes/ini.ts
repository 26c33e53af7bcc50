import { decodeTextFile, splitLines, type TextEncoding } from './code-pages.js';

/**
 * Values by `section.key`, in lower case. It also reads the plain settings of a TOML file, whose quotes it drops.
 * @param encoding Of a file that has no byte order mark.
 */
export function readIni(bytes: Uint8Array, encoding: TextEncoding): Map<string, string> {
  const values = new Map<string, string>();
  let section = '';
  for (const line of splitLines(decodeTextFile(bytes, encoding))) {
    section = /^\s*\[(.*)\]/.exec(line)?.[1]?.trim() ?? section;
    const [, key, value] = /^\s*([^;#[=][^=]*)=(.*)/.exec(line) ?? [];
    if (key === undefined || value === undefined) continue;
    values.set(`${section}.${key.trim()}`.toLowerCase(), value.trim().replace(/^"(.*)"$/, '$1'));
  }
  return values;
}
