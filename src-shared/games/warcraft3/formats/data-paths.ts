import { rejectUnmarkedUtf16 } from '../../../bytes/text-file.js';
import type { Origin } from '../../../diagnostics/diagnostic.js';
import { extensionOf } from '../../../names.js';
import type { RawName } from './mpq/cipher.js';
import { OBJECT_DATA } from './mpq/known-names.js';

/** Kinds whose strings end in a NUL, and may be paths with no extension. */
const BINARY_DATA: ReadonlySet<string> = new Set([...OBJECT_DATA, 'imp', 'w3i', 'w3f', 'w3s', 'w3o']);
const TEXT: ReadonlySet<string> = new Set('j lua ai txt slk wts wct wtg fdf toc json'.split(' '));
const LONGEST_PATH = 259;

/** The extensions of a map's data and scripts. */
export const DATA_KINDS: readonly string[] = [...BINARY_DATA, ...TEXT];

/** Of `TEXT`, those that hold nothing but text. */
const PLAIN_TEXT = /^(j|lua|ai|txt|slk|wts|fdf|toc|json)$/;

/** Throws for a script or text table in UTF-16 without a byte order mark, in which no path would be found. */
export function rejectUnmarkedText(bytes: Uint8Array, origin: Origin): void {
  if (PLAIN_TEXT.test(extensionOf(typeof origin === 'string' ? origin : origin.resource)))
    rejectUnmarkedUtf16(bytes, origin);
}

/** Whatever may be a path in a map's data or script. There are too many formats to parse, so much of it is not one. */
export function pathsInData(kind: string, text: RawName): RawName[] {
  const paths = BINARY_DATA.has(kind) ? pathsInBinary(kind, text) : pathsInText(text);
  return [...new Set(paths)].filter((path) => path.length <= LONGEST_PATH);
}

function pathsInBinary(kind: string, text: RawName): RawName[] {
  const strings = text.match(/[ -\xff]{3,}/g) ?? [];
  // An import's flag comes just before its path.
  return strings.flatMap((each) => [each, ...(kind === 'imp' ? [each.slice(1)] : each.split(','))]);
}

/** Scripts double their backslashes, and Lua may use apostrophes as quotes. */
function pathsInText(text: RawName): RawName[] {
  return text.split(/[^ -\xff]|[",=;]/).flatMap((piece) => {
    if (!/\\|\.[a-z]\w{1,3}( ?$|')/i.test(piece)) return [];
    const path = piece.trim().replaceAll('\\\\', '\\');
    return [path, ...path.split("'")];
  });
}
