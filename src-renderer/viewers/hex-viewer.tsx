import { FileX } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Target } from '../../src-shared/requests.js';
import { usePages } from '../state/use-pages.js';
import { formatSize } from '../ui/format.js';
import { Empty, Failure } from '../ui/notice.js';
import { placeRow, useVirtualRows } from '../ui/virtual-rows.js';
import { call } from '../workbench.js';

const LINE_HEIGHT = 20;
const BYTES_PER_LINE = 16;
const LINES_PER_PAGE = 512;
/** A browser cannot scroll much further. */
const MOST_LINES = 1_500_000;

const hex = (value: number, digits: number): string => value.toString(16).padStart(digits, '0');
const printable = (byte: number): string => (byte >= 0x20 && byte < 0x7f ? String.fromCharCode(byte) : '·');

export function HexViewer({ target, size }: { target: Target; size: number }): ReactNode {
  const lineCount = Math.ceil(size / BYTES_PER_LINE);
  const { scroller, items, spacer, range } = useVirtualRows(Math.min(lineCount, MOST_LINES), LINE_HEIGHT);
  const { pages, error } = usePages(target, range, LINES_PER_PAGE, (line) =>
    call('readBytes', { target, offset: line * BYTES_PER_LINE, length: LINES_PER_PAGE * BYTES_PER_LINE }),
  );
  if (error) return <Failure title="This cannot be read" error={error} />;
  if (size === 0) return <Empty icon={FileX} title="This file is empty" />;
  return (
    <div ref={scroller} className="scroll code selectable" tabIndex={0}>
      <div style={spacer}>
        {items.map((item) => {
          const start = (item.index % LINES_PER_PAGE) * BYTES_PER_LINE;
          const bytes = [
            ...(pages?.get(Math.floor(item.index / LINES_PER_PAGE))?.subarray(start, start + BYTES_PER_LINE) ?? []),
          ];
          return (
            <div key={item.index} style={placeRow(item)}>
              <span className="gutter">{hex(item.index * BYTES_PER_LINE, 8)}</span>
              {bytes
                .map((byte) => hex(byte, 2))
                .join(' ')
                .padEnd(BYTES_PER_LINE * 3 + 1)}
              <span className="detail">{bytes.map(printable).join('')}</span>
            </div>
          );
        })}
      </div>
      {lineCount > MOST_LINES && (
        <p className="hint padded">
          Only the first {formatSize(MOST_LINES * BYTES_PER_LINE)} are shown. Extract it to see the rest.
        </p>
      )}
    </div>
  );
}
