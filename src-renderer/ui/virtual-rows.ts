import { useVirtualizer, type VirtualItem, type Virtualizer } from '@tanstack/react-virtual';
import { useRef, type CSSProperties, type RefObject } from 'react';

export interface VirtualRows {
  /** For the element that scrolls. */
  readonly scroller: RefObject<HTMLDivElement | null>;
  readonly items: readonly VirtualItem[];
  /** The first and last rows that are drawn. */
  readonly range: readonly [number, number];
  /** For the element inside it that holds the rows. */
  readonly spacer: CSSProperties;
  readonly virtualizer: Virtualizer<HTMLDivElement, Element>;
}

/** Rows of one height, of which only those in view exist. */
export function useVirtualRows(count: number, rowHeight: number): VirtualRows {
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 8,
  });
  const items = virtualizer.getVirtualItems();
  const range = [items[0]?.index ?? 0, items.at(-1)?.index ?? 0] as const;
  return { scroller, items, range, spacer: { position: 'relative', height: count * rowHeight }, virtualizer };
}

export function placeRow({ start, size }: VirtualItem): CSSProperties {
  return { position: 'absolute', top: start, left: 0, height: size, minWidth: '100%' };
}
