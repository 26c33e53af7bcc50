import { CircleCheck, FileDiff, SearchX } from 'lucide-react';
import { useDeferredValue, useMemo, useState, type ReactNode } from 'react';
import type { NamedSide } from '../../../src-shared/api/explain.js';
import { filterChanges, type ChangeFilter } from '../../../src-shared/toolkit/explain/change-rows.js';
import type { Difference } from '../../../src-shared/toolkit/explain/difference.js';
import { useLoad } from '../../state/use-request.js';
import { Busy, Empty, Failure, Warnings } from '../../ui/notice.js';
import { Tabs } from '../../ui/tabs.js';
import { call } from '../../workbench.js';
import { ChangeTable } from './change-table.js';
import { ChangedLines } from './changed-lines.js';
import { CopyHeadings, getCopyTitle, type HeadingLayout } from './copy-headings.js';
import { TwinImages } from './twin-images.js';
import { TwinModels } from './twin-models.js';

const MODES = [
  { id: 'preview', label: 'Preview' },
  { id: 'changes', label: 'Changes' },
] as const;
const CHANGE_KINDS = ['changed', 'added', 'removed'] as const;
const NO_FILTER: ChangeFilter = { text: '' };

export function FileChanges(requested: { from: NamedSide; to: NamedSide }): ReactNode {
  const [ignoresCase, setIgnoresCase] = useState(false);
  const { value, error, isLoading } = useLoad([requested, ignoresCase], async () => ({
    sides: [requested.from, requested.to] as const,
    difference: await call('diffFiles', { ...requested, ignoresCase }),
  }));
  const [mode, setMode] = useState<'preview' | 'changes'>('preview');
  const [filter, setFilter] = useState(NO_FILTER);
  const busy = <Busy when={isLoading}>Comparing…</Busy>;
  if (!value)
    return <div className="viewer">{error ? <Failure title="They cannot be compared" error={error} /> : busy}</div>;

  const { sides, difference } = value;
  const { kind, changes, summary, warnings, areSubjects } = difference;
  const key = JSON.stringify(sides);
  const showsPreview = areSubjects && mode === 'preview';
  const showsList = !showsPreview && changes.length > 0;
  const layout: HeadingLayout = !showsList ? 'halves' : kind === 'text' ? 'stacked' : 'columns';
  return (
    <div className="viewer">
      <div className="toolbar">
        <p className="difference-summary selectable">{summary}</p>
        {kind === 'table' && (
          <label className="check">
            <input type="checkbox" checked={ignoresCase} onChange={(event) => setIgnoresCase(event.target.checked)} />
            Ignore letter case
          </label>
        )}
        {areSubjects && <Tabs look="segments" label="Comparison" tabs={MODES} value={mode} onChange={setMode} />}
      </div>
      {showsList && (
        <div className="toolbar">
          <input
            type="search"
            aria-label="Filter differences"
            placeholder={kind === 'table' ? 'Filter by row, column or value' : 'Filter'}
            value={filter.text}
            onChange={({ target }) => setFilter({ ...filter, text: target.value })}
            // Escape clears the filter first, and only then closes the comparison.
            onKeyDown={(event) => event.key === 'Escape' && filter.text !== '' && event.stopPropagation()}
          />
          {kind !== 'text' && (
            <select
              aria-label="Kind of difference"
              value={filter.kind ?? ''}
              onChange={({ target }) =>
                setFilter({ ...filter, kind: CHANGE_KINDS.find((each) => each === target.value) })
              }
            >
              <option value="">All differences</option>
              {CHANGE_KINDS.map((each) => (
                <option key={each} value={each}>
                  Only {each}
                </option>
              ))}
            </select>
          )}
        </div>
      )}
      <Warnings items={warnings} />
      <CopyHeadings difference={difference} layout={layout} />
      {showsPreview ? (
        <TwinModels key={key} sides={sides} />
      ) : (
        <Changes key={key} sides={sides} difference={difference} filter={filter} />
      )}
      {busy}
    </div>
  );
}

interface ChangesProps {
  readonly sides: readonly NamedSide[];
  readonly difference: Difference;
  readonly filter: ChangeFilter;
}

function Changes({ sides, difference, filter }: ChangesProps): ReactNode {
  const deferredFilter = useDeferredValue(filter);
  const matches = useMemo(
    () => (difference.kind === 'text' ? [] : filterChanges(difference.changes, deferredFilter)),
    [difference, deferredFilter],
  );
  if (difference.kind === 'image') return <TwinImages sides={sides} />;
  if (difference.identical) return <Empty icon={CircleCheck} title="Identical, byte for byte" />;
  if (difference.kind === 'bytes' || difference.changes.length === 0) {
    return (
      <Empty icon={FileDiff} title="The bytes differ">
        <p>
          {difference.kind === 'bytes' ? 'These two have no common form to compare them in.' : `${difference.summary}.`}
        </p>
      </Empty>
    );
  }
  if (difference.kind === 'text') return <ChangedLines hunks={difference.changes} filter={deferredFilter.text} />;
  if (matches.length === 0) return <Empty icon={SearchX} title="No difference matches the filter" />;
  return (
    <ChangeTable
      kind={difference.kind}
      changes={matches}
      isFiltered={deferredFilter.text.trim() !== ''}
      fromTitle={getCopyTitle(difference, 'from')}
      toTitle={getCopyTitle(difference, 'to')}
    />
  );
}
