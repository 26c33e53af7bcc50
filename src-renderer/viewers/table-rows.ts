import type { TableContent } from '../../src-shared/games/content.js';

/** The column of row numbers. */
export const ROW_NUMBER = -1;

export interface Sort {
  readonly column: number;
  readonly direction: 1 | -1;
}

const collator = new Intl.Collator('en', { numeric: true });

const isEmpty = (row: TableContent['rows'][number]): boolean => row.every((cell) => cell === null);

export function meaningOf({ meanings }: TableContent, column: number, cell: string): string | undefined {
  const texts = meanings[column];
  return texts && Object.hasOwn(texts, cell) ? texts[cell] : undefined;
}

/**
 * The numbers of the rows to show. A row matches by its number, its cells or what they stand for.
 * @param highlightedRow Is shown even if it is empty.
 */
export function arrangeRows(
  table: TableContent,
  filter: string,
  { column, direction }: Sort,
  hidesEmpty: boolean,
  highlightedRow?: number,
): number[] {
  const { rows } = table;
  const words = filter.toLowerCase().split(/\s+/).filter(Boolean);
  const shown = [...rows.keys()].filter((row) => {
    if (hidesEmpty && row !== highlightedRow && isEmpty(rows[row]!)) return false;
    if (words.length === 0) return true;
    const text = rows[row]!.map((cell, index) =>
      cell === null ? '' : `${cell} ${meaningOf(table, index, cell) ?? ''}`,
    )
      .join(' ')
      .toLowerCase();
    return words.every((word) => word === String(row) || text.includes(word));
  });
  if (column === ROW_NUMBER) return direction === 1 ? shown : shown.toReversed();
  return shown.toSorted((a, b) => {
    const [first = null, second = null] = [rows[a]![column], rows[b]![column]];
    // Empty cells go last whichever way it is sorted.
    if (first === null || second === null) return Number(first === null) - Number(second === null);
    const difference = Number(first) - Number(second);
    return direction * (Number.isNaN(difference) ? collator.compare(first, second) : difference);
  });
}

/** In characters, enough for nine in ten of each column's cells, so that a few long ones do not spread the table. */
export function columnWidths(table: TableContent): number[] {
  const most = table.columns.length <= 2 ? 70 : 30;
  return table.columns.map((name, column) => {
    const lengths = table.rows.flatMap(({ [column]: cell }) => {
      return cell ? [cell.length + 1 + (meaningOf(table, column, cell)?.length ?? -1)] : [];
    });
    const typical = Uint32Array.from(lengths).toSorted()[Math.floor(lengths.length * 0.9)] ?? 0;
    return Math.min(most, Math.max(name.length * 1.15 + 1, typical));
  });
}

export function isMostlyEmpty({ rows }: TableContent): boolean {
  return rows.filter(isEmpty).length > rows.length / 2;
}
