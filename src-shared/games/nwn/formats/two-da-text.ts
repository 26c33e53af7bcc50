import { FormatError } from '../../../bytes/format-error.js';
import type { Origin } from '../../../diagnostics/diagnostic.js';
import { LIMITS } from '../../../limits.js';

const TAB = 0x09;
const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;
const SPACE = 0x20;
const QUOTE = 0x22;
/** DOS tools and `copy a+b` end a text file with this byte. */
const END_OF_FILE = 0x1a;
const NO_BREAK_SPACE = 0xa0;

const SEPARATOR_NAMES: Readonly<Record<string, string>> = { ',': 'commas', ';': 'semicolons', '|': 'vertical bars' };

export interface TextLine {
  readonly text: string;
  /** From 1. */
  readonly lineNumber: number;
}

const isBlank = (code: number): boolean => code === SPACE || code === TAB;

/** The cells from index `start` up to `end`. One that opens with a quote runs to the next, or to the line's end. */
export function splitCells(line: string, end = Infinity, start = 0): string[] {
  const cells: string[] = [];
  for (let offset = 0, index = 0; index < end; index++, offset++) {
    while (offset < line.length && isBlank(line.charCodeAt(offset))) offset++;
    if (offset >= line.length) break;
    const isQuoted = line.charCodeAt(offset) === QUOTE;
    const cellOffset = isQuoted ? ++offset : offset;
    while (offset < line.length && !(isQuoted ? line.charCodeAt(offset) === QUOTE : isBlank(line.charCodeAt(offset))))
      offset++;
    if (index >= start) cells.push(line.slice(cellOffset, offset));
  }
  return cells;
}

/** Yields the lines that are not blank. A blank line allocates nothing. */
export function* iterateLines(text: string, origin: Origin): Generator<TextLine, undefined> {
  const findOffset = (character: string, start: number): number => {
    const offset = text.indexOf(character, start);
    return offset < 0 ? text.length : offset;
  };
  let [lineNumber, lineOffset, lineFeedOffset, returnOffset] = [1, 0, -1, -1];
  for (let offset = 0; offset < text.length;) {
    const code = text.charCodeAt(offset);
    if (code === LINE_FEED || code === CARRIAGE_RETURN) {
      if (code === CARRIAGE_RETURN || text.charCodeAt(offset - 1) !== CARRIAGE_RETURN) lineNumber++;
      lineOffset = ++offset;
    } else if (code <= CARRIAGE_RETURN || code === SPACE || code === END_OF_FILE || code === NO_BREAK_SPACE) {
      offset++;
    } else {
      if (lineFeedOffset < offset) lineFeedOffset = findOffset('\n', offset);
      if (returnOffset < offset) returnOffset = findOffset('\r', offset);
      offset = Math.min(lineFeedOffset, returnOffset);
      if (offset - lineOffset > LIMITS.tableLineLength) {
        const problem = `the line has ${offset - lineOffset} characters; the maximum is ${LIMITS.tableLineLength}. Put each row on its own line`;
        throw new FormatError(origin, problem, { code: 'limit-exceeded', location: { line: lineNumber } });
      }
      let line = text.slice(lineOffset, offset);
      if (line.charCodeAt(line.length - 1) === END_OF_FILE) line = line.slice(0, -1);
      yield { text: line.includes('\0') ? line.split('\0').join(' ') : line, lineNumber };
    }
  }
}

/** The first comma, semicolon or vertical bar of `line` that is outside quotes. */
export function findSeparator(line: string): string | undefined {
  return /[,;|]/.exec(line.replaceAll(/"[^"]*"/g, ''))?.[0];
}

/** The separator that follows the row label, as in `12,Wolf`. A valid row has a space or a tab there. */
export function findLabelSeparator(line: string): string | undefined {
  return /^\s*(?:"\d*"|\d+|(?=[,;|]))([,;|])/.exec(line)?.[1];
}

export function describeSeparator(separator: string): string {
  return `its cells are separated by ${SEPARATOR_NAMES[separator]} ("${separator}"), and the game reads only spaces and tabs`;
}

export function createSeparatorError(origin: Origin, separator: string, lineNumber: number): FormatError {
  const problem = `${describeSeparator(separator)}. Save it as tab-delimited text, with **** in each empty cell`;
  return new FormatError(origin, problem, {
    code: 'wrong-separator',
    location: { line: lineNumber },
    data: { separator },
  });
}
