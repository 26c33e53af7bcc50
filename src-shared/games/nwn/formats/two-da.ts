import type { CodePage } from '../../../bytes/code-pages.js';
import { FormatError } from '../../../bytes/format-error.js';
import { readTextFile } from '../../../bytes/text-file.js';
import { createWarning, type Diagnostic, type Origin } from '../../../diagnostics/diagnostic.js';
import { LIMITS, overLimit } from '../../../limits.js';
import {
  createSeparatorError,
  findLabelSeparator,
  findSeparator,
  iterateLines,
  splitCells,
  type TextLine,
} from './two-da-text.js';

export type Row = readonly (string | null)[];

/** A game table. A row's number is its position; the label that the file gives it is ignored, as in the game. */
export class TwoDa {
  private readonly columnIndex = new Map<string, number>();
  private readonly filledRows = new Map<string, readonly number[]>();

  /** `lines` are split only when asked for: the largest tables are mostly padding. */
  constructor(
    readonly origin: Origin,
    readonly columns: readonly string[],
    private readonly lines: readonly string[],
    private readonly lineNumbers: readonly number[],
    /** The answer for a row past the end. */
    readonly fallback?: string,
  ) {
    for (const [index, name] of columns.entries()) {
      if (!this.columnIndex.has(name.toLowerCase())) this.columnIndex.set(name.toLowerCase(), index);
    }
  }

  get rowCount(): number {
    return this.lines.length;
  }

  /** A `blank-line` warning for the first gap between rows. `diagnoseTable` adds the warnings of the rows. */
  get warnings(): Diagnostic[] {
    const { origin, lineNumbers } = this;
    const gapEnd = lineNumbers.find((lineNumber, row) => row > 0 && lineNumber !== lineNumbers[row - 1]! + 1);
    if (gapEnd === undefined) return [];
    const message = 'the line is blank, and rows follow it. It is skipped, but other tools may count it. Delete it';
    return [createWarning('blank-line', message, { origin, location: { line: gapEnd - 1 } })];
  }

  /** The row's line in the file, from 1. */
  getLineNumber(row: number): number | undefined {
    return this.lineNumbers[row];
  }

  /** A row as the file has it, label and all. */
  line(row: number): string | undefined {
    return this.lines[row];
  }

  /** One cell per column, null for no value. */
  row(row: number): Row {
    const cells = splitCells(this.lines[row] ?? '', this.columns.length + 1);
    return this.columns.map((_, column) => toCell(cells[column + 1]));
  }

  /** Undefined for no value. Any run of stars counts as none here, since it can be neither a name nor a number. */
  text(row: number, column: string): string | undefined {
    const index = this.columnIndex.get(column.toLowerCase());
    if (index === undefined) return undefined;
    const line = this.lines[row];
    const cell = line === undefined ? this.fallback : splitCells(line, index + 2, index + 1)[0];
    return cell === undefined || /^\**$/.test(cell) ? undefined : cell;
  }

  number(row: number, column: string): number | undefined {
    const text = this.text(row, column) ?? '';
    const value = /^0x/i.test(text) ? Number.parseInt(text, 16) : Number.parseFloat(text);
    return Number.isFinite(value) ? value : undefined;
  }

  /** The numbers of the rows that have a value in this column. Kept, since every subject of a batch asks again. */
  rowsWith(column: string): readonly number[] {
    if (!this.filledRows.has(column)) {
      this.filledRows.set(
        column,
        [...this.lines.keys()].filter((row) => this.text(row, column) !== undefined),
      );
    }
    return this.filledRows.get(column)!;
  }
}

function toCell(text: string | undefined): string | null {
  return text === undefined || text === '' || text === '****' ? null : text;
}

/** @throws {FormatError} `wrong-separator` for a table saved as CSV, `limit-exceeded`, or `malformed-file`. */
export function readTwoDa(bytes: Uint8Array, origin: Origin, codePage: CodePage = 1252): TwoDa {
  const createLimitError = (problem: string, line?: number): FormatError =>
    new FormatError(origin, `${problem}. Check that it is a 2DA, and remove its padding`, {
      code: 'limit-exceeded',
      location: { line },
    });
  if (bytes.length > LIMITS.tableBytes)
    throw createLimitError(`its ${bytes.length} bytes are ${overLimit(LIMITS.tableBytes)} for a table`);

  const lines = iterateLines(readTextFile(bytes, origin, codePage), origin);
  const signature = lines.next().value;
  if (!signature) return new TwoDa(origin, [], [], []);
  validateSignature(signature, origin);

  let header = lines.next().value;
  const defaultValue = /^\s*DEFAULT:(.*)/i.exec(header?.text ?? '')?.[1];
  if (defaultValue !== undefined) header = lines.next().value;
  const columns = splitCells(header?.text ?? '', LIMITS.tableColumns + 1);
  if (columns.length > LIMITS.tableColumns)
    throw createLimitError(`it has more than ${LIMITS.tableColumns} columns`, header?.lineNumber);

  const rows: string[] = [];
  const lineNumbers: number[] = [];
  for (const { text, lineNumber } of lines) {
    rows.push(text);
    lineNumbers.push(lineNumber);
    if (rows.length > LIMITS.tableRows) throw createLimitError(`it has more than ${LIMITS.tableRows} rows`, lineNumber);
    if (rows.length * columns.length > LIMITS.tableCells)
      throw createLimitError(`it has more than ${LIMITS.tableCells} cells`, lineNumber);
  }
  if (header) validateSeparators(signature, header, rows, origin);
  return new TwoDa(origin, columns, rows, lineNumbers, splitCells(defaultValue ?? '', 1)[0]);
}

function validateSignature({ text, lineNumber }: TextLine, origin: Origin): void {
  const signature = text.trim();
  if (/^2DA\s+V2\.0/i.test(signature)) return;
  const isBinary = /^2DA\s+V2\.b/i.test(signature);
  // A spreadsheet may have split or quoted the signature, or saved the table without it.
  const separator = !isBinary && /^("?2DA|sep=|"?\w*"?[,;|])/i.test(signature) && findSeparator(signature);
  if (separator) throw createSeparatorError(origin, separator, lineNumber);
  const advice = /^"2DA/i.test(signature)
    ? 'Save it without quotes around every cell'
    : 'Make "2DA V2.0" the first line';
  const problem = isBinary
    ? 'it is a binary 2DA, from a later game. Convert it to text'
    : `expected "2DA V2.0", found ${JSON.stringify(signature.slice(0, 20))}. ${advice}`;
  throw new FormatError(origin, problem, { location: { line: lineNumber } });
}

/** A comma within a cell or a column name is valid, so a second line must show the same separator. */
function validateSeparators(signature: TextLine, header: TextLine, rows: readonly string[], origin: Origin): void {
  const headerSeparator = findSeparator(header.text);
  const [firstSeparator, lastSeparator] = [rows[0], rows.at(-1)].map((line) => findLabelSeparator(line ?? ''));
  const isConfirmed =
    headerSeparator === firstSeparator ||
    headerSeparator === findSeparator(signature.text) ||
    splitCells(header.text, 2).length === 1;
  const separator = (isConfirmed && headerSeparator) || (firstSeparator === lastSeparator && firstSeparator);
  if (separator) throw createSeparatorError(origin, separator, header.lineNumber);
}
