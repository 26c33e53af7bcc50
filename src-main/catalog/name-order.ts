import { NAME_END } from '../../src-shared/games/layer.js';
import type { NameBlock } from './name-table.js';

/** Below this, counting 256 kinds of byte costs more than comparing the names. */
const FEWEST_TO_COUNT = 24;

/** The ids in order of name, and of id among equal names. A radix sort, from the first byte on. */
export function sortByName({ names, starts }: NameBlock): Uint32Array {
  const order = new Uint32Array(starts.length - 1);
  for (let id = 0; id < order.length; id++) order[id] = id;
  const spare = new Uint32Array(order.length);
  const bytes = new Uint8Array(order.length);
  const places = new Uint32Array(256);

  // Each run of `order` that waits here agrees in its first `depth` bytes.
  const waiting = [{ from: 0, to: order.length, depth: 0 }];
  for (let run; (run = waiting.pop());) {
    const { from, to, depth } = run;
    if (to - from < FEWEST_TO_COUNT) {
      insertionSort(names, starts, order, from, to, depth);
      continue;
    }
    places.fill(0);
    for (let at = from; at < to; at++) places[(bytes[at] = names[starts[order[at]!]! + depth]!)]!++;
    const isUniform = places[bytes[from]!] === to - from;
    for (let byte = 0, next = from; next < to; byte++) {
      const count = places[byte]!;
      if (count > 1 && byte !== NAME_END) waiting.push({ from: next, to: next + count, depth: depth + 1 });
      places[byte] = next;
      next += count;
    }
    if (isUniform) continue;
    for (let at = from; at < to; at++) spare[places[bytes[at]!]!++] = order[at]!;
    for (let at = from; at < to; at++) order[at] = spare[at]!;
  }
  return order;
}

function insertionSort(
  names: Uint8Array,
  starts: Uint32Array,
  order: Uint32Array,
  from: number,
  to: number,
  depth: number,
): void {
  for (let next = from + 1; next < to; next++) {
    const id = order[next]!;
    let at = next;
    for (; at > from && compareNames(names, starts[order[at - 1]!]! + depth, starts[id]! + depth) > 0; at--) {
      order[at] = order[at - 1]!;
    }
    order[at] = id;
  }
}

/** Of the two names, or the rests of them, that start at these places. */
function compareNames(names: Uint8Array, first: number, second: number): number {
  for (let step = 0; ; step++) {
    const byte = names[first + step]!;
    if (byte !== names[second + step] || byte === NAME_END) return byte - names[second + step]!;
  }
}
