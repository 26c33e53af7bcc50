import type { FieldChange, TableChange } from './difference.js';

export type ChangeKind = FieldChange['change'];

/** One value on each side, or the heading of a table row that only one side has. */
export interface ChangeRow {
  readonly change: ChangeKind;
  /** A table's row number. */
  readonly row?: number;
  /** That row's label, or a field's path. */
  readonly label: string;
  readonly column?: string;
  readonly from: string | null;
  readonly to: string | null;
  /** Set on the heading of an added or removed row. While it is expanded, its cells follow it. */
  readonly group?: { readonly cellCount: number; readonly isExpanded: boolean };
}

export interface ChangeFilter {
  readonly text: string;
  readonly kind?: ChangeKind;
}

/** With more cells than this, added and removed rows start collapsed, so that the changed cells can be found. */
const MAX_EXPANDED_CELL_COUNT = 1000;

/**
 * A change matches if each word of `text` is its row number, or is part of its label, column or values. An added or
 * removed row keeps only its matching cells.
 */
export function filterChanges(
  changes: readonly (TableChange | FieldChange)[],
  { text, kind }: ChangeFilter,
): readonly (TableChange | FieldChange)[] {
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  const ofKind = kind === undefined ? changes : changes.filter(({ change }) => change === kind);
  if (words.length === 0) return ofKind;
  const matches = (row: number | undefined, ...values: (string | null)[]): boolean => {
    const searched = values.join('\n').toLowerCase();
    return words.every((word) => searched.includes(word) || (row !== undefined && word === String(row)));
  };
  return ofKind.flatMap((each): (TableChange | FieldChange)[] => {
    if ('field' in each) return matches(undefined, each.field, each.from, each.to) ? [each] : [];
    if (each.change === 'changed') return matches(each.row, each.label, each.column, each.from, each.to) ? [each] : [];
    const cells = Object.entries(each.cells).filter(([column, cell]) => matches(each.row, each.label, column, cell));
    return cells.length > 0 ? [{ ...each, cells: Object.fromEntries(cells) }] : [];
  });
}

/** @param expandedByRow The rows that the user has expanded or collapsed. */
export function toChangeRows(
  changes: readonly (TableChange | FieldChange)[],
  expandedByRow: ReadonlyMap<number, boolean>,
): ChangeRow[] {
  let totalCellCount = 0;
  const isLong = changes.some(
    (each) => 'cells' in each && (totalCellCount += Object.keys(each.cells).length) > MAX_EXPANDED_CELL_COUNT,
  );
  return changes.flatMap((each): ChangeRow[] => {
    if ('field' in each) return [{ change: each.change, label: each.field, from: each.from, to: each.to }];
    const label = each.label ?? '';
    if (each.change === 'changed') return [{ ...each, label }];
    const { change, row } = each;
    const isExpanded = expandedByRow.get(row) ?? !isLong;
    const empty = { change, row, label, from: null, to: null };
    const side = change === 'added' ? 'to' : 'from';
    return [
      { ...empty, group: { cellCount: Object.keys(each.cells).length, isExpanded } },
      ...(isExpanded ? Object.entries(each.cells) : []).map(([column, cell]) => ({ ...empty, column, [side]: cell })),
    ];
  });
}
