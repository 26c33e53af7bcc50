import type { TextEncoding } from '../../../../bytes/code-pages.js';
import { decodeName, DEFAULT_ENCODING, encodeName } from '../name-encoding.js';
import type { RawName } from './cipher.js';

const CHUNK = 8192;
const isAscii = (text: string): boolean => !/[^\0-\x7f]/.test(text);

export function rawText(bytes: Uint8Array): RawName {
  let text = '';
  for (let at = 0; at < bytes.length; at += CHUNK) {
    text += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + CHUNK));
  }
  return text;
}

export function decodeRawName(name: RawName, encoding: TextEncoding = DEFAULT_ENCODING): string {
  if (isAscii(name)) return name;
  return decodeName(
    Uint8Array.from(name, (byte) => byte.charCodeAt(0)),
    encoding,
  );
}

/** The bytes that `name` is hashed as. Undefined if `encoding` lacks one of its characters. */
export function encodeRawName(name: string, encoding: TextEncoding): RawName | undefined {
  if (isAscii(name)) return name;
  const bytes = encodeName(name, encoding);
  return bytes && rawText(bytes);
}
