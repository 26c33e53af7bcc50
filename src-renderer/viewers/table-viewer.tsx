import { ArrowDown, ArrowUp, TriangleAlert } from 'lucide-react';
import { useDeferredValue, useEffect, useLayoutEffect, useMemo, type ReactNode } from 'react';
import type { TableContent } from '../../src-shared/games/content.js';
import { counted } from '../../src-shared/names.js';
import type { Target } from '../../src-shared/requests.js';
import { formatCount } from '../ui/format.js';
import { Link } from '../ui/link.js';
import { placeRow, useVirtualRows } from '../ui/virtual-rows.js';
import { arrangeRows, columnWidths, isMostlyEmpty, meaningOf, ROW_NUMBER } from './table-rows.js';
import { resolveSort, tableScrollState, tableState } from './table-state.js';
import { TableWarnings } from './table-warnings.js';

const ROW_HEIGHT = 26;

export function TableViewer({ target, table }: { target: Target; table: TableContent }): ReactNode {
  const state = tableState.useValue(target);
  const { filter, highlightedRow, scrollTargetRow } = state;
  const sort = useMemo(() => resolveSort(table, state.sort), [table, state.sort]);
  const hidesEmptyByDefault = useMemo(() => isMostlyEmpty(table), [table]);
  const hidesEmpty = state.hidesEmpty ?? hidesEmptyByDefault;
  const warningsByRow = useMemo(() => Map.groupBy(table.warnings, ({ location }) => location?.row), [table]);
  const settled = useDeferredValue(filter);
  const order = useMemo(
    () => arrangeRows(table, settled, sort, hidesEmpty, highlightedRow),
    [table, settled, sort, hidesEmpty, highlightedRow],
  );
  const template = useMemo(
    () => ['72px', ...columnWidths(table).map((width) => `${width * 7.4 + 18}px`)].join(' '),
    [table],
  );
  const { scroller, items, spacer } = useVirtualRows(order.length, ROW_HEIGHT);
  const all = counted(table.rows.length, 'row');

  useLayoutEffect(() => {
    scroller.current?.scrollTo(tableScrollState.getValue(target));
  }, [scroller, target]);
  useEffect(() => {
    if (scrollTargetRow === undefined || settled !== filter) return;
    const index = order.indexOf(scrollTargetRow);
    const element = scroller.current!;
    if (index >= 0) element.scrollTo({ top: (index + 1.5) * ROW_HEIGHT - element.clientHeight / 2 });
    tableState.update(target, { scrollTargetRow: undefined });
  }, [target, scroller, order, scrollTargetRow, settled, filter]);

  function sortBy(column: number, direction: 1 | -1): void {
    tableState.update(target, { sort: { column, columnName: table.columns[column], direction } });
  }

  return (
    <>
      <TableWarnings target={target} warnings={table.warnings} />
      <div className="toolbar">
        <input
          type="search"
          aria-label="Filter rows"
          placeholder="Filter rows"
          value={filter}
          onChange={(event) => tableState.update(target, { filter: event.target.value })}
        />
        <label className="check">
          <input
            type="checkbox"
            checked={hidesEmpty}
            onChange={(event) => tableState.update(target, { hidesEmpty: event.target.checked })}
          />{' '}
          Hide empty rows
        </label>
        <span className="figure">
          {order.length === table.rows.length ? all : `${formatCount(order.length)} of ${all}`}
        </span>
      </div>
      <div
        ref={scroller}
        className="scroll table selectable"
        role="table"
        aria-label="Rows"
        aria-rowcount={order.length + 1}
        tabIndex={0}
        onScroll={({ currentTarget: { scrollTop, scrollLeft } }) =>
          tableScrollState.update(target, { top: scrollTop, left: scrollLeft })
        }
      >
        <div role="row" className="table-head" style={{ gridTemplateColumns: template }}>
          {Array.from(['Row', ...table.columns].entries(), ([place, name]) => {
            const column = place + ROW_NUMBER;
            const direction = sort.column === column ? sort.direction : undefined;
            return (
              <div
                key={place}
                role="columnheader"
                aria-sort={direction && (direction === 1 ? 'ascending' : 'descending')}
              >
                <button type="button" onClick={() => sortBy(column, direction === 1 ? -1 : 1)}>
                  <span className="clipped">{name}</span>
                  {direction && (direction === 1 ? <ArrowUp aria-hidden /> : <ArrowDown aria-hidden />)}
                </button>
              </div>
            );
          })}
        </div>
        <div role="rowgroup" style={spacer}>
          {items.map((item) => {
            const row = order[item.index]!;
            const warnings = warningsByRow.get(row);
            return (
              <div
                key={row}
                role="row"
                aria-rowindex={item.index + 2}
                aria-current={row === highlightedRow || undefined}
                style={{ ...placeRow(item), gridTemplateColumns: template }}
              >
                <div role="rowheader" title={warnings?.map(({ message }) => message).join('\n')}>
                  {row}
                  {warnings && <TriangleAlert className="row-warning" aria-label="has a fault" />}
                </div>
                {Array.from(table.rows[row]!.entries(), ([column, cell]) => (
                  <Cell key={column} table={table} column={column} cell={cell} />
                ))}
              </div>
            );
          })}
        </div>
      </div>
    </>
  );
}

function Cell({ table, column, cell }: { table: TableContent; column: number; cell: string | null }): ReactNode {
  if (cell === null) return <div role="cell" />;
  const meaning = meaningOf(table, column, cell);
  const link = Object.hasOwn(table.links, cell.toLowerCase()) ? table.links[cell.toLowerCase()] : undefined;
  return (
    <div role="cell" className="clipped" title={meaning ?? cell}>
      {link ? <Link name={link}>{cell}</Link> : cell} {meaning && <em>{meaning}</em>}
    </div>
  );
}
