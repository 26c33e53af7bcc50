import { encodeUtf8 } from '../../bytes/code-pages.js';
import type { TableContent } from '../../games/content.js';

/** The full-width forms start a formula too, in East Asian spreadsheets. */
const FORMULA = /^(\s*[=+\-@＝＋－＠]|[\t\r\n])/;
const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
/** A spreadsheet may split at a semicolon or a tab, depending on its user's country. */
const NEEDS_QUOTES = /[",;\t\r\n]|^\s|\s$/;
const BYTE_ORDER_MARK = '\uFEFF';

/** RFC 4180, with each row's number first. */
export function writeCsv({ columns, rows }: Pick<TableContent, 'columns' | 'rows'>): Uint8Array {
  return encodeCsv([['Row', ...columns], ...rows.map((cells, row) => [String(row), ...cells])]);
}

/** RFC 4180. A cell that a spreadsheet would run as a formula is escaped. */
export function encodeCsv(lines: readonly (readonly (string | null)[])[]): Uint8Array {
  const text = lines.map((cells) => `${cells.map(cellText).join(',')}\r\n`).join('');
  // Without the mark Excel takes the system's code page. With it a script may trip, so plain ASCII goes without.
  return encodeUtf8(/\P{ASCII}/u.test(text) ? BYTE_ORDER_MARK + text : text);
}

function cellText(cell: string | null): string {
  if (cell === null) return '';
  const text = FORMULA.test(cell) && !NUMBER.test(cell) ? `'${cell}` : cell;
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
