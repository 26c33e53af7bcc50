import type { TableContent } from '../../games/content.js';
import { counted, UniqueNames } from '../../names.js';
import type { ContentDifference, TableChange } from './difference.js';

type Cells = TableContent['rows'][number];
type Columns = Map<string, { name: string; index: number }>;

/** By lower-case name. A repeated name is numbered, so that no column is passed over. */
function columnsOf({ columns }: TableContent): Columns {
  const names = new UniqueNames();
  return new Map(
    columns.map((column, index) => {
      const name = names.claim(column);
      return [name.toLowerCase(), { name, index }];
    }),
  );
}

function filledCells(columns: Columns, cells: Cells): Record<string, string> {
  return Object.fromEntries(
    [...columns.values()].flatMap(({ name, index }) => {
      const cell = cells[index] ?? null;
      return cell === null ? [] : [[name, cell]];
    }),
  );
}

/** Rows are matched by number, since that is what refers to them, and columns by name. An empty row is as none. */
export function diffTables(from: TableContent, to: TableContent, ignoresCase: boolean): ContentDifference {
  const fold = (cell: string | null): string | undefined | null => (ignoresCase ? cell?.toLowerCase() : cell);
  const [before, after] = [columnsOf(from), columnsOf(to)];
  const columns = Array.from(new Map([...before, ...after]), ([key, { name }]) => {
    return { column: name, fromIndex: before.get(key)?.index ?? -1, toIndex: after.get(key)?.index ?? -1 };
  });
  const changes: TableChange[] = [];
  for (let row = 0; row < Math.max(from.rows.length, to.rows.length); row++) {
    const [a = [], b = []] = [from.rows[row], to.rows[row]];
    const [wasFilled, isFilled] = [a, b].map((cells) => cells.some((cell) => cell !== null));
    const label = b[0] ?? a[0] ?? null;
    if (isFilled && !wasFilled) changes.push({ change: 'added', row, label, cells: filledCells(after, b) });
    else if (wasFilled && !isFilled) changes.push({ change: 'removed', row, label, cells: filledCells(before, a) });
    else {
      for (const { column, fromIndex, toIndex } of columns) {
        const cells = { from: a[fromIndex] ?? null, to: b[toIndex] ?? null };
        if (fold(cells.from) !== fold(cells.to)) changes.push({ change: 'changed', row, label, column, ...cells });
      }
    }
  }

  const counts = (['changed', 'added', 'removed'] as const).flatMap((kind) => {
    const count = changes.filter(({ change }) => change === kind).length;
    return count > 0 ? [`${counted(count, kind === 'changed' ? 'cell' : 'row')} ${kind}`] : [];
  });
  const oneSided = columns.flatMap(({ column, fromIndex, toIndex }) =>
    fromIndex < 0 ? [`column ${column} added`] : toIndex < 0 ? [`column ${column} removed`] : [],
  );
  return {
    kind: 'table',
    changes,
    summary: [...counts, ...oneSided].join(', ') || 'Every cell is the same',
    facts: [
      { label: 'Rows', from: from.rows.length, to: to.rows.length },
      { label: 'Columns', from: from.columns.length, to: to.columns.length },
    ],
  };
}
