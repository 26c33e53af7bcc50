import type { DiagnosticCode } from '../../../../../diagnostics/codes.js';
import { addWarning, type Draft } from '../defaults.js';
import { readName } from '../names.js';

/** `[static] Keyword [arguments] [{ block }]` */
export interface Statement {
  /** As it was written. Keywords are matched without case. */
  readonly keyword: string;
  readonly line: number;
  readonly numbers: number[];
  /** A quoted string, or the word after a keyword that takes one. */
  text?: string;
  block?: Block;
}

export interface Block {
  readonly statements: Statement[];
  /** The numbers that belong to no statement, those in inner braces included. */
  readonly numbers: number[];
  /** How many of them each pair of inner braces holds. */
  readonly rows: number[];
  /** For each `time:`, the time and where its value starts in `numbers`. */
  readonly times: number[];
  readonly starts: number[];
}

type Token = 'word' | 'number' | 'time' | 'string' | '{' | '}' | ',' | 'end';

const DEEPEST = 16;
/** Keywords that are followed by a word. After any other, a word starts a statement whose comma was forgotten. */
const TAKES_WORD = /^(FilterMode|GeosetId|GeosetAnimId)$/i;
const NOT_FINITE = /^[+-]?(nan(\(\w*\))?|inf(inity)?|1\.#\w+)$/i;
const POWERS = Array.from({ length: 16 }, (_, power) => Number(`1e${power}`));

const LF = 0x0a;
const CR = 0x0d;
const SPACE = 0x20;
const QUOTE = 0x22;
const STAR = 0x2a;
const MINUS = 0x2d;
const DOT = 0x2e;
const SLASH = 0x2f;
const DIGIT_0 = 0x30;
const DIGIT_9 = 0x39;
const COLON = 0x3a;
const MARKS = new Map<number, Token>((['{', '}', ','] as const).map((mark) => [mark.charCodeAt(0), mark]));
const ENDS_WORD = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(byte <= SPACE || '{},:;"/<='.includes(String.fromCharCode(byte))),
);

export function emptyBlock(): Block {
  return { statements: [], numbers: [], rows: [], times: [], starts: [] };
}

/** Reads the nesting of a text model without knowing its keywords, so that an unknown one costs only itself. */
export class Parser {
  private at = 0;
  private line = 1;
  private token: Token = 'end';
  private text = '';
  private number = 0;

  constructor(
    private readonly bytes: Uint8Array,
    private readonly model: Draft,
  ) {}

  parse(): Statement[] {
    const file = emptyBlock();
    this.advance();
    while (this.fill(file, 0)) this.warn('a "}" closes nothing');
    return file.statements;
  }

  private warn(problem: string, code?: DiagnosticCode): void {
    addWarning(this.model.warnings, problem, { line: this.line }, code);
  }

  /** Reads up to and over a closing brace. False if the file ends first. */
  private fill(block: Block, depth: number): boolean {
    for (;;) {
      const { token } = this;
      if (token === 'end') return false;
      if (token === 'word') {
        block.statements.push(this.statement(depth));
        continue;
      }
      if (token === 'number') block.numbers.push(this.number);
      else if (token === 'time') {
        block.times.push(this.number);
        block.starts.push(block.numbers.length);
      }
      this.advance();
      if (token === '}') return true;
      if (token === '{' && depth < DEEPEST) {
        const before = block.numbers.length;
        this.fill(block, depth + 1);
        block.rows.push(block.numbers.length - before);
      }
    }
  }

  private statement(depth: number): Statement {
    if (this.text.toLowerCase() === 'static' && this.advance() !== 'word') {
      return { keyword: 'static', line: this.line, numbers: [] };
    }
    const statement: Statement = {
      keyword: this.text,
      line: this.line,
      numbers: [],
      text: undefined,
      block: undefined,
    };
    let token = this.advance();
    if (token === 'word' && TAKES_WORD.test(statement.keyword)) token = 'string';
    for (; token === 'number' || token === 'string'; token = this.advance()) {
      if (token === 'number') statement.numbers.push(this.number);
      else statement.text ??= this.text;
    }
    if (token === '{' && depth < DEEPEST) {
      this.advance();
      statement.block = emptyBlock();
      const isClosed = this.fill(statement.block, depth + 1);
      if (!isClosed && depth === 0)
        this.warn(
          `the file is truncated: it ends inside the ${statement.keyword} of line ${statement.line}`,
          'truncated-file',
        );
    }
    return statement;
  }

  private advance(): Token {
    return (this.token = this.scan());
  }

  private scan(): Token {
    const { bytes } = this;
    while (this.at < bytes.length) {
      const byte = bytes[this.at]!;
      if (!ENDS_WORD[byte]) return this.scanDecimal() ? this.numberOrTime() : this.scanWord();
      if (byte <= SPACE) this.step();
      else if (byte === QUOTE) return this.scanString();
      else if (byte === SLASH) this.skipComment();
      else {
        this.at++;
        const mark = MARKS.get(byte);
        if (mark) return mark;
      }
    }
    return 'end';
  }

  /** Moves on by a byte, and counts any kind of line end. */
  private step(): void {
    const byte = this.bytes[this.at++];
    if (byte === LF || (byte === CR && this.bytes[this.at] !== LF)) this.line++;
  }

  private skipComment(): void {
    const { bytes } = this;
    const second = bytes[++this.at];
    if (second === SLASH) {
      while (this.at < bytes.length && bytes[this.at] !== LF && bytes[this.at] !== CR) this.at++;
    } else if (second === STAR) {
      this.at++;
      while (this.at < bytes.length && !(bytes[this.at] === STAR && bytes[this.at + 1] === SLASH)) this.step();
      this.at += 2;
    }
  }

  /** Backslashes are literal, and a string can span lines. */
  private scanString(): Token {
    const start = ++this.at;
    while (this.at < this.bytes.length && this.bytes[this.at] !== QUOTE) this.step();
    this.text = readName(this.bytes, start, this.at++, this.model);
    return 'string';
  }

  /** Plain decimals of up to 15 digits, which are most of a file, and exact without making a string. */
  private scanDecimal(): boolean {
    const { bytes } = this;
    const isNegative = bytes[this.at] === MINUS;
    let at = isNegative ? this.at + 1 : this.at;
    let value = 0;
    let digits = 0;
    let whole = -1;
    for (; at < bytes.length; at++) {
      const byte = bytes[at]!;
      if (byte >= DIGIT_0 && byte <= DIGIT_9) {
        value = value * 10 + (byte - DIGIT_0);
        digits++;
      } else if (byte === DOT && whole < 0) whole = digits;
      else if (ENDS_WORD[byte]) break;
      else return false;
    }
    if (digits === 0 || digits >= POWERS.length) return false;
    if (whole >= 0) value /= POWERS[digits - whole]!;
    this.number = isNegative ? -value : value;
    this.at = at;
    return true;
  }

  private scanWord(): Token {
    const { bytes, at: start } = this;
    while (this.at < bytes.length && !ENDS_WORD[bytes[this.at]!]) this.at++;
    const word = readName(bytes, start, this.at, this.model);
    this.number = Number(word);
    if (NOT_FINITE.test(word)) this.number = /inf/i.test(word) ? (word.startsWith('-') ? -Infinity : Infinity) : NaN;
    else if (Number.isNaN(this.number)) {
      this.text = word;
      return 'word';
    }
    return this.numberOrTime();
  }

  private numberOrTime(): Token {
    let { at } = this;
    while (this.bytes[at] === SPACE) at++;
    return this.bytes[at] === COLON ? 'time' : 'number';
  }
}
