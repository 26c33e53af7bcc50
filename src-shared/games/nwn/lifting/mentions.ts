import { ByteReader } from '../../../bytes/byte-reader.js';
import { ByteWriter, encodeWindows1252 } from '../../../bytes/byte-writer.js';
import { decodeText } from '../../../bytes/code-pages.js';
import type { Origin } from '../../../diagnostics/diagnostic.js';
import { toResref } from '../formats/resource-types.js';
import type { Family } from './families.js';

/** A place in a file that holds a name. */
export interface Place {
  readonly name: string;
  readonly at: number;
  /** The size of a binary field. A word of text has none, and may grow. */
  readonly size?: number;
  /** For a string of a compiled model that has no room to grow: where the pointer to it is. */
  readonly pointerAt?: number;
}

/** A place that names another resource. */
export interface Mention extends Place {
  readonly family: Family;
  readonly isSupermodel?: boolean;
}

export type Edit = readonly [place: Place, name: string];

export const MODEL_BLOCK = 12;
const SIZE_OF_MODEL_BLOCK = 4;
const SOUND_NAME_SIZE = 16;
const NO_RESOURCE = /^(null|default|fx_ref|)$/i;
const KEYWORD_LINES = {
  mtr: /^[ \t]*(texture\d+|customshader[vfg]s)[ \t]+"?([^\s"#/\0]+)/dgim,
  txi: /^[ \t]*(envmaptexture|bumpyshinytexture|bumpmaptexture)[ \t]+"?([^\s"#/\0]+)/dgim,
};

export function namesResource({ name }: Pick<Place, 'name'>): boolean {
  return !NO_RESOURCE.test(name);
}

export function keywordMentions(bytes: Uint8Array, extension: keyof typeof KEYWORD_LINES): Mention[] {
  // In this code page a character is a byte, so places in the text are places in the file.
  return Array.from(decodeText(bytes).matchAll(KEYWORD_LINES[extension]), (match): Mention => {
    const family = /^custom/i.test(match[1]!) ? 'shader' : 'texture';
    return { family, name: match[2]!, at: match.indices![2]![0] };
  }).filter(namesResource);
}

/** A sound set's entries: each is a sound's name, then a reference to its text. */
export function soundSetEntries(bytes: Uint8Array, source: Origin): (Mention & { textAt: number; text: number })[] {
  const reader = new ByteReader(bytes, source);
  reader.expectTag('SSF V1.0');
  const count = reader.u32('entry count');
  const offsets = reader.seek(reader.u32('offset of the entry table')).u32s(count, 'entry table');
  return [...offsets].filter(Boolean).map((at) => {
    const name = reader.seek(at).chars(SOUND_NAME_SIZE, 'sound');
    return { family: 'sound', name, at, size: SOUND_NAME_SIZE, textAt: reader.offset, text: reader.u32('text') };
  });
}

/** A copy with other names in these places, and every other byte as it was. */
export function applyEdits(bytes: Uint8Array, all: readonly Edit[]): Uint8Array {
  const edits = all.filter(([place, name]) => toResref(place.name) !== name).toSorted(([a], [b]) => a.at - b.at);
  if (edits.length === 0) return bytes;
  const out = new ByteWriter();
  let done = 0;
  for (const [{ at, name: old, size, pointerAt }, name] of edits) {
    if (pointerAt !== undefined || at < done) continue;
    out.bytes(bytes.subarray(done, at)).chars(name, size);
    done = at + (size ?? old.length);
  }
  return edits.reduce(withStringAppended, out.bytes(bytes.subarray(done)).toBytes());
}

/** The string goes at the end of the model block. No pointer moves, as each counts from the start of its own block. */
function withStringAppended(bytes: Uint8Array, [{ pointerAt }, name]: Edit): Uint8Array {
  if (pointerAt === undefined) return bytes;
  const size = new DataView(bytes.buffer, bytes.byteOffset).getUint32(SIZE_OF_MODEL_BLOCK, true);
  const room = (encodeWindows1252(name).length + 4) & ~3;
  const end = MODEL_BLOCK + size;
  const grown = new ByteWriter().bytes(bytes.subarray(0, end)).chars(name, room).bytes(bytes.subarray(end)).toBytes();
  const view = new DataView(grown.buffer);
  view.setUint32(SIZE_OF_MODEL_BLOCK, size + room, true);
  view.setUint32(pointerAt, size, true);
  return grown;
}
