import { setImmediate as yieldToEvents } from 'node:timers/promises';
import {
  LIKENESSES,
  uncomparedIn,
  type LayerStandings,
  type Likeness,
  type Standing,
  type Tally,
} from '../../../src-shared/toolkit/explain/standings.js';
import type { Catalog } from '../../catalog/catalog.js';
import type { JobControl } from '../../workbench/batch.js';

/** Short enough that the window's other requests do not wait noticeably. */
const SLICE_MILLISECONDS = 30;

/** Beside the places in LIKENESSES. */
const UNKNOWN = -1;
const SAME_SIZE = -2;

export interface Entry {
  readonly catalog: Catalog;
  readonly id: number;
}

function bytesOf({ catalog, id }: Entry): Uint8Array {
  const { layer, entry } = catalog.entryOf(id);
  return layer.read(entry, `${catalog.nameOf(id)} in ${layer.label}`);
}

/** Undefined when only the bytes can tell. */
function compareSizes(...entries: [Entry, Entry]): Likeness | undefined {
  const [a, b] = entries.map(({ catalog, id }) => catalog.copyOf(id));
  if (a!.unavailable || b!.unavailable) return 'unreadable';
  return a!.size === b!.size ? undefined : 'different';
}

function compareBytes(a: Entry, b: Entry): Likeness {
  try {
    return Buffer.compare(bytesOf(a), bytesOf(b)) === 0 ? 'identical' : 'different';
  } catch {
    // Opening the copy says what is wrong with it.
    return 'unreadable';
  }
}

export function compareEntries(a: Entry, b: Entry): Likeness {
  return compareSizes(a, b) ?? compareBytes(a, b);
}

const emptyTally = (): Tally => ({ total: 0, identical: 0, different: 0, unreadable: 0 });

/**
 * Which copies of a catalog hide which. A winner's rival is the next copy down, and a loser's is the winner. Counting
 * needs no file; rivals are compared only when asked for, and once.
 */
export class Rivalries {
  /** By the layer's position. */
  readonly layers: readonly LayerStandings[];
  /** By a hidden copy's id, how it compares with the winner. */
  private readonly likenesses: Int8Array;
  /** Comparisons left half done, by the layer that they are for. */
  private readonly work = new Map<number | undefined, Generator<void>>();

  constructor(private readonly catalog: Catalog) {
    this.likenesses = new Int8Array(catalog.size).fill(UNKNOWN);
    this.layers = catalog.layers.map((_, position) => {
      const standings = { wins: emptyTally(), loses: emptyTally(), alone: 0 };
      for (let id = catalog.firstIds[position]!; id < catalog.firstIds[position + 1]!; id++) {
        const standing = this.standingOf(id);
        if (standing === 'alone') standings.alone++;
        else standings[standing].total++;
      }
      return standings;
    });
  }

  standingOf(id: number): Standing {
    return this.catalog.shadowed[id] ? 'loses' : this.catalog.copyBelow(id) === undefined ? 'alone' : 'wins';
  }

  rivalOf(id: number): number | undefined {
    return this.catalog.shadowed[id] ? this.catalog.winnerOver(id) : this.catalog.copyBelow(id);
  }

  /** Against its rival. Undefined when it has none, or when only the bytes can tell and they may not be read. */
  likenessOf(id: number, readsBytes = true): Likeness | undefined {
    const { catalog, likenesses } = this;
    const loser = catalog.shadowed[id] ? id : catalog.copyBelow(id);
    if (loser === undefined) return undefined;
    if (likenesses[loser]! >= 0) return LIKENESSES[likenesses[loser]!];

    const winner = catalog.winnerOver(loser);
    const pair: [Entry, Entry] = [
      { catalog, id: winner },
      { catalog, id: loser },
    ];
    const bySize = likenesses[loser] === UNKNOWN ? compareSizes(...pair) : undefined;
    const likeness = bySize ?? (readsBytes ? compareBytes(...pair) : undefined);
    likenesses[loser] = likeness ? LIKENESSES.indexOf(likeness) : SAME_SIZE;
    if (likeness) this.layers[catalog.layerOf(loser)]!.loses[likeness]++;
    if (likeness && catalog.copyBelow(winner) === loser) this.layers[catalog.layerOf(winner)]!.wins[likeness]++;
    return likeness;
  }

  /** Of one layer's comparisons, or of all. */
  progress(layer?: number): { done: number; total: number } {
    const tallies =
      layer === undefined
        ? this.layers.map(({ loses }) => loses)
        : this.layers.slice(layer, layer + 1).flatMap(({ wins, loses }) => [wins, loses]);
    const total = tallies.reduce((sum, tally) => sum + tally.total, 0);
    return { total, done: tallies.reduce((sum, tally) => sum - uncomparedIn(tally), total) };
  }

  /** Compares for a moment, and says whether all is done. */
  advance(layer?: number): boolean {
    if (!this.work.has(layer)) this.work.set(layer, this.comparisons(layer));
    const work = this.work.get(layer)!;
    for (const end = performance.now() + SLICE_MILLISECONDS; performance.now() < end;)
      if (work.next().done) return true;
    return false;
  }

  async compareAll(layer?: number, { onProgress }: JobControl = {}): Promise<void> {
    while (!this.advance(layer)) {
      onProgress?.({ label: 'Comparing copies', ...this.progress(layer) });
      await yieldToEvents();
    }
  }

  /** Sizes first, which settle most pairs that differ. */
  private *comparisons(layer: number | undefined): Generator<void> {
    const { firstIds, size } = this.catalog;
    const [from = size, to = size] = layer === undefined ? [0, size] : firstIds.slice(layer, layer + 2);
    for (const readsBytes of [false, true]) {
      for (let id = from; id < to; id++) {
        if (this.standingOf(id) === 'alone') continue;
        this.likenessOf(id, readsBytes);
        yield;
      }
    }
  }
}

const known = new WeakMap<Catalog, Rivalries>();

export function rivalriesOf(catalog: Catalog): Rivalries {
  if (!known.has(catalog)) known.set(catalog, new Rivalries(catalog));
  return known.get(catalog)!;
}
