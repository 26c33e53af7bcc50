import { decodeText, encodeUtf8, tryEncodeText, type TextEncoding } from '../../../bytes/code-pages.js';

/** The game's and its editor's. Older tools wrote their system's code page, which the user has to state. */
export const DEFAULT_ENCODING = 'utf-8';

const REPLACEMENT = '\ufffd';
const ESCAPED_BYTE = /\ufffd([89a-f][\da-f])/gi;
const ESCAPED_NAME = /^(?:[\0-\x7f]|\ufffd[89a-f][\da-f])*$/i;

/**
 * A name that is invalid in `encoding` has each byte above 0x7F as U+FFFD and two hexadecimal digits. With U+FFFD
 * alone, two such names of one length would be equal, and a model would be drawn with the wrong texture.
 */
export function decodeName(bytes: Uint8Array, encoding: TextEncoding): string {
  const name = decodeText(bytes, encoding);
  if (!isUndecodable(name)) return name;
  return Array.from(bytes, (byte) => (byte < 0x80 ? String.fromCharCode(byte) : REPLACEMENT + byte.toString(16))).join(
    '',
  );
}

export function isUndecodable(name: string): boolean {
  return name.includes(REPLACEMENT);
}

/** The inverse of `decodeName`. Undefined if `encoding` lacks a character of `name`. */
export function encodeName(name: string, encoding: TextEncoding): Uint8Array | undefined {
  if (!ESCAPED_NAME.test(name)) return encoding === 'utf-8' ? encodeUtf8(name) : tryEncodeText(name, encoding);
  const unescaped = name.replace(ESCAPED_BYTE, (_, digits: string) => String.fromCharCode(parseInt(digits, 16)));
  return Uint8Array.from(unescaped, (character) => character.charCodeAt(0));
}
