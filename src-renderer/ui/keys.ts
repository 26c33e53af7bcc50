import type { KeyboardEvent } from 'react';

const PAGE = 12;

/** Where a key moves a cursor in a list, or undefined if it is not such a key. In a grid, `columns` make a row. */
export function moveByKey(
  event: KeyboardEvent,
  index: number,
  count: number,
  columns = 1,
  page = PAGE,
): number | undefined {
  const sideways: Record<string, number> = columns > 1 ? { ArrowLeft: index - 1, ArrowRight: index + 1 } : {};
  const moves: Record<string, number> = {
    ArrowUp: index - columns,
    ArrowDown: index + columns,
    PageUp: index - page * columns,
    PageDown: index + page * columns,
    Home: 0,
    End: count - 1,
    ...sideways,
  };
  const moved = moves[event.key];
  if (moved === undefined || count === 0 || event.altKey) return undefined;
  event.preventDefault();
  return Math.max(0, Math.min(count - 1, moved));
}
