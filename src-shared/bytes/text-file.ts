import type { Origin } from '../diagnostics/diagnostic.js';
import { decodeTextFile, type TextEncoding } from './code-pages.js';
import { FormatError } from './format-error.js';

/**
 * Text in UTF-8 or a code page has no NUL bytes, so that such a file would be misread in any stated encoding.
 * @throws {FormatError} `unmarked-utf-16` if the first two characters each have a NUL byte on the same side.
 */
export function rejectUnmarkedUtf16(bytes: Uint8Array, origin: Origin): void {
  const hasNulsAt = (side: number): boolean =>
    bytes[side] === 0 && bytes[side + 2] === 0 && Boolean(bytes[1 - side] && bytes[3 - side]);
  if (!hasNulsAt(0) && !hasNulsAt(1)) return;
  throw new FormatError(
    origin,
    'the file has NUL bytes between its characters, as UTF-16 does, but no byte order mark. Save it as UTF-8, or as UTF-16 with a byte order mark',
    { code: 'unmarked-utf-16', location: { line: 1 } },
  );
}

/** `decodeTextFile`, for a file that is validated by `rejectUnmarkedUtf16` first. */
export function readTextFile(bytes: Uint8Array, origin: Origin, encoding: TextEncoding): string {
  rejectUnmarkedUtf16(bytes, origin);
  return decodeTextFile(bytes, encoding);
}

/** A sentence to append to a message about a `name` that was not found. Empty if no code page could change `name`. */
export function getCodePageAdvice(name: string): string {
  return /\P{ASCII}/u.test(name) ? '. If the name looks garbled, state its encoding with --code-page' : '';
}
