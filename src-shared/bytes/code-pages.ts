import { getBOMEncoding, legacyHookDecode, TextDecoder } from '@exodus/bytes/encoding.js';
import { createMultibyteEncoder } from '@exodus/bytes/multi-byte.js';
import { createSinglebyteEncoder } from '@exodus/bytes/single-byte.js';
import type { Origin } from '../diagnostics/diagnostic.js';
import { LIMITS } from '../limits.js';
import { counted } from '../names.js';
import { FormatError } from './format-error.js';

export const CODE_PAGES = [1250, 1251, 1252, 932, 936, 949, 950] as const;
export type CodePage = (typeof CODE_PAGES)[number];
export type TextEncoding = CodePage | 'utf-8';

/** WHATWG labels. Their `euc-kr` is all of code page 949, which Node's own decoder lacks. */
export const ENCODING_LABELS: Readonly<Record<TextEncoding, string>> = {
  1250: 'windows-1250',
  1251: 'windows-1251',
  1252: 'windows-1252',
  932: 'shift_jis',
  936: 'gbk',
  949: 'euc-kr',
  950: 'big5',
  'utf-8': 'utf-8',
};

const decoders = new Map<TextEncoding, InstanceType<typeof TextDecoder>>();
const encoders = new Map<CodePage, (text: string) => Uint8Array>();
const encoder = new TextEncoder();

export function toCodePage(number: number): CodePage | undefined {
  return CODE_PAGES.find((page) => page === number);
}

/** Decodes a field of a binary file, which has no byte order mark. */
export function decodeText(bytes: Uint8Array, encoding: TextEncoding = 1252): string {
  return decoders.getOrInsertComputed(encoding, () => new TextDecoder(ENCODING_LABELS[encoding])).decode(bytes);
}

export function decodeUtf8(bytes: Uint8Array): string {
  return decodeText(bytes, 'utf-8');
}

export function encodeUtf8(text: string): Uint8Array {
  return encoder.encode(text);
}

/** Undefined if `codePage` lacks a character of `text`: a substitute would silently change a name. */
export function tryEncodeText(text: string, codePage: CodePage = 1252): Uint8Array | undefined {
  const label = ENCODING_LABELS[codePage];
  const encode = encoders.getOrInsertComputed(codePage, () =>
    label.startsWith('windows-') ? createSinglebyteEncoder(label) : createMultibyteEncoder(label),
  );
  try {
    return encode(text);
  } catch {
    return undefined;
  }
}

/** The first character of `text` that `codePage` lacks. */
export function findUnencodableCharacter(text: string, codePage: CodePage = 1252): string | undefined {
  return text.match(/\P{ASCII}/gu)?.find((character) => !tryEncodeText(character, codePage));
}

/** Decodes a whole text file by its byte order mark, or without one as `encoding`. */
export function decodeTextFile(bytes: Uint8Array, encoding: TextEncoding = 1252): string {
  return legacyHookDecode(bytes, ENCODING_LABELS[encoding]);
}

/** For readers that scan bytes: a file with a byte order mark, as UTF-8 without one. Undefined for any other file. */
export function transcodeMarkedFile(bytes: Uint8Array): Uint8Array | undefined {
  return getBOMEncoding(bytes) === null ? undefined : encodeUtf8(decodeTextFile(bytes));
}

/** @throws {FormatError} `limit-exceeded` past `LIMITS.textLines`. */
export function splitLines(text: string, origin: Origin = 'the text'): string[] {
  const lines = text.split(/\r\n|\n|\r/, LIMITS.textLines + 1);
  if (lines.length <= LIMITS.textLines) return lines;
  const problem = `it has more than the limit of ${counted(LIMITS.textLines, 'line')}. Remove its blank lines, or split it`;
  throw new FormatError(origin, problem, { code: 'limit-exceeded' });
}
