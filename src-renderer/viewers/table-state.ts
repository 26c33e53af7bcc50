import type { TableContent } from '../../src-shared/games/content.js';
import type { Target } from '../../src-shared/requests.js';
import { select } from '../state/navigation.js';
import { closeComparison } from '../toolkit/explain/comparison.js';
import { ROW_NUMBER, type Sort } from './table-rows.js';
import { createViewState } from './view-state.js';

interface TableState {
  readonly filter: string;
  /** `columnName` finds the column again after a reload has moved it. */
  readonly sort: Sort & { readonly columnName?: string };
  /** Undefined until the user chooses. */
  readonly hidesEmpty?: boolean;
  readonly highlightedRow?: number;
  /** A row that the viewer has yet to scroll to. */
  readonly scrollTargetRow?: number;
}

export const tableState = createViewState<TableState>({ filter: '', sort: { column: ROW_NUMBER, direction: 1 } });

/** Separate from `tableState`, so that scrolling notifies no component. */
export const tableScrollState = createViewState({ top: 0, left: 0 });

/** Sorts by row number if `table` no longer has the column. */
export function resolveSort({ columns }: TableContent, { column, columnName, direction }: TableState['sort']): Sort {
  if (columnName === undefined || columns[column] === columnName) return { column, direction };
  const index = columns.indexOf(columnName);
  return index < 0 ? { column: ROW_NUMBER, direction: 1 } : { column: index, direction };
}

/** Clears the filter, which might hide `row`. */
export function revealTableRow(target: Target, row: number): void {
  tableState.update(target, { filter: '', highlightedRow: row, scrollTargetRow: row });
}

/** Opens `target`, and if `row` is given, scrolls its table to that row and highlights it. */
export function openAtRow(target: Target, row: number | undefined): void {
  if (row !== undefined) revealTableRow(target, row);
  // A comparison may cover a target that is already selected.
  closeComparison();
  select(target);
}
