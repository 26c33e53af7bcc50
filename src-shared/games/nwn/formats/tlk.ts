import { ByteReader } from '../../../bytes/byte-reader.js';
import type { CodePage } from '../../../bytes/code-pages.js';
import { readRange, type RangedFile } from '../../../bytes/ranged-file.js';
import type { Origin } from '../../../diagnostics/diagnostic.js';
import { LIMITS } from '../../../limits.js';
import { decodeLanguage } from './languages.js';

const HEADER_SIZE = 20;
const ENTRY_SIZE = 40;
const LENGTH_OFFSET = 32;
const HAS_TEXT = 1;
const HAS_SOUND = 2;

interface TlkEntry {
  readonly text?: string;
  readonly sound?: string;
}

/** A talk table, read an entry at a time: the game's own is some 10 MB, and few entries are ever wanted. */
export interface Tlk {
  readonly language: number;
  readonly count: number;
  entry(index: number): TlkEntry;
}

export function openTlk(file: RangedFile, codePage?: CodePage): Tlk {
  const header = readRange(file, 0, HEADER_SIZE, 'header');
  header.expectTag('TLK V3.0');
  const [language = 0, count = 0, textsAt = 0] = header.u32s(3, 'header');
  if (HEADER_SIZE + count * ENTRY_SIZE > file.size) {
    throw header.error(`${count} entries do not fit in ${file.size} bytes`, 12);
  }
  return {
    language,
    count,
    entry(index) {
      if (index >= count) return {};
      const record = readRange(file, HEADER_SIZE + index * ENTRY_SIZE, ENTRY_SIZE, `entry ${index}`);
      const flags = record.u32('flags');
      const sound = record.chars(16, 'sound');
      const offset = record.skip(8).u32('text offset');
      const length = flags & HAS_TEXT ? record.u32('text length') : 0;
      const { bytes } = readRange(file, textsAt + offset, length, `text ${index}`);
      return {
        text: decodeLanguage(bytes, language, codePage) || undefined,
        sound: flags & HAS_SOUND && sound ? sound : undefined,
      };
    },
  };
}

/** For reading every entry. */
export function readTlk(bytes: Uint8Array, source: Origin, codePage?: CodePage): Tlk {
  const reader = new ByteReader(bytes, source);
  const read = (offset: number, length: number): Uint8Array => reader.seek(offset).take(length, 'range');
  const tlk = openTlk({ name: source, size: bytes.length, read }, codePage);
  let textSize = 0;
  for (let at = HEADER_SIZE; at < HEADER_SIZE + tlk.count * ENTRY_SIZE; at += ENTRY_SIZE) {
    if (bytes[at]! & HAS_TEXT) textSize += Math.min(bytes.length, reader.seek(at + LENGTH_OFFSET).u32('text length'));
  }
  if (textSize > bytes.length * LIMITS.reuse) {
    throw reader.error(`its texts are reused more than ${LIMITS.reuse} times over`, HEADER_SIZE);
  }
  return tlk;
}
