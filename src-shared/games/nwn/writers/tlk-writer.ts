import { ByteWriter } from '../../../bytes/byte-writer.js';

const HEADER_SIZE = 20;
const ENTRY_SIZE = 40;
const HAS_TEXT = 1;
/** A sound's name, and two unused words. */
const SOUND_SIZE = 24;

/** A text's position is its string reference. Texts are stored as Windows-1252, whatever the language. */
export function writeTlk(texts: readonly string[], language = 0): Uint8Array {
  const out = new ByteWriter().chars('TLK V3.0').u32(language).u32(texts.length);
  out.u32(HEADER_SIZE + texts.length * ENTRY_SIZE);
  const block = new ByteWriter();
  for (const text of texts) {
    const start = block.length;
    const size = block.chars(text).length - start;
    out.u32(size > 0 ? HAS_TEXT : 0).zeros(SOUND_SIZE);
    out.u32(start).u32(size).f32(0);
  }
  return out.bytes(block.toBytes()).toBytes();
}
