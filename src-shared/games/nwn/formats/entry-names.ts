import { untilNul } from '../../../bytes/byte-reader.js';
import { decodeText, encodeUtf8 } from '../../../bytes/code-pages.js';
import { createWarning, type Diagnostic } from '../../../diagnostics/diagnostic.js';
import { counted, someOf } from '../../../names.js';
import { NAME_END } from '../../layer.js';
import { extensionOfType, MAX_RESREF_LENGTH } from './resource-types.js';

/** A name of 16 three-byte characters, a dot, a five-digit type and the end mark. */
const LONGEST_ENTRY = MAX_RESREF_LENGTH * 3 + 7;
const TYPICAL_ENTRY = 22;

/** Each printable ASCII character in lower case, and 0 for any other byte. */
const PLAIN = Uint8Array.from({ length: 256 }, (_, byte) =>
  byte < 0x20 || byte > 0x7e ? 0 : byte >= 0x41 && byte <= 0x5a ? byte + 0x20 : byte,
);

/** By type: the dot, the extension and the end mark. */
const suffixes = new Map<number, Uint8Array>();

/** Turns a container's (resref, type) records into a layer's name list, without making a string for each. */
export class EntryNames {
  count = 0;
  private bytes: Uint8Array;
  private size = 0;
  private readonly nameless: string[] = [];

  constructor(expectedCount: number) {
    this.bytes = new Uint8Array(expectedCount * TYPICAL_ENTRY + LONGEST_ENTRY);
  }

  /** The resref is the 16 bytes at `at`. One that is empty goes by `index`, its place in the container. */
  add(records: Uint8Array, at: number, type: number, index: number): void {
    if (this.size + LONGEST_ENTRY > this.bytes.length) this.grow();
    const { bytes } = this;
    let size = this.size;
    let length = 0;
    for (let plain; length < MAX_RESREF_LENGTH && (plain = PLAIN[records[at + length]!]!) !== 0; length++) {
      bytes[size++] = plain;
    }
    const isPlain = length === MAX_RESREF_LENGTH || (length > 0 && records[at + length] === 0);
    if (!isPlain) size = this.writeOddName(untilNul(records.subarray(at, at + MAX_RESREF_LENGTH)), type, index);
    const suffix = suffixes.get(type) ?? suffixOf(type);
    for (let from = 0; from < suffix.length; from++) bytes[size++] = suffix[from]!;
    this.size = size;
    this.count++;
  }

  finish(): { names: Uint8Array; count: number; warnings: Diagnostic[] } {
    const { nameless, count } = this;
    const message = `${counted(nameless.length, 'entry', 'entries')} with no name, listed as ${someOf(nameless)}. The game cannot load an entry without a name`;
    const warnings =
      nameless.length > 0 ? [createWarning('unnamed-entry', message, { data: { names: nameless } })] : [];
    return { names: this.bytes.slice(0, this.size), count, warnings };
  }

  /** Returns where it ends. */
  private writeOddName(resref: Uint8Array, type: number, index: number): number {
    if (resref.length === 0) this.nameless.push(`entry-${index}.${extensionOfType(type)}`);
    const name = resref.length === 0 ? `entry-${index}` : decodeText(resref).toLowerCase();
    const encoded = encodeUtf8(name.replace(/\p{Cc}/gu, '_'));
    this.bytes.set(encoded, this.size);
    return this.size + encoded.length;
  }

  private grow(): void {
    const larger = new Uint8Array(this.bytes.length * 2);
    larger.set(this.bytes);
    this.bytes = larger;
  }
}

function suffixOf(type: number): Uint8Array {
  suffixes.set(type, encodeUtf8(`.${extensionOfType(type)}${String.fromCharCode(NAME_END)}`));
  return suffixes.get(type)!;
}
