import { SearchX } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import type { Hunk } from '../../../src-shared/toolkit/explain/difference.js';
import { Empty } from '../../ui/notice.js';
import { placeRow, useVirtualRows } from '../../ui/virtual-rows.js';

const LINE_HEIGHT = 20;

interface Line {
  readonly text: string;
  readonly from?: number;
  readonly to?: number;
}

function linesOf({ fromLine, toLine, lines }: Hunk, index: number): Line[] {
  let [from, to] = [fromLine, toLine];
  const numbered = lines.map((text) => ({
    text,
    from: text[0] === '+' ? undefined : from++,
    to: text[0] === '-' ? undefined : to++,
  }));
  return index === 0 ? numbered : [{ text: ' ⋯' }, ...numbered];
}

export function ChangedLines({ hunks, filter }: { hunks: readonly Hunk[]; filter: string }): ReactNode {
  const lines = useMemo(() => {
    const searched = filter.trim().toLowerCase();
    return hunks.flatMap(linesOf).filter(({ text }) => text.slice(1).toLowerCase().includes(searched));
  }, [hunks, filter]);
  const { scroller, items, spacer } = useVirtualRows(lines.length, LINE_HEIGHT);
  if (lines.length === 0) return <Empty icon={SearchX} title="No difference matches the filter" />;
  return (
    <div
      ref={scroller}
      className="scroll code changed-lines selectable"
      role="group"
      aria-label="Differences"
      tabIndex={0}
    >
      <div style={spacer}>
        {items.map((item) => {
          const { text, from, to } = lines[item.index]!;
          return (
            <div key={item.index} data-side={{ '-': 'from', '+': 'to' }[text[0]!]} style={placeRow(item)}>
              <span className="gutter">{from}</span>
              <span className="gutter">{to}</span>
              {text[0]} {text.slice(1)}
            </div>
          );
        })}
      </div>
    </div>
  );
}
