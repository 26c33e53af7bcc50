import { formatDiagnostic, type Diagnostic, type DiagnosticLocation } from '../../../diagnostics/diagnostic.js';
import { someOf } from '../../../names.js';
import { diagnoseRow } from '../formats/two-da-rows.js';
import type { TwoDa } from '../formats/two-da.js';
import type { GameFault } from './rules.js';

const CELL = /"[^"]*"?|[^ \t]+/g;
/** The labels of rows that are kept free. */
const KEPT_FREE = /^(\w+[ _])?(user|reserved?|padding|deleted|unused|blank|free|empty)([ _]\w*|\d*)$/i;

/** Nothing refers to the rows of these by number. */
const PLAIN_LIST = /^(cls_(feat|skill|pres)_|race_feat_|pack(eq|ft|sk|sp))/;

const isBlank = (cell: string | null): boolean => cell === null || /^(\**|"")$/.test(cell);

export function isKeptFree(label: string | undefined): boolean {
  return label !== undefined && KEPT_FREE.test(label);
}

/** Whether cells hold nothing, but for words that keep the row free. */
export function holdsNoData(cells: readonly (string | null)[]): boolean {
  return cells.every((cell) => isBlank(cell) || isKeptFree(cell!));
}

/** The faults in a table's text that its reader passes over. */
export function checkRows(resource: string, table: TwoDa): GameFault[] {
  const brokenRows: number[] = [];
  const shifts: { row: number; label: number }[] = [];
  const getLocation = (row: number): DiagnosticLocation => ({ row, line: table.getLineNumber(row) });
  const describe = (diagnostic: Diagnostic): string => formatDiagnostic({ ...diagnostic, resource, layer: undefined });
  let shift = 0;

  for (let row = 0; row < table.rowCount; row++) {
    const [first = '', ...cells] = table.line(row)!.match(CELL) ?? [];
    const isVacant = holdsNoData(cells);
    // A row with the wrong separator is one word, and so has no cells.
    if (isVacant && cells.length > 0) continue;
    const isBroken = diagnoseRow(table, row) !== undefined;
    if (isBroken) brokenRows.push(row);
    if (isVacant) continue;
    // One lost row shifts all that follow, so only the place where the shift changes is named.
    const label = /^\d+$/.test(first) && !isBroken ? Number(first) : row + shift;
    if (label !== row && label - row !== shift) shifts.push({ row, label });
    shift = label - row;
  }

  const faults: GameFault[] = [];
  const [firstBrokenRow, ...otherRows] = brokenRows;
  if (firstBrokenRow !== undefined) {
    const others = otherRows.map((row) => `row ${row} (line ${table.getLineNumber(row)})`);
    const message =
      describe(diagnoseRow(table, firstBrokenRow)!) + (others.length > 0 ? `. Also broken: ${someOf(others)}` : '');
    const cases = brokenRows.map(String);
    faults.push({ rule: 'broken-row', resource, cases, location: getLocation(firstBrokenRow), message });
  }
  if (shifts.length > 0 && !PLAIN_LIST.test(resource)) {
    const told = shifts.map(({ row, label }) => `the row numbered ${label} is row ${row}`);
    const location = getLocation(shifts[0]!.row);
    const message = `${resource}, line ${location.line}: the game counts rows and ignores their numbers, so ${someOf(told, 3)}`;
    faults.push({
      rule: 'misnumbered-row',
      resource,
      cases: shifts.map(({ label }) => String(label)),
      location,
      message,
    });
  }
  const blankLine = table.warnings.find(({ code }) => code === 'blank-line');
  if (blankLine)
    faults.push({ rule: 'blank-line', resource, location: blankLine.location, message: describe(blankLine) });
  return faults;
}
