import { ChevronDown, ChevronRight, CircleX, Info, Package, TriangleAlert } from 'lucide-react';
import type { KeyboardEvent, ReactNode } from 'react';
import { formatCount } from '../../ui/format.js';
import { moveByKey } from '../../ui/keys.js';
import { placeRow, useVirtualRows } from '../../ui/virtual-rows.js';
import { changeCheck, useCheck } from './check-state.js';
import { sectionOf, type FindingRow } from './finding-rows.js';
import { openCulprit } from './open-culprit.js';

const ROW_HEIGHT = 26;
const ICONS = { error: CircleX, warning: TriangleAlert, note: Info, base: Package };

export function FindingTree({ rows }: { rows: readonly FindingRow[] }): ReactNode {
  const { folds, cursor } = useCheck();
  const { scroller, items, spacer, virtualizer } = useVirtualRows(rows.length, ROW_HEIGHT);
  const position = rows.findIndex(({ key }) => key === cursor);
  const fold = (key: string, isOpen: boolean): void => changeCheck({ folds: { ...folds, [key]: isOpen } });

  function moveTo(index: number): void {
    virtualizer.scrollToIndex(index);
    changeCheck({ cursor: rows[index]!.key });
  }

  function activate(row: FindingRow): void {
    if (row.kind !== 'finding') fold(row.key, !row.isOpen);
    else void openCulprit(row.finding);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const row = rows[position];
    const next = moveByKey(event, position, rows.length);
    if (next !== undefined) return moveTo(next);
    if (!row || event.altKey) return;
    if (event.key === 'Enter') activate(row);
    else if (event.key === 'ArrowRight' && row.kind !== 'finding') fold(row.key, true);
    else if (event.key === 'ArrowLeft' && row.kind !== 'finding' && row.isOpen) fold(row.key, false);
    else if (event.key === 'ArrowLeft' && row.parent) moveTo(rows.findIndex(({ key }) => key === row.parent));
  }

  return (
    <div
      ref={scroller}
      className="findings"
      role="tree"
      aria-label="Findings"
      aria-activedescendant={items.some(({ index }) => index === position) ? `finding-${position}` : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div style={spacer}>
        {items.map((item) => {
          const row = rows[item.index]!;
          return (
            <div
              key={row.key}
              id={`finding-${item.index}`}
              role="treeitem"
              aria-level={row.level}
              aria-expanded={row.kind === 'finding' ? undefined : row.isOpen}
              aria-selected={item.index === position}
              data-section={sectionOf(row.finding)}
              style={placeRow(item)}
              onClick={() => {
                changeCheck({ cursor: row.key });
                activate(row);
              }}
            >
              <RowView row={row} />
            </div>
          );
        })}
      </div>
    </div>
  );
}

function RowView({ row }: { row: FindingRow }): ReactNode {
  if (row.kind === 'finding') {
    const { resource, message, layer } = row.finding;
    return (
      <>
        <span className="clipped" title={message}>
          {resource}
        </span>
        <span className="detail clipped">{layer}</span>
      </>
    );
  }
  const Icon = ICONS[sectionOf(row.finding)];
  return (
    <>
      {row.isOpen ? <ChevronDown aria-hidden /> : <ChevronRight aria-hidden />}
      {row.kind === 'section' && <Icon className="severity" aria-hidden />}
      <span className="clipped">{row.label}</span>
      <span className="figure">{formatCount(row.count)}</span>
    </>
  );
}
