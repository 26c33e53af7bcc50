import { useState } from 'react';
import type { Page, Row } from '../../src-shared/api/lists.js';
import type { ListQuery } from '../../src-shared/requests.js';
import { galleryShape, useGallery, useThumbnailSize } from '../gallery/gallery-state.js';
import { useSavedLooks } from '../looks/saved-looks.js';
import { useSource } from '../state/source.js';
import { usePages } from '../state/use-pages.js';
import { useVirtualGrid, type VirtualGrid } from '../ui/virtual-grid.js';
import { call } from '../workbench.js';

const PAGE_SIZE = 200;
const LINES = { columns: 1, rowHeight: 28 };

export interface ListingData extends VirtualGrid {
  readonly query: ListQuery;
  /** Undefined until the first page has come. */
  readonly total?: number;
  readonly types: Page['types'];
  readonly otherMatchCount?: number;
  readonly isPartial: boolean;
  readonly isLoading: boolean;
  readonly error?: string;
  /** Undefined for a row that is not loaded. */
  rowAt(index: number): Row | undefined;
}

/** A list that stays in the workbench, of which only the pages in view are fetched. */
export function useListing(query: ListQuery): ListingData {
  const [total, setTotal] = useState<number>();
  const isGallery = useGallery().isShown;
  const size = useThumbnailSize();
  const grid = useVirtualGrid(total ?? 0, (width) => (isGallery ? galleryShape(width, size) : LINES));
  const describedCount = useSource((state) => (query.text === '' ? 0 : state.describedCount));
  const looksRevision = useSavedLooks((state) => state.revision);
  const { pages, error, isLoading } = usePages(
    [query, describedCount, looksRevision],
    grid.range,
    PAGE_SIZE,
    (offset) => call('listRows', { query, offset, limit: PAGE_SIZE }),
  );
  const anyPage = pages?.values().next().value;
  if (anyPage && anyPage.total !== total) setTotal(anyPage.total);
  return {
    ...grid,
    query,
    total,
    error,
    isLoading,
    isPartial: anyPage?.isPartial ?? true,
    otherMatchCount: anyPage?.otherMatchCount,
    types: anyPage?.types ?? [],
    rowAt: (index) => pages?.get(Math.floor(index / PAGE_SIZE))?.rows[index % PAGE_SIZE],
  };
}
