import { useDeferredValue, useEffect, useMemo, type ReactNode } from 'react';
import { splitLines } from '../../src-shared/bytes/code-pages.js';
import { counted } from '../../src-shared/names.js';
import type { Target } from '../../src-shared/requests.js';
import { placeRow, useVirtualRows } from '../ui/virtual-rows.js';
import { createViewState } from './view-state.js';

const LINE_HEIGHT = 20;
const LONGEST_SHOWN = 5000;

/** Lines count from 1. `scrollTargetLine` is one that the viewer has yet to scroll to. */
const textState = createViewState<{ filter: string; highlightedLine?: number; scrollTargetLine?: number }>({
  filter: '',
});

/** Clears the filter, which might hide `line`. */
export function revealTextLine(target: Target, line: number): void {
  textState.update(target, { filter: '', highlightedLine: line, scrollTargetLine: line });
}

/** Whether a line of `target` is waiting to be scrolled to, which only this viewer can do. */
export function useHasPendingLine(target: Target): boolean {
  return textState.useValue(target).scrollTargetLine !== undefined;
}

export function TextViewer({ target, text }: { target: Target; text: string }): ReactNode {
  const { filter, highlightedLine, scrollTargetLine } = textState.useValue(target);
  const wanted = useDeferredValue(filter.toLowerCase());
  const lines = useMemo(() => splitLines(text), [text]);
  const shown = useMemo(
    () => [...lines.keys()].filter((line) => !wanted || lines[line]!.toLowerCase().includes(wanted)),
    [lines, wanted],
  );
  const { scroller, items, spacer } = useVirtualRows(shown.length, LINE_HEIGHT);
  useEffect(() => {
    if (scrollTargetLine === undefined || wanted !== '') return;
    scroller.current?.scrollTo({ top: scrollTargetLine * LINE_HEIGHT - scroller.current.clientHeight / 2 });
    textState.update(target, { scrollTargetLine: undefined });
  }, [target, scroller, scrollTargetLine, wanted]);
  return (
    <>
      <div className="toolbar">
        <input
          type="search"
          aria-label="Filter lines"
          placeholder="Filter lines"
          value={filter}
          onChange={(event) => textState.update(target, { filter: event.target.value })}
        />
        <span className="figure">{counted(shown.length, 'line')}</span>
      </div>
      <div ref={scroller} className="scroll code selectable" tabIndex={0}>
        <div style={spacer}>
          {items.map((item) => {
            const number = shown[item.index]!;
            const line = lines[number]!;
            return (
              <div key={number} aria-current={number + 1 === highlightedLine || undefined} style={placeRow(item)}>
                <span className="gutter">{number + 1}</span>
                {line.length > LONGEST_SHOWN ? `${line.slice(0, LONGEST_SHOWN)}…` : line}
              </div>
            );
          })}
        </div>
      </div>
    </>
  );
}
