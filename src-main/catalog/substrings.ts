import type { NameBlock } from './name-table.js';

// A name's sketch is two words: a bit for each byte that it holds, and a bit for each pair of neighbours. A name can
// hold a word only if it has all of the word's bits, which rules out nearly every name without reading it.

function sketch(bytes: Uint8Array, start: number, end: number, sketches: Int32Array, to: number): void {
  let singles = 0;
  let pairs = 0;
  for (let at = start; at < end; at++) {
    singles |= 1 << bitOf(bytes[at]!);
    if (at > start) pairs |= 1 << bitOf((bytes[at - 1]! << 8) | bytes[at]!);
  }
  sketches[to] = singles;
  sketches[to + 1] = pairs;
}

/** Fibonacci hashing, to five bits. */
function bitOf(value: number): number {
  return Math.imul(value, 0x9e3779b1) >>> 27;
}

/** Finds the names that hold some words. It copies them in the order of its answers, so that it reads straight through. */
export class Substrings {
  private readonly names: Uint8Array;
  private readonly starts: Uint32Array;
  private readonly sketches: Int32Array;
  /** For a search's candidates. Fresh memory for each would cost as much as the search. */
  private readonly room: Uint32Array;

  constructor(
    block: NameBlock,
    private readonly order: Uint32Array,
  ) {
    const names = (this.names = new Uint8Array(block.names.length));
    const starts = (this.starts = new Uint32Array(order.length + 1));
    this.sketches = new Int32Array(order.length * 2);
    this.room = new Uint32Array(order.length);
    for (let place = 0; place < order.length; place++) {
      starts[place + 1] = copyName(block, order[place]!, names, starts[place]!);
      sketch(names, starts[place]!, starts[place + 1]! - 1, this.sketches, place * 2);
    }
  }

  /** The ids whose names hold every one of the words. They last until the next search. */
  find(words: readonly string[]): Uint32Array {
    const needles = words.map((word) => Buffer.from(word));
    const own = new Int32Array(2);
    let singles = 0;
    let pairs = 0;
    for (const needle of needles) {
      sketch(needle, 0, needle.length, own, 0);
      singles |= own[0]!;
      pairs |= own[1]!;
    }
    const likely = placesOfLikely(this.sketches, singles, pairs, this.room);
    const places = needles.reduce((left, needle) => keepHolding(this.names, this.starts, left, needle), likely);
    for (let at = 0; at < places.length; at++) places[at] = this.order[places[at]!]!;
    return places;
  }
}

/** Returns where it ends. */
function copyName({ names, starts }: NameBlock, id: number, into: Uint8Array, start: number): number {
  let to = start;
  for (let from = starts[id]!; from < starts[id + 1]!; from++) into[to++] = names[from]!;
  return to;
}

function placesOfLikely(sketches: Int32Array, singles: number, pairs: number, kept: Uint32Array): Uint32Array {
  let count = 0;
  for (let at = 0; at < kept.length; at++) {
    if (((singles & ~sketches[at * 2]!) | (pairs & ~sketches[at * 2 + 1]!)) === 0) kept[count++] = at;
  }
  return kept.subarray(0, count);
}

/** In place. */
function keepHolding(names: Uint8Array, starts: Uint32Array, places: Uint32Array, needle: Uint8Array): Uint32Array {
  const { length } = needle;
  const first = needle[0]!;
  let count = 0;
  for (let index = 0; index < places.length; index++) {
    const place = places[index]!;
    for (let at = starts[place]!, last = starts[place + 1]! - 1 - length; at <= last; at++) {
      if (names[at] !== first) continue;
      let same = 1;
      while (same < length && names[at + same] === needle[same]) same++;
      if (same < length) continue;
      places[count++] = place;
      break;
    }
  }
  return places.subarray(0, count);
}
