import { isPattern, patternMatcher, withForwardSlashes } from '../../src-shared/names.js';
import { sortByName } from './name-order.js';
import type { NameTable } from './name-table.js';
import { Substrings } from './substrings.js';

const DOT = 0x2e;
const SLASH = 0x2f;

type Types = Uint8Array | Uint32Array;

export interface Filter {
  /** Words that must all occur in a name. A word with `*` or `?` must match the whole name, or its last part. */
  readonly text?: string;
  /** Must match the whole name, spaces and all. With `*` or `?` it may match the last part instead. */
  readonly pattern?: string;
  /** A layer's position. All its entries are then included, hidden or not. */
  readonly layer?: number;
  readonly includesShadowed?: boolean;
}

export function wordsOf(text: string): string[] {
  return withForwardSlashes(text).toLowerCase().split(/\s+/).filter(Boolean);
}

/** Searches a catalog's names, in order of name. What it needs for that is worked out when first wanted. */
export class Search {
  private order?: Uint32Array;
  private substrings?: Substrings;
  private typing?: { readonly extensions: string[]; readonly typeOf: Types };

  constructor(private readonly table: NameTable) {}

  find({ text = '', pattern, layer, includesShadowed }: Filter): Uint32Array {
    const { size, shadowed, firstIds } = this.table;
    const words = wordsOf(text);
    const patterns = [...(pattern === undefined ? [] : [withForwardSlashes(pattern)]), ...words.filter(isPattern)];
    const literals = [...words, ...patterns].flatMap((each) => each.toLowerCase().split(/[*?]+/)).filter(Boolean);

    let ids = this.sorted();
    if (literals.length > 0) {
      this.substrings ??= new Substrings(this.table.toBlock(), ids);
      ids = this.substrings.find([...new Set(literals)]);
    }
    if (layer !== undefined) {
      const [from = size, to = size] = firstIds.slice(layer, layer + 2);
      ids = keep(ids, (id) => id >= from && id < to);
    } else ids = includesShadowed ? ids.slice() : keepWinners(ids, shadowed);
    return patterns.reduce((kept, each) => this.matching(kept, each), ids);
  }

  /**
   * Reorders `ids`: first the name `text`, then that file name in any directory, then that name with any extension.
   * @returns The number of ids in the first two groups.
   */
  moveExactMatchesFirst(ids: Uint32Array, text: string): number {
    if (text === '' || isPattern(text)) return 0;
    const needle = Buffer.from(text);
    const groups: [number[], number[], number[]] = [[], [], []];
    // From the end, so that the other ids close the gaps in one pass and keep their order.
    let writeIndex = ids.length;
    for (let index = ids.length - 1; index >= 0; index--) {
      const id = ids[index]!;
      const { names, start, end } = this.table.placeOf(id);
      const rank = rankName(names, start, end - 1, needle);
      if (rank === undefined) ids[--writeIndex] = id;
      else groups[rank].push(id);
    }
    ids.set(groups.flatMap((group) => group.toReversed()));
    return groups[0].length + groups[1].length;
  }

  ofType(ids: Uint32Array, extension: string): Uint32Array {
    const { extensions, typeOf } = this.types();
    const type = extensions.indexOf(extension);
    return keep(ids, (id) => typeOf[id] === type);
  }

  named(ids: Uint32Array, test: (name: string) => boolean): Uint32Array {
    return keep(ids, (id) => test(this.table.nameOf(id)));
  }

  countTypes(ids: Uint32Array): { type: string; count: number }[] {
    const { extensions, typeOf } = this.types();
    const counts = new Uint32Array(extensions.length);
    for (let at = 0; at < ids.length; at++) counts[typeOf[ids[at]!]!]!++;
    const present = extensions.flatMap((type, index) => (counts[index] ? [{ type, count: counts[index] }] : []));
    return present.toSorted((a, b) => (a.type < b.type ? -1 : 1));
  }

  /** The names that start and end so, each once. */
  list(prefix: string, extension: string): string[] {
    const order = this.sorted();
    const wanted = Buffer.from(prefix.toLowerCase());
    const compare = (at: number): number => {
      const { names, start, end } = this.table.placeOf(order[at]!);
      return names.compare(wanted, 0, wanted.length, start, Math.min(start + wanted.length, end));
    };
    const from = firstWhere(order.length, (at) => compare(at) >= 0);
    const to = firstWhere(order.length, (at) => compare(at) > 0);
    const ids = keepWinners(this.ofType(order.subarray(from, to), extension), this.table.shadowed);
    return Array.from(ids, (id) => this.table.nameOf(id));
  }

  private matching(ids: Uint32Array, pattern: string): Uint32Array {
    if (/^\*+$/.test(pattern)) return ids;
    const fits = patternMatcher(pattern);
    const mayFitEnd = isPattern(pattern) && !pattern.startsWith('*') && !pattern.includes('/');
    return this.named(ids, mayFitEnd ? (name) => fits(name) || fits(name.slice(name.lastIndexOf('/') + 1)) : fits);
  }

  private sorted(): Uint32Array {
    return (this.order ??= sortByName(this.table.toBlock()));
  }

  private types(): { extensions: string[]; typeOf: Types } {
    if (this.typing) return this.typing;
    const extensions: string[] = [];
    const indices = new Map<string | number, number>();
    let typeOf: Types = new Uint8Array(this.table.size);
    let id = 0;
    for (const { names, ends } of this.table.lists) {
      for (let entry = 0, first = 0; entry < ends.length; first = ends[entry++]!) {
        const end = ends[entry]! - 1;
        let dot = end - 1;
        // A short extension's bytes serve as its key, which spares a string for nearly every name.
        let packed = 1;
        for (; dot >= first && names[dot] !== DOT && names[dot] !== SLASH; dot--) packed = (packed << 8) | names[dot]!;
        const start = dot < first || names[dot] === SLASH ? end : dot + 1;
        const key = start === end ? '' : end - start <= 3 ? packed : names.toString('utf8', start, end);
        let type = indices.get(key);
        if (type === undefined) indices.set(key, (type = extensions.push(names.toString('utf8', start, end)) - 1));
        if (type > 0xff && typeOf instanceof Uint8Array) typeOf = Uint32Array.from(typeOf);
        typeOf[id++] = type;
      }
    }
    return (this.typing = { extensions, typeOf });
  }
}

/** The group of `moveExactMatchesFirst` for the name from `start` to `end`, if any. */
function rankName(names: Uint8Array, start: number, end: number, needle: Uint8Array): 0 | 1 | 2 | undefined {
  if (endsWithSegment(names, start, end, needle)) return end - start === needle.length ? 0 : 1;
  let dot = end - 1;
  while (dot > start && names[dot] !== DOT && names[dot] !== SLASH) dot--;
  return names[dot] === DOT && endsWithSegment(names, start, dot, needle) ? 2 : undefined;
}

function endsWithSegment(names: Uint8Array, start: number, end: number, needle: Uint8Array): boolean {
  const offset = end - needle.length;
  if (offset < start || (offset > start && names[offset - 1] !== SLASH)) return false;
  for (let index = 0; index < needle.length; index++) if (names[offset + index] !== needle[index]) return false;
  return true;
}

/** As `keep`, without a call for each id: every search ends here. */
function keepWinners(ids: Uint32Array, shadowed: Uint8Array): Uint32Array {
  const kept = new Uint32Array(ids.length);
  let count = 0;
  for (let at = 0; at < ids.length; at++) if (shadowed[ids[at]!] === 0) kept[count++] = ids[at]!;
  return kept.subarray(0, count);
}

/** As `filter`, which on a typed array builds a large temporary list. */
export function keep(ids: Uint32Array, test: (id: number) => boolean): Uint32Array {
  const kept = new Uint32Array(ids.length);
  let count = 0;
  for (let at = 0; at < ids.length; at++) if (test(ids[at]!)) kept[count++] = ids[at]!;
  return kept.subarray(0, count);
}

/** Binary search for the first place that passes, given that all later ones do. */
function firstWhere(size: number, passes: (at: number) => boolean): number {
  let low = 0;
  for (let high = size; low < high;) {
    const middle = (low + high) >> 1;
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
