import { SearchX } from 'lucide-react';
import { useRef, type KeyboardEvent, type MouseEvent, type ReactNode } from 'react';
import type { Row } from '../../src-shared/api/lists.js';
import { sequenceOf, type PackedSubjects } from '../../src-shared/subjects.js';
import { setEnlarged, useGallery } from '../gallery/gallery-state.js';
import { Tile } from '../gallery/tile.js';
import { askToExport, askToExtract } from '../jobs/job-dialogs.js';
import { keyOf, select, selectionOf, useNavigation } from '../state/navigation.js';
import { useSession } from '../state/source.js';
import { showError } from '../state/toasts.js';
import { formatCount } from '../ui/format.js';
import { moveByKey } from '../ui/keys.js';
import { Busy, Empty, Failure } from '../ui/notice.js';
import { call } from '../workbench.js';
import { useListScrolling, useMarks, type Marks } from './list-state.js';
import { OtherMatches } from './other-matches.js';
import { openRival, RowView } from './row-view.js';
import type { ListingData } from './use-listing.js';

interface Props {
  readonly label: string;
  readonly data: ListingData;
  readonly whenEmpty: ReactNode;
  readonly canExtract?: boolean;
}

const between = (a: number, b: number): number[] =>
  Array.from({ length: Math.abs(a - b) + 1 }, (_, step) => Math.min(a, b) + step);

export function Listing({ label, data, whenEmpty, canExtract }: Props): ReactNode {
  const { query, total = 0, error, range, scroller, spacer, reveal } = data;
  const { isShown: isGallery, fillsWindow } = useGallery();
  const drawn = range[1] < range[0] ? [] : between(...range);
  const selection = useNavigation(selectionOf);
  const queryKey = JSON.stringify(query);
  const jumps = useNavigation((state) => state.jumps);
  const { id: sessionId, layers } = useSession();
  const listKey = `${sessionId} ${jumps} ${total} ${queryKey}`;
  const stored = useMarks((state) => state[query.list]);
  const setMarks = (next: Marks): void => useMarks.setState({ [query.list]: next });
  const isShown = (row: Row | undefined): boolean =>
    row !== undefined && selection !== undefined && keyOf(row) === keyOf(selection);
  const shownIndex = drawn.find((index) => isShown(data.rowAt(index))) ?? -1;
  const marks =
    stored?.listKey === listKey
      ? stored
      : { listKey, cursor: shownIndex, anchor: Math.max(0, shownIndex), rows: new Set<number>() };
  const hasMarks = marks.rows.size > 0;
  const pressed = useRef<Row>(undefined);

  useListScrolling(data);

  function moveTo(index: number, how: 'alone' | 'range' | 'toggle'): void {
    reveal(index);
    if (how === 'range') return setMarks({ ...marks, cursor: index, rows: new Set(between(marks.anchor, index)) });
    const rows = new Set(how === 'toggle' ? marks.rows : []);
    if (how === 'toggle' && rows.size === 0 && shownIndex >= 0 && !fillsWindow) rows.add(shownIndex);
    if (how === 'toggle' && !rows.delete(index)) rows.add(index);
    setMarks({ listKey, cursor: index, anchor: index, rows });
  }

  /** A click opens the row that the button went down on, though more matches may have moved it since. */
  function open(index: number, seen?: Row): void {
    setEnlarged(false);
    const layerId = query.list === 'resources' && query.layer !== undefined ? layers[query.layer]?.id : undefined;
    if (seen) select({ ...seen, layerId }, true);
    else
      withTargets([index], (found) => found.ends.length > 0 && select({ ...sequenceOf(found).at(0)!, layerId }, true));
  }

  function onClick({ shiftKey, ctrlKey, metaKey }: MouseEvent, index: number): void {
    const how = shiftKey ? 'range' : ctrlKey || metaKey ? 'toggle' : 'alone';
    moveTo(index, how);
    if (how === 'alone') open(index, pressed.current ?? data.rowAt(index));
    pressed.current = undefined;
  }

  function withTargets(rows: number[] | undefined, run: (targets: PackedSubjects) => void, onlySubjects = false): void {
    call('listTargets', { query, rows, onlySubjects }).then(run, showError);
  }

  function onKeyDown(event: KeyboardEvent): void {
    // The search box sends Home, maybe before its results have come.
    const count = Math.max(total, event.key === 'Home' ? 1 : 0);
    const next = moveByKey(event, marks.cursor, count, data.columns, data.rowsInView);
    if (next !== undefined) {
      // With no cursor yet, an arrow key starts at the beginning.
      const index = marks.cursor < 0 && event.key.startsWith('Arrow') ? 0 : next;
      moveTo(index, event.shiftKey ? 'range' : 'alone');
      // While the gallery hides the preview, moving only looks.
      if (!event.shiftKey && !fillsWindow) open(index);
    } else if (event.key === 'Enter' && marks.cursor >= 0) open(marks.cursor);
    else if (event.key === 'r' && !event.ctrlKey && !event.metaKey) openRival(data.rowAt(marks.cursor));
    else if (event.key === 'Escape' && hasMarks) setMarks({ ...marks, rows: new Set() });
    else if (event.key === 'Escape') setEnlarged(false);
    else if (event.key === 'a' && (event.ctrlKey || event.metaKey) && total > 0) {
      event.preventDefault();
      setMarks({ ...marks, rows: new Set(between(0, total - 1)) });
    }
  }

  const isLooking = (data.isPartial || data.isLoading) && !error;
  const scope = hasMarks ? 'selected' : 'all';
  const chosenRows = (): number[] | undefined =>
    hasMarks && marks.rows.size < total ? [...marks.rows].toSorted((a, b) => a - b) : undefined;
  return (
    <>
      <div className="listing-frame">
        <div
          ref={scroller}
          id="listing"
          className={isGallery ? 'listing gallery' : 'listing'}
          role="listbox"
          aria-label={label}
          aria-multiselectable
          aria-busy={isLooking}
          aria-activedescendant={drawn.includes(marks.cursor) ? `row-${marks.cursor}` : undefined}
          tabIndex={0}
          onKeyDown={onKeyDown}
        >
          <div style={spacer}>
            {drawn.map((index) => (
              <div
                key={index}
                id={`row-${index}`}
                role="option"
                aria-selected={hasMarks ? marks.rows.has(index) : isShown(data.rowAt(index))}
                aria-posinset={index + 1}
                aria-setsize={total}
                data-cursor={index === marks.cursor}
                onPointerDown={() => (pressed.current = data.rowAt(index))}
                onClick={(event) => onClick(event, index)}
              >
                {isGallery ? <Tile row={data.rowAt(index)} /> : <RowView row={data.rowAt(index)} />}
              </div>
            ))}
          </div>
        </div>
        {error && <Failure title="The list cannot be shown" error={error} />}
        {data.total === 0 && !data.isPartial && !error && (
          <Empty icon={SearchX} title={query.text ? 'Nothing matches' : 'Nothing here'}>
            {whenEmpty}
          </Empty>
        )}
        <Busy when={isLooking}>Looking…</Busy>
      </div>
      {data.otherMatchCount ? <OtherMatches openList={query.list} count={data.otherMatchCount} /> : undefined}
      <footer className="listing-footer" data-has-marks={hasMarks}>
        <span className="clipped">
          {hasMarks ? `${formatCount(marks.rows.size)} of ${formatCount(total)}` : `${formatCount(total)} listed`}
        </span>
        {canExtract && (
          <button
            type="button"
            className="button"
            disabled={total === 0}
            onClick={() => withTargets(chosenRows(), askToExtract)}
          >
            Extract {scope}…
          </button>
        )}
        <button
          type="button"
          className="button"
          disabled={total === 0}
          onClick={() => withTargets(chosenRows(), askToExport, true)}
        >
          Export {scope}…
        </button>
      </footer>
    </>
  );
}
