import { useLayoutEffect, useRef, useState, type CSSProperties, type RefObject } from 'react';

/** How far beyond the view cells exist, in pixels. */
const OVERSCAN = 280;

export interface GridShape {
  readonly columns: number;
  readonly rowHeight: number;
}

export interface VirtualGrid extends GridShape {
  /** For the element that scrolls. */
  readonly scroller: RefObject<HTMLDivElement | null>;
  /** For the element inside it that holds the cells. */
  readonly spacer: CSSProperties;
  /** The first and last cells that are drawn. */
  readonly range: readonly [number, number];
  readonly rowsInView: number;
  /** Scrolls as little as shows a cell. While it stays in view, a change of shape keeps it in place. */
  readonly reveal: (index: number) => void;
}

/** Cells of one size, of which only those in view exist. They flow, so the spacer pads for the rows above them. */
export function useVirtualGrid(count: number, shapeFor: (width: number) => GridShape): VirtualGrid {
  const scroller = useRef<HTMLDivElement>(null);
  const [view, setView] = useState({ width: 0, height: 0, top: 0 });
  const { columns, rowHeight } = shapeFor(view.width);
  const revealed = useRef(-1);
  const before = useRef({ columns, rowHeight, height: 0, top: 0 });

  useLayoutEffect(() => {
    const element = scroller.current!;
    const measure = (): void => {
      const { clientWidth: width, clientHeight: height, scrollTop: top } = element;
      before.current.top = top;
      // Most frames of a scroll show cells that exist already.
      setView((old) =>
        old.width === width && old.height === height && Math.abs(old.top - top) < OVERSCAN / 2
          ? old
          : { width, height, top },
      );
    };
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    element.addEventListener('scroll', measure, { passive: true });
    return () => {
      observer.disconnect();
      element.removeEventListener('scroll', measure);
    };
  }, []);

  useLayoutEffect(() => {
    const old = before.current;
    before.current = { columns, rowHeight, height: view.height, top: old.top };
    if (old.columns === columns && old.rowHeight === rowHeight) return;
    const offsetOf = (index: number): number => Math.floor(index / old.columns) * old.rowHeight - old.top;
    const offset = offsetOf(revealed.current);
    const isInView = offset > -old.rowHeight && offset < old.height;
    const anchor = isInView ? revealed.current : Math.round(old.top / old.rowHeight) * old.columns;
    const element = scroller.current!;
    const kept = Math.max(0, Math.min(offsetOf(anchor), view.height - rowHeight));
    element.scrollTop = Math.floor(anchor / columns) * rowHeight - kept;
    // The next change of shape holds on to the same cell, so that a run of them does not drift.
    revealed.current = anchor;
    before.current.top = element.scrollTop;
    setView({ ...view, top: element.scrollTop });
  }, [columns, rowHeight, view]);

  const rowCount = Math.ceil(count / columns);
  const firstRow = Math.max(0, Math.min(rowCount - 1, Math.floor((view.top - OVERSCAN) / rowHeight)));
  const endRow = Math.ceil((view.top + view.height + OVERSCAN) / rowHeight);
  return {
    scroller,
    columns,
    rowHeight,
    rowsInView: Math.max(1, Math.floor(view.height / rowHeight)),
    range: [firstRow * columns, Math.min(count, endRow * columns) - 1],
    spacer: {
      display: 'grid',
      gridTemplateColumns: `repeat(${columns}, minmax(0, 1fr))`,
      gridAutoRows: rowHeight,
      height: rowCount * rowHeight,
      paddingTop: firstRow * rowHeight,
      overflowAnchor: 'none',
    },
    reveal(index) {
      const element = scroller.current!;
      const top = Math.floor(index / columns) * rowHeight;
      revealed.current = index;
      element.scrollTop = Math.min(top, Math.max(element.scrollTop, top + rowHeight - element.clientHeight));
    },
  };
}
