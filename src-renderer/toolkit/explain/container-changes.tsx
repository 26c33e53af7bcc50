import { CircleCheck, CircleSlash, FileMinus, FilePlus, GitCompareArrows, MousePointerClick } from 'lucide-react';
import { useEffect, useMemo, useState, type KeyboardEvent, type ReactNode } from 'react';
import type { ContainerDifference } from '../../../src-shared/api/explain.js';
import { nameAt } from '../../../src-shared/joined-names.js';
import { counted } from '../../../src-shared/names.js';
import {
  changeAt,
  countChanges,
  findChanges,
  type BriefChange,
} from '../../../src-shared/toolkit/explain/change-list.js';
import { tallyBy } from '../../../src-shared/toolkit/explain/difference.js';
import { useLoad } from '../../state/use-request.js';
import { formatCount, formatSize } from '../../ui/format.js';
import { moveByKey } from '../../ui/keys.js';
import { Empty, Failure, Warnings } from '../../ui/notice.js';
import { placeRow, useVirtualRows } from '../../ui/virtual-rows.js';
import { call } from '../../workbench.js';
import type { ContainerSide } from './comparison.js';
import { FileChanges } from './file-changes.js';

interface Sides {
  readonly from: ContainerSide;
  readonly to: ContainerSide;
}

const KINDS = ['changed', 'added', 'removed', 'unreadable'] as const;
const ROW_HEIGHT = 28;
const PAGE_ROWS = 15;

/** The workbench runs one job at a time, so a comparison waits for the one that it replaces to stop. */
let running: Promise<unknown> | undefined;

async function compare({ from, to }: Sides): Promise<ContainerDifference | null> {
  await running;
  const result = call('diffContainers', { from: from.within, to: to.within });
  const forget = (): undefined => (running = undefined);
  running = result.then(forget, forget);
  return result;
}

export function ContainerChanges(sides: Sides): ReactNode {
  const [attempt, setAttempt] = useState(0);
  const { value, error, isLoading } = useLoad([sides, attempt], () => compare(sides));
  useEffect(() => () => void (running && call('cancel', { task: 'job', job: 'diffContainers' })), []);
  const retry = (
    <button type="button" className="button" onClick={() => setAttempt(attempt + 1)}>
      Try again
    </button>
  );
  if (error && !isLoading)
    return (
      <Failure title="They cannot be compared" error={error}>
        {retry}
      </Failure>
    );
  if (value === null && !isLoading)
    return (
      <Empty icon={CircleSlash} title="The comparison was cancelled">
        {retry}
      </Empty>
    );
  if (!value) return <Empty icon={GitCompareArrows} title="Comparing…" />;
  if (value.changes.kinds.length > 0) return <ChangeBrowser {...sides} difference={value} />;
  return (
    <Empty icon={CircleCheck} title="No difference">
      <p>Both have the same {counted(value.identicalCount, 'file')}.</p>
      <Warnings items={value.warnings} />
    </Empty>
  );
}

function ChangeBrowser({ from, to, difference }: Sides & { difference: ContainerDifference }): ReactNode {
  const [text, setText] = useState('');
  const { changes } = difference;
  const [kind, setKind] = useState<BriefChange['change']>();
  const nameOf = (at: number | undefined): string | undefined => (at === undefined ? at : nameAt(changes, at));
  // By name, since a save compares again.
  const [chosen, setChosen] = useState(() => nameOf(findChanges(changes, '', 'changed')[0]));
  const places = useMemo(() => findChanges(changes, text.trim().toLowerCase(), kind), [changes, text, kind]);
  const counts = useMemo(() => new Map(KINDS.map((each) => [each, countChanges(changes, each)])), [changes]);
  const { scroller, items, spacer, virtualizer } = useVirtualRows(places.length, ROW_HEIGHT);
  const cursor = useMemo(() => places.findIndex((at) => nameAt(changes, at) === chosen), [changes, places, chosen]);
  useEffect(() => virtualizer.scrollToIndex(Math.max(0, cursor)), [virtualizer, cursor]);

  function onKeyDown(event: KeyboardEvent): void {
    const next = moveByKey(event, cursor, places.length, 1, PAGE_ROWS);
    if (next !== undefined) setChosen(nameOf(places[next]));
  }

  return (
    <div className="change-browser">
      <div className="change-names">
        <div className="filters">
          <input
            type="search"
            aria-label="Filter by name"
            placeholder="Filter"
            value={text}
            onChange={(event) => setText(event.target.value)}
          />
          <select
            aria-label="Kind of change"
            value={kind ?? ''}
            onChange={(event) => setKind(KINDS.find((each) => each === event.target.value))}
          >
            <option value="">All changes</option>
            {[...counts].map(
              ([each, count]) =>
                count > 0 && (
                  <option key={each} value={each}>
                    {formatCount(count)} {each}
                  </option>
                ),
            )}
          </select>
        </div>
        <div className="listing-frame">
          <div
            ref={scroller}
            className="listing"
            role="listbox"
            aria-label="Changes"
            aria-activedescendant={items.some(({ index }) => index === cursor) ? `change-${cursor}` : undefined}
            tabIndex={0}
            onKeyDown={onKeyDown}
          >
            <div style={spacer}>
              {items.map((item) => {
                const { name, change } = changeAt(changes, places[item.index]!);
                const isChosen = item.index === cursor;
                return (
                  <div
                    key={name}
                    id={`change-${item.index}`}
                    role="option"
                    aria-selected={isChosen}
                    data-cursor={isChosen}
                    style={placeRow(item)}
                    onClick={() => setChosen(name)}
                  >
                    <span className="clipped">{name}</span>
                    <span className="tag" data-change={change}>
                      {change}
                    </span>
                  </div>
                );
              })}
            </div>
          </div>
        </div>
        <footer className="hint selectable">
          {tallyBy((each) => counts.get(each)!)}; {formatCount(difference.identicalCount)} identical
          <Warnings items={difference.warnings} />
        </footer>
      </div>
      <ChangeDetail from={from} to={to} change={cursor < 0 ? undefined : changeAt(changes, places[cursor]!)} />
    </div>
  );
}

function ChangeDetail({ from, to, change }: Sides & { change: BriefChange | undefined }): ReactNode {
  if (!change) return <Empty icon={MousePointerClick} title="Pick a file to see how it differs" />;
  const { name, layer, size } = change;
  const isAdded = change.change === 'added';
  if (!isAdded && change.change !== 'removed')
    return <FileChanges from={{ name, within: from.within }} to={{ name, within: to.within }} />;
  return (
    <Empty icon={isAdded ? FilePlus : FileMinus} title={`Only ${isAdded ? to.label : from.label} has ${name}`}>
      <p>
        {formatSize(size)}, in {layer}
      </p>
    </Empty>
  );
}
