import { createWarning, type Diagnostic } from '../../../diagnostics/diagnostic.js';
import { counted } from '../../../names.js';
import { describeSeparator, findLabelSeparator, splitCells } from './two-da-text.js';
import type { Row, TwoDa } from './two-da.js';

/** `data`: `cellCount`, `columnCount`, and `isMisaligned`, which is true if values are lost or in the wrong column. */
const BROKEN_ROW = 'broken-row';

const MAX_ROW_DIAGNOSTICS = 1000;
const MAX_QUOTED_LENGTH = 400;

/** Such as `bio_reserv`, `CEP_RESERVED_for_wings` and `Reserved12`, but not `Reservoir` or `Preserved`. */
const RESERVED_LABEL = /(?<![a-z])(bio(ware)?|cep|user)?res(erv(ed?)?|e?rvd)(?![a-z])/i;
const PADDING_LABEL =
  /^[\W_]*(([a-z0-9]+[ _-])?(padding|unused|deleted|placeholder)|((bio|cep)[ _-]?)?(user|pad|blank|free|empty|spare))[\W\d_]*$/i;

export function hasValue(cell: string | null | undefined): cell is string {
  return typeof cell === 'string' && !/^\**$/.test(cell);
}

/** Whether a row is empty, or has only labels that reserve it and at most one number. */
export function isVacant(row: Row): boolean {
  const values = row.filter(hasValue);
  const otherValues = values.filter((value) => !RESERVED_LABEL.test(value) && !PADDING_LABEL.test(value));
  if (otherValues.length === 0) return true;
  return values.length === 2 && otherValues.length === 1 && Number.isFinite(Number(otherValues[0]));
}

/** The `broken-row` warning of a row whose cells do not match the columns. A vacant row has none. */
export function diagnoseRow(table: TwoDa, row: number): Diagnostic | undefined {
  const line = table.line(row) ?? '';
  const columnCount = table.columns.length;
  // Most rows are valid, which the last cell alone shows.
  const lastCells = splitCells(line, columnCount + 2, columnCount);
  if (lastCells.length === 1 && !line.endsWith(`"${lastCells[0]}`)) return undefined;

  const cells = splitCells(line, Infinity, 1);
  const cellCount = cells.length;
  const isQuoteOpen = cellCount > 0 && hasOpenQuote(line);
  if (cellCount === columnCount && !isQuoteOpen) return undefined;
  const separator = findLabelSeparator(line);
  if (separator === undefined && isVacant(cells)) return undefined;

  const createRowWarning = (message: string, isMisaligned: boolean): Diagnostic =>
    createWarning(BROKEN_ROW, message, {
      origin: table.origin,
      location: { row, line: table.getLineNumber(row) },
      data: { cellCount, columnCount, isMisaligned },
    });
  const counts = `it has ${counted(cellCount, 'cell')} for ${counted(columnCount, 'column')}`;
  if (separator !== undefined) return createRowWarning(`${describeSeparator(separator)}. Replace them`, true);
  if (cellCount > columnCount) {
    const surplus = cells.slice(columnCount).join(' ');
    const quoted = surplus.length > MAX_QUOTED_LENGTH ? `${surplus.slice(0, MAX_QUOTED_LENGTH)}…` : surplus;
    const advice = 'Put quotes around a value that has spaces, or delete the surplus cells';
    return createRowWarning(`${counts}, so the game ignores "${quoted}". ${advice}`, true);
  }
  if (isQuoteOpen) return createRowWarning('it never closes a quote. Add the closing quote', cellCount < columnCount);
  // A spreadsheet saves an empty cell as two adjacent tabs, which the game reads as one separator.
  const isShifted = line.split('\t').length > columnCount && /\t\t\S/.test(line);
  const effect = isShifted ? 'the values after an empty cell move to the left' : 'the last columns have no value';
  return createRowWarning(`${counts}, so ${effect}. Write **** in each empty cell`, isShifted);
}

function hasOpenQuote(line: string): boolean {
  const lastCell = line.match(/"[^"]*"?|[^ \t]+/g)!.at(-1)!;
  return lastCell.startsWith('"') && (lastCell.length === 1 || !lastCell.endsWith('"'));
}

/** Outside `check`, which prints rule ids itself, the message names the rule that the manual explains. */
export function withRuleId(diagnostic: Diagnostic): Diagnostic {
  return { ...diagnostic, message: `${diagnostic.message} (${diagnostic.code})` };
}

/** The table's own warnings, and those of its rows. Past `MAX_ROW_DIAGNOSTICS`, one warning counts the rest. */
export function diagnoseTable(table: TwoDa): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  let brokenRowCount = 0;
  for (let row = 0; row < table.rowCount; row++) {
    const diagnostic = diagnoseRow(table, row);
    if (diagnostic && brokenRowCount++ < MAX_ROW_DIAGNOSTICS) diagnostics.push(withRuleId(diagnostic));
  }
  if (brokenRowCount > diagnostics.length) {
    const message = `${counted(brokenRowCount - diagnostics.length, 'more row does', 'more rows do')} not match the columns. Check the line of column names`;
    diagnostics.push(createWarning(BROKEN_ROW, message, { origin: table.origin }));
  }
  return [...table.warnings, ...diagnostics];
}
