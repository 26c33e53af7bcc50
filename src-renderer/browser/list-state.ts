import { useEffect, useRef } from 'react';
import { create } from 'zustand';
import type { ListQuery } from '../../src-shared/requests.js';
import { selectionOf, useNavigation } from '../state/navigation.js';
import { useSession } from '../state/source.js';
import { call } from '../workbench.js';
import type { ListingData } from './use-listing.js';

export interface Marks {
  /** The list that the rows are numbered in. */
  readonly listKey: string;
  readonly cursor: number;
  readonly anchor: number;
  /** Empty while the selection is simply what is open. */
  readonly rows: ReadonlySet<number>;
}

type ByList<Value> = Partial<Record<ListQuery['list'], Value>>;

// Both outlive the lists, which are unmounted while another tab is shown.
export const useMarks = create<ByList<Marks>>(() => ({}));
const scrollPositions: ByList<{ readonly viewKey: string; readonly top: number }> = {};

/**
 * Scrolls to what was opened from outside the list. A list that is shown again returns to its scroll position, unless
 * something else was opened meanwhile. A new search starts at its best match.
 */
export function useListScrolling({ query, total, isLoading, scroller, reveal }: ListingData): void {
  const { id } = useSession();
  const jumps = useNavigation((state) => state.jumps);
  const queryKey = JSON.stringify([id, query]);
  const hasRows = total !== undefined && total > 0;
  const isSearch = query.text.trim() !== '';
  const latest = useRef({ query, reveal });
  const handled = useRef<{ queryKey: string; jumps: number }>(undefined);
  useEffect(() => {
    latest.current = { query, reveal };
  });

  useEffect(() => {
    if (queryKey) scroller.current?.scrollTo({ top: 0 });
  }, [queryKey, scroller]);

  useEffect(() => {
    const element = scroller.current!;
    const previous = handled.current;
    if (!hasRows || isLoading || (previous?.queryKey === queryKey && previous.jumps === jumps)) return;
    const request = (handled.current = { queryKey, jumps });
    const selection = selectionOf(useNavigation.getState());
    const stored = scrollPositions[latest.current.query.list];
    if (!previous && stored?.viewKey === getViewKey(queryKey)) return element.scrollTo({ top: stored.top });
    if (!selection || (isSearch && previous?.jumps === jumps)) return;
    call('listRows', { query: latest.current.query, offset: 0, limit: 0, locate: selection }).then(
      ({ locatedIndex }) => {
        const isCurrent = handled.current === request && selectionOf(useNavigation.getState())?.name === selection.name;
        if (isCurrent && element.isConnected && locatedIndex !== undefined) latest.current.reveal(locatedIndex);
      },
      // The list's own request reports the same error.
      () => undefined,
    );
  }, [queryKey, jumps, hasRows, isLoading, isSearch, scroller]);

  useEffect(() => {
    const element = scroller.current!;
    let { scrollTop: top } = element;
    const recordPosition = (): void => void (top = element.scrollTop);
    element.addEventListener('scroll', recordPosition, { passive: true });
    return () => {
      element.removeEventListener('scroll', recordPosition);
      if (handled.current)
        scrollPositions[latest.current.query.list] = { viewKey: getViewKey(handled.current.queryKey), top };
    };
  }, [scroller]);
}

function getViewKey(queryKey: string): string {
  return JSON.stringify([queryKey, selectionOf(useNavigation.getState())?.name]);
}
