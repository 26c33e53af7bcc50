import { transcodeMarkedFile } from '../../../../bytes/code-pages.js';
import { keepShape } from '../../../../keep-shape.js';
import { NO_WORD, wordAt, type Word } from './words.js';

const LINE_FEED = 0x0a;
const RETURN = 0x0d;
const SPACE = 0x20;
const HASH = 0x23;
const PLUS = 0x2b;
const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;
const LOWER_CASE = 0x20;
const LETTER_A = 0x61;
const LETTER_I = 0x69;
const LETTER_N = 0x6e;
const MOST_EXACT_DIGITS = 15;
/** Each power of ten, and its negative. */
const DIVISORS = Float64Array.from(
  { length: 2 * MOST_EXACT_DIGITS + 2 },
  (_, at) => 10 ** (at >> 1) * (at & 1 ? -1 : 1),
);

const oneNumber = new Float64Array(1);

/** Walks a text model line by line and word by word. It reads numbers in place, as they are nearly all of a file. */
export class LineScanner {
  /** It ends with a line end, so no loop within a line need watch for the end of the file. */
  private readonly bytes: Uint8Array;
  private readonly isUtf8: boolean;
  private at = 0;
  private lineStart = -1;
  private isHeld = false;
  /** The last result of `getLineNumber`, from which the next one counts on. */
  private counted = { offset: 0, line: 1 };

  constructor(file: Uint8Array) {
    const utf8 = transcodeMarkedFile(file);
    this.isUtf8 = utf8 !== undefined;
    const text = utf8 ?? file;
    const isEnded = text.at(-1) === LINE_FEED;
    this.bytes = isEnded ? new Uint8Array(text.buffer, text.byteOffset, text.length) : new Uint8Array(text.length + 1);
    if (!isEnded) this.bytes.fill(LINE_FEED, text.length).set(text);
  }

  /** Moves to the next line that is neither blank nor a comment. */
  nextLine(): boolean {
    if (this.isHeld) {
      this.isHeld = false;
      this.at = this.lineStart;
      return true;
    }
    const { bytes } = this;
    const at = skipToContent(bytes, this.lineStart < 0 ? this.at : lineEnd(bytes, this.at));
    this.at = this.lineStart = at;
    return at < bytes.length - 1;
  }

  /** As `nextLine` and then `atNumber`. A line that starts with anything else is held. */
  nextNumberLine(): boolean {
    const { bytes } = this;
    let { at } = this;
    // The usual row ends right here, and the next starts with a digit or a minus.
    if (!this.isHeld && (bytes[at] === LINE_FEED || bytes[at] === RETURN)) {
      const last = bytes.length - 1;
      let byte = 0;
      while (at < last && (byte = bytes[++at]!) <= SPACE);
      if ((byte - ZERO) >>> 0 <= 9 || byte === MINUS) {
        this.at = this.lineStart = at;
        return true;
      }
    }
    if (!this.nextLine()) return false;
    return !(this.isHeld = !this.atNumber());
  }

  /** Identifies the current line for `getLineNumber`. Lines are not counted while scanning, which is the hot path. */
  get lineOffset(): number {
    return this.lineStart;
  }

  /**
   * The number, from 1, of the line at `offset`.
   * @param rowCount How many lines to go on from there, not counting blank lines and comments.
   */
  getLineNumber(offset: number, rowCount = 0): number {
    const { bytes } = this;
    const last = bytes.length - 1;
    let end = offset;
    for (let row = 0; row < rowCount && end < last; row++) end = skipToContent(bytes, lineEnd(bytes, end));
    let { offset: index, line } = end >= this.counted.offset ? this.counted : { offset: 0, line: 1 };
    for (; index < end; index++) {
      if (bytes[index] === LINE_FEED || (bytes[index] === RETURN && bytes[index + 1] !== LINE_FEED)) line++;
    }
    this.counted = { offset: end, line };
    return line;
  }

  /** Makes `nextLine` give this line again. */
  holdLine(): void {
    this.isHeld = true;
  }

  /** Whether this line has another word. */
  hasWord(): boolean {
    const { bytes } = this;
    let { at } = this;
    let byte = bytes[at]!;
    while (byte <= SPACE && byte !== LINE_FEED && byte !== RETURN) byte = bytes[++at]!;
    this.at = at;
    return byte > SPACE;
  }

  /** Empty at the end of the line. */
  nextWord(): Word {
    if (!this.hasWord()) return NO_WORD;
    const { bytes, at: start } = this;
    let end = start;
    let hash = 0;
    for (let byte; (byte = bytes[end]!) > SPACE; end++) hash = (Math.imul(hash, 31) + byte) | 0;
    this.at = end;
    return wordAt(bytes, start, end, hash, this.isUtf8);
  }

  word(): string {
    return this.nextWord().text;
  }

  keyword(): string {
    return this.nextWord().lower;
  }

  atNumber(): boolean {
    if (!this.hasWord()) return false;
    const { bytes, at } = this;
    const byte = bytes[at]!;
    if (byte <= ZERO + 9) return byte >= ZERO || byte === MINUS || byte === POINT || byte === PLUS;
    const first = byte | LOWER_CASE;
    const second = bytes[at + 1]! | LOWER_CASE;
    if (first === LETTER_N ? second !== LETTER_A : first !== LETTER_I || second !== LETTER_N) return false;
    return /^(nan|inf|infinity)\b/i.test(String.fromCharCode(...bytes.subarray(at, at + 9)));
  }

  /** `fallback` at the end of the line, NaN for a word that is no number. */
  number(fallback = 0): number {
    if (!this.hasWord()) return fallback;
    this.numbers(oneNumber, 0, 1);
    // The game holds it in 32 bits, where anything larger is infinite.
    return Number.isFinite(Math.fround(oneNumber[0]!)) ? oneNumber[0]! : 0;
  }

  /** Fills `into` from `start` to `end` with this line's next numbers, and with 0 once the line has no more. */
  numbers(into: Float64Array, start: number, end: number): void {
    const { bytes } = this;
    let { at } = this;
    for (let to = start; to < end; to++) {
      let byte = bytes[at]!;
      while (byte <= SPACE && byte !== LINE_FEED && byte !== RETURN) byte = bytes[++at]!;
      const wordStart = at;
      // Without a branch, since signs come at random.
      const isNegative = Number(byte === MINUS);
      byte = bytes[(at += isNegative)]!;
      let digits = 0;
      for (; (byte - ZERO) >>> 0 <= 9; byte = bytes[++at]!) digits = digits * 10 + (byte - ZERO);
      let point = at;
      if (byte === POINT) {
        point = ++at;
        for (byte = bytes[at]!; (byte - ZERO) >>> 0 <= 9; byte = bytes[++at]!) digits = digits * 10 + (byte - ZERO);
      }
      if (byte <= SPACE && at - wordStart <= MOST_EXACT_DIGITS) {
        into[to] = digits / DIVISORS[(at - point) * 2 + isNegative]!;
      } else {
        this.at = wordStart;
        into[to] = parseOddNumber(this.word());
        at = this.at;
      }
    }
    this.at = at;
  }
}

/** The offset of the next byte that is neither white space nor in a comment, or else of the last byte. */
function skipToContent(bytes: Uint8Array, start: number): number {
  const last = bytes.length - 1;
  let offset = start;
  for (; offset < last; offset++) {
    const byte = bytes[offset]!;
    if (byte === HASH) offset = lineEnd(bytes, offset) - 1;
    else if (byte > SPACE) break;
  }
  return offset;
}

function lineEnd(bytes: Uint8Array, from: number): number {
  let at = from;
  for (let byte = bytes[at]; byte !== LINE_FEED && byte !== RETURN;) byte = bytes[++at];
  return at;
}

function parseOddNumber(word: string): number {
  // Windows prints infinity and NaN as 1.#INF and 1.#QNAN.
  const number = word.includes('.#') ? Number.NaN : Number.parseFloat(word);
  return Number.isNaN(number) && /^(true|false)$/i.test(word) ? Number(word.length === 'true'.length) : number;
}

keepShape(new LineScanner(new Uint8Array()));
