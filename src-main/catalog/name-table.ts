import { NAME_END } from '../../src-shared/games/layer.js';
import { hashOf, nameIndexOf, type NameIndex, type NameList } from './name-index.js';

const NONE = -1;
/** So many slots stay in the processor's nearest cache. */
const BATCH = 256;

interface IndexedList extends NameIndex {
  readonly names: Buffer;
}

/** Names in one block, each followed by NAME_END. */
export interface NameBlock {
  readonly names: Uint8Array;
  /** Where each starts, and at the end where the last one ends. */
  readonly starts: Uint32Array;
}

/**
 * The names of several lists, found by hashing. A name's id is its place in the lists taken in turn, so among equal
 * names the lowest id wins. It is all typed arrays, as there can be millions, and the names stay in their lists.
 */
export class NameTable {
  readonly lists: readonly IndexedList[];
  /** The first id of each list, and at the end the size. */
  readonly firstIds: readonly number[];
  readonly size: number;
  /** Whether each id is hidden by a higher copy. */
  readonly shadowed: Uint8Array;
  /** By a list's position, the ids that a name of the same list hides. */
  readonly duplicates = new Map<number, number[]>();
  private hiddenCount = 0;
  /** The copy that each id hides, or 0, which none can hide. Most of its pages are then never touched. */
  private readonly nextCopy: Int32Array;
  /**
   * Open addressing, holding the winners. The low bits of a hash choose the slot. A slot holds the id plus one in those
   * bits and the rest of the hash above, so that names are compared only when they are all but sure to be equal.
   */
  private readonly slots: Int32Array;

  /** `words` are from `toWords`, of a table of the same lists. */
  constructor(lists: readonly NameList[], words?: Uint32Array) {
    this.lists = lists.map((list) => {
      const { buffer, byteOffset, length } = list.names;
      return { ...nameIndexOf(list), names: Buffer.from(buffer, byteOffset, length) };
    });
    const firstIds = [0];
    for (const { count } of lists) firstIds.push(firstIds.at(-1)! + count);
    this.firstIds = firstIds;
    this.size = firstIds.at(-1)!;
    this.shadowed = new Uint8Array(this.size);
    this.nextCopy = new Int32Array(this.size);
    const slotCount = 2 ** Math.ceil(Math.log2(this.size * 1.5 + 2));
    if (words) {
      this.slots = new Int32Array(words.buffer, words.byteOffset, slotCount);
      for (let at = slotCount; at < words.length; at += 2) this.hide(words[at]!, words[at + 1]!);
    } else {
      // Filled, or the system would supply each page twice: once to be read, and again to be written.
      this.slots = new Int32Array(slotCount).fill(0);
      for (let position = lists.length - 1; position >= 0; position--) this.insertList(position);
    }
    for (const ids of this.duplicates.values()) ids.reverse();
  }

  get winnerCount(): number {
    return this.size - this.hiddenCount;
  }

  /** The slots, and then each id that hides another, with that other. */
  toWords(): Uint32Array {
    const { slots, nextCopy } = this;
    const words = new Uint32Array(slots.length + this.hiddenCount * 2);
    words.set(new Uint32Array(slots.buffer, slots.byteOffset, slots.length));
    for (let id = this.size - 1, at = slots.length; at < words.length; id--) {
      if (nextCopy[id] === 0) continue;
      words[at++] = id;
      words[at++] = nextCopy[id]!;
    }
    return words;
  }

  /** Whether these lists would make the same table. */
  isOf(lists: readonly NameList[]): boolean {
    return lists.length === this.lists.length && lists.every(({ names }, at) => this.lists[at]!.names.equals(names));
  }

  /** The position of the list that holds an id. */
  listOf(id: number): number {
    let low = 0;
    for (let high = this.lists.length; high - low > 1;) {
      const middle = (low + high) >> 1;
      if (this.firstIds[middle]! <= id) low = middle;
      else high = middle;
    }
    return low;
  }

  nameOf(id: number): string {
    const { names, start, end } = this.placeOf(id);
    return names.toString('utf8', start, end - 1);
  }

  /** Where a name lies, with its end mark. */
  placeOf(id: number): { names: Buffer; start: number; end: number } {
    const position = this.listOf(id);
    const { names, ends } = this.lists[position]!;
    const entry = id - this.firstIds[position]!;
    return { names, start: entry === 0 ? 0 : ends[entry - 1]!, end: ends[entry]! };
  }

  /** A copy of every name, in order of id. */
  toBlock(): NameBlock {
    const starts = new Uint32Array(this.size + 1);
    for (const [position, { ends }] of this.lists.entries()) {
      const firstId = this.firstIds[position]!;
      for (let entry = 0; entry < ends.length; entry++) starts[firstId + entry + 1] = starts[firstId]! + ends[entry]!;
    }
    return { names: Buffer.concat(this.lists.map(({ names }) => names)), starts };
  }

  /** The winner first. */
  idsOf(name: string): number[] {
    const ids: number[] = [];
    const winner = this.winnerOf(spell(name.toLowerCase()), 0);
    for (let id = winner; id !== NONE; id = this.nextCopy[id] || NONE) ids.push(id);
    return ids;
  }

  /** The next copy of the same name. */
  copyBelow(id: number): number | undefined {
    return this.nextCopy[id] || undefined;
  }

  /** The winning copy of the same name. */
  winnerOver(id: number): number {
    const { names, start } = this.placeOf(id);
    return this.winnerOf(names, start);
  }

  /** Puts a list above those already in, its last name first. */
  private insertList(position: number): void {
    const { hashes } = this.lists[position]!;
    const { slots } = this;
    const firstId = this.firstIds[position]!;
    for (let end = hashes.length; end > 0; end -= BATCH) {
      const first = Math.max(0, end - BATCH);
      fetchSlots(slots, hashes, first, end);
      for (let entry = end - 1; (entry = insertNew(slots, hashes, first, entry, firstId)) !== NONE; entry--) {
        this.insertRival(position, entry);
      }
    }
  }

  /** For a name whose hash is there already. */
  private insertRival(position: number, entry: number): void {
    const { slots } = this;
    const { hashes, names, ends } = this.lists[position]!;
    const id = this.firstIds[position]! + entry;
    const mask = slots.length - 1;
    const slot = this.slotOf(hashes[entry]!, names, entry === 0 ? 0 : ends[entry - 1]!);
    const hidden = (slots[slot]! & mask) - 1;
    slots[slot] = (hashes[entry]! & ~mask) | (id + 1);
    if (hidden !== NONE) this.hide(id, hidden);
  }

  private hide(id: number, hidden: number): void {
    const { duplicates } = this;
    const position = this.listOf(id);
    this.nextCopy[id] = hidden;
    this.shadowed[hidden] = 1;
    this.hiddenCount++;
    if (hidden >= this.firstIds[position + 1]!) return;
    if (!duplicates.has(position)) duplicates.set(position, []);
    duplicates.get(position)!.push(hidden);
  }

  private winnerOf(bytes: Uint8Array, start: number): number {
    return (this.slots[this.slotOf(hashOf(bytes, start), bytes, start)]! & (this.slots.length - 1)) - 1;
  }

  /** The slot that holds the name at `start` in `bytes`, or the free one where it belongs. */
  private slotOf(hash: number, bytes: Uint8Array, start: number): number {
    const { slots } = this;
    const mask = slots.length - 1;
    for (let slot = hash & mask; ; slot = (slot + 1) & mask) {
      const held = slots[slot]!;
      if (held === 0) return slot;
      if ((held ^ hash) & ~mask) continue;
      const other = this.placeOf((held & mask) - 1);
      for (let step = 0; bytes[start + step] === other.names[other.start + step]; step++) {
        if (bytes[start + step] === NAME_END) return slot;
      }
    }
  }
}

const fetched = new Int32Array(BATCH);

/** Slots lie far apart. Asking for them all first lets the processor wait for many at once. */
function fetchSlots(slots: Int32Array, hashes: Int32Array, first: number, end: number): void {
  for (let entry = first; entry < end; entry++) fetched[entry - first] = slots[hashes[entry]! & (slots.length - 1)]!;
}

/** Inserts the entries from `last` down to `first`, but stops at one whose hash is there already, and returns that. */
function insertNew(slots: Int32Array, hashes: Int32Array, first: number, last: number, firstId: number): number {
  const mask = slots.length - 1;
  for (let entry = last; entry >= first; entry--) {
    const hash = hashes[entry]!;
    let slot = hash & mask;
    for (let held; (held = slots[slot]!) !== 0; slot = (slot + 1) & mask) {
      if (((held ^ hash) & ~mask) === 0) return entry;
    }
    slots[slot] = (hash & ~mask) | (firstId + entry + 1);
  }
  return NONE;
}

const spelling = new Uint8Array(256);

/** A name as the lists have it. It lasts until the next call: a new buffer would cost more than the rest of a lookup. */
function spell(name: string): Uint8Array {
  for (let at = 0; at < name.length; at++) {
    const code = name.charCodeAt(at);
    if (code > 0x7f || at === spelling.length - 1) return Buffer.from(`${name}\n`);
    spelling[at] = code;
  }
  spelling[name.length] = NAME_END;
  return spelling;
}
