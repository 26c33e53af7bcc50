import { counted, someOf } from '../../../names.js';
import type { CheckedOrder } from '../../checks.js';
import type { TwoDa } from '../formats/two-da.js';
import type { Library } from '../library.js';
import { isBaseCopy } from './layers.js';
import type { GameFault } from './rules.js';
import { isKeptFree, holdsNoData } from './table-rows.js';

/** The rows that a lower layer adds to a table or changes in it, and that the winning copy does not carry. */
export function checkHiddenRows(library: Library, order: CheckedOrder, resource: string, winner: TwoDa): GameFault[] {
  const copies = library.resources.copies(resource);
  const read = (copy: number): TwoDa | undefined => {
    try {
      return copy < 0 ? undefined : order.readCopy(resource, copy, library.locale.readTwoDa);
    } catch {
      // The game never reads a hidden copy, so its damage harms nobody.
      return undefined;
    }
  };
  const hidden = [...copies.entries()].filter(([, copy]) => copy.layer !== copies[0]!.layer && !isBaseCopy(copy));
  const base = hidden.length > 0 ? read(copies.findIndex(isBaseCopy)) : undefined;

  return hidden.flatMap(([index, { layer }]): GameFault[] => {
    const lower = read(index);
    const rows = Array.from({ length: lower?.rowCount ?? 0 }, (_, row) => row).filter((row) =>
      isLost(row, lower!, winner, base),
    );
    if (rows.length === 0) return [];
    const told = rows.map((row) => [row, lower!.text(row, 'Label')].filter((part) => part !== undefined).join(' '));
    const message = `${resource} in ${copies[0]!.layer} hides ${counted(rows.length, 'row')} of the copy in ${layer}: ${someOf(told)}`;
    return [
      {
        rule: 'hidden-rows',
        resource,
        message,
        cases: rows.map(String),
        rival: layer,
        location: rows[0]! < winner.rowCount ? { row: rows[0] } : undefined,
      },
    ];
  });
}

function isLost(row: number, lower: TwoDa, winner: TwoDa, base: TwoDa | undefined): boolean {
  const label = lower.text(row, 'Label');
  if (isKeptFree(label) || holdsNoData(lower.row(row))) return false;
  if (isSameRow(row, lower, winner) || (base && isSameRow(row, lower, base))) return false;
  // Under the same label, and unlike the game's own row, the higher one is a later edit of the lower.
  const isEdit = label !== undefined && label.toLowerCase() === winner.text(row, 'Label')?.toLowerCase();
  return !isEdit || (base !== undefined && isSameRow(row, winner, base));
}

/** In the columns that both have: tables of different ages differ in their last few. */
function isSameRow(row: number, one: TwoDa, other: TwoDa): boolean {
  if (row >= one.rowCount || row >= other.rowCount) return false;
  const cellsOf = (table: TwoDa): Map<string, string | number> => {
    const cells = table.row(row);
    return new Map(table.columns.map((column, at) => [column.toLowerCase(), valueOf(cells[at] ?? '')]));
  };
  const others = cellsOf(other);
  return [...cellsOf(one)].every(([column, value]) => (others.get(column) ?? value) === value);
}

function valueOf(cell: string): string | number {
  if (/^\**$/.test(cell)) return '';
  return Number.isFinite(Number(cell)) ? Number(cell) : cell.toLowerCase();
}
