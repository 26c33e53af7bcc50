import { findUnencodableCharacter, tryEncodeText, type CodePage } from '../../../bytes/code-pages.js';
import { FormatError } from '../../../bytes/format-error.js';
import type { Origin } from '../../../diagnostics/diagnostic.js';
import { LIMITS } from '../../../limits.js';
import { splitCells } from '../formats/two-da-text.js';
import type { Row, TwoDa } from '../formats/two-da.js';

export interface TwoDaOutput {
  /** Names the table in an error. */
  readonly origin?: Origin;
  /** The default is 1252. */
  readonly codePage?: CodePage;
}

const NO_VALUE = '****';

/** Rows are labelled by position and columns are aligned. `null`, and the cells that a short row lacks, have no value. */
export function writeTwoDa(
  columns: readonly string[],
  rows: readonly (readonly (string | number | null)[])[],
  fallback?: string,
  output: TwoDaOutput = {},
): Uint8Array {
  const lines = [
    ['', ...columns.map(formatCell)],
    ...rows.map((row, index) => {
      if (row.length > columns.length) throw new RangeError(`row ${index} has more than ${columns.length} cells`);
      return [String(index), ...columns.map((_, column) => formatCell(row[column] ?? null))];
    }),
  ];
  const widths: number[] = [];
  for (const cells of lines) {
    cells.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, cell.length)));
  }
  // One very wide cell would otherwise pad every row to its width.
  const isAligned = widths.reduce((sum, width) => sum + width + 2, 0) * lines.length <= LIMITS.tableBytes;
  const padCell = (cell: string, column: number): string =>
    isAligned && column < columns.length ? cell.padEnd(widths[column]!) : cell;
  return encodeTable(
    lines.map((cells) => cells.map(padCell).join('  ')),
    fallback,
    output,
  );
}

/** The table with some rows set. The others keep their lines as they were, and any gap is filled with empty rows. */
export function writeEditedTwoDa(table: TwoDa, edits: ReadonlyMap<number, Row>, output: TwoDaOutput = {}): Uint8Array {
  const lineOf = (row: number): string => {
    const cells = edits.get(row);
    const kept = cells ? undefined : table.line(row);
    return kept ?? [row, ...table.columns.map((_, column) => formatCell(cells?.[column] ?? null))].join('  ');
  };
  const length = Math.max(table.rowCount, ...Array.from(edits.keys(), (row) => row + 1));
  const header = ['', ...table.columns.map(formatCell)].join('  ');
  return encodeTable([header, ...Array.from({ length }, (_, row) => lineOf(row))], table.fallback, output);
}

/** @param lines The column names, then the rows. */
function encodeTable(lines: readonly string[], fallback: string | undefined, output: TwoDaOutput): Uint8Array {
  const defaultLine = fallback === undefined ? '' : `DEFAULT: ${formatCell(fallback)}`;
  const bytes = tryEncodeText(['2DA V2.0', defaultLine, ...lines, ''].join('\r\n'), output.codePage);
  if (!bytes) throw createEncodingError(lines, defaultLine, output);
  return bytes;
}

function createEncodingError(
  lines: readonly string[],
  defaultLine: string,
  { origin = 'The table', codePage = 1252 }: TwoDaOutput,
): FormatError {
  const isUnencodable = (text: string): boolean => !tryEncodeText(text, codePage);
  const lineIndex = lines.findIndex(isUnencodable);
  const cells = splitCells(lines[lineIndex] ?? defaultLine);
  const cellIndex = cells.findIndex(isUnencodable);
  const row = lineIndex > 0 ? lineIndex - 1 : undefined;
  const column = row === undefined ? undefined : splitCells(lines[0]!)[cellIndex - 1];
  const character = findUnencodableCharacter(cells[cellIndex]!, codePage);
  const cell = `${column === undefined ? 'the text' : `the ${column} cell`} "${cells[cellIndex]}"`;
  const problem = `${cell} has "${character}", which code page ${codePage} lacks. Choose the game's code page with --code-page, or change the cell`;
  return new FormatError(origin, problem, {
    code: 'unencodable-text',
    location: { row },
    data: { column, character, codePage },
  });
}

function formatCell(cell: string | number | null): string {
  if (cell === null || cell === '') return NO_VALUE;
  const text = String(cell);
  // The format has no escapes, so a quote can stand only inside a word.
  if (/[\r\n]|^"/.test(text) || (text.includes('"') && /[ \t]/.test(text)))
    throw new RangeError(`a 2DA cell cannot hold ${JSON.stringify(text)}`);
  return /\s/.test(text) && !text.includes('"') ? `"${text}"` : text;
}
