import { ChevronDown, ChevronRight } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { counted } from '../../../src-shared/names.js';
import { toChangeRows, type ChangeRow } from '../../../src-shared/toolkit/explain/change-rows.js';
import type { FieldChange, TableChange } from '../../../src-shared/toolkit/explain/difference.js';
import { useVirtualRows } from '../../ui/virtual-rows.js';

/** A row whose values wrap is higher. */
const MIN_ROW_HEIGHT = 26;

interface Props {
  readonly kind: 'table' | 'tree';
  readonly changes: readonly (TableChange | FieldChange)[];
  /** Whether added and removed rows have only the cells that match a filter. */
  readonly isFiltered: boolean;
  /** Name the two copies. */
  readonly fromTitle: string;
  readonly toTitle: string;
}

/** A table's cells, or a tree's fields. Each copy's values lie in the column under its heading. */
export function ChangeTable({ kind, changes, isFiltered, fromTitle, toTitle }: Props): ReactNode {
  const [expandedByRow, setExpandedByRow] = useState<ReadonlyMap<number, boolean>>(new Map());
  const rows = useMemo(() => toChangeRows(changes, expandedByRow), [changes, expandedByRow]);
  const { scroller, items, virtualizer } = useVirtualRows(rows.length, MIN_ROW_HEIGHT);
  const setExpanded = (row: number, isExpanded: boolean): void =>
    setExpandedByRow(new Map(expandedByRow).set(row, isExpanded));
  return (
    <div
      ref={scroller}
      className="scroll change-table selectable"
      role="table"
      aria-label="Differences"
      aria-rowcount={rows.length + 1}
      data-kind={kind}
      tabIndex={0}
    >
      <div role="row" className="change-head">
        {[...(kind === 'tree' ? ['Field'] : ['Row', 'Column']), `From ${fromTitle}`, `To ${toTitle}`].map((title) => (
          <span key={title} role="columnheader" className="clipped">
            {title}
          </span>
        ))}
      </div>
      <div role="rowgroup" style={{ position: 'relative', height: virtualizer.getTotalSize() }}>
        {items.map(({ index, start }) => (
          <div
            key={index}
            ref={virtualizer.measureElement}
            role="row"
            aria-rowindex={index + 2}
            data-index={index}
            style={{ position: 'absolute', top: start }}
          >
            <Cells changeRow={rows[index]!} cellNoun={isFiltered ? 'matching cell' : 'cell'} onExpand={setExpanded} />
          </div>
        ))}
      </div>
    </div>
  );
}

interface CellsProps {
  readonly changeRow: ChangeRow;
  readonly cellNoun: string;
  readonly onExpand: (row: number, isExpanded: boolean) => void;
}

function Cells({ changeRow, cellNoun, onExpand }: CellsProps): ReactNode {
  const { change, row, label, column, group } = changeRow;
  const filledSide = change === 'added' ? 'to' : 'from';
  const isInGroup = row !== undefined && change !== 'changed' && !group;
  return (
    <>
      <span role="cell" className={isInGroup ? 'change-group-member' : undefined}>
        {row === undefined ? label : `${row} ${label}`}
      </span>
      {row !== undefined && (
        <span role="cell">
          {group ? (
            <button
              type="button"
              className="change-group"
              aria-expanded={group.isExpanded}
              onClick={() => onExpand(row, !group.isExpanded)}
            >
              {group.isExpanded ? <ChevronDown aria-hidden /> : <ChevronRight aria-hidden />} Row {change}
            </button>
          ) : (
            column
          )}
        </span>
      )}
      {(['from', 'to'] as const).map((side) => {
        const summary = group && side === filledSide && <em>{counted(group.cellCount, cellNoun)}</em>;
        return (
          <span key={side} role="cell" data-side={summary || changeRow[side] !== null ? side : undefined}>
            {summary || changeRow[side]}
          </span>
        );
      })}
    </>
  );
}
