import { FILE_HEADER_SIZE, type Pages } from './pages.js';
import { SqliteRecord, Varints } from './record.js';

const PAGE_TYPES = { table: { inner: 5, leaf: 13 }, index: { inner: 2, leaf: 10 } } as const;
/** SQLite's own limit. */
const MAX_DEPTH = 20;

/** A page of a b-tree. An inner one has a child before each cell, and one after the last. */
class TreePage {
  readonly isLeaf: boolean;
  readonly cellCount: number;
  private readonly bytes: Uint8Array;
  private readonly start: number;

  constructor(
    private readonly pages: Pages,
    page: number,
    private readonly tree: keyof typeof PAGE_TYPES,
  ) {
    this.bytes = pages.load(page);
    this.start = page === 1 ? FILE_HEADER_SIZE : 0;
    const type = this.bytes[this.start];
    this.isLeaf = type === PAGE_TYPES[tree].leaf;
    if (!this.isLeaf && type !== PAGE_TYPES[tree].inner) throw pages.error(`page ${page} is no part of a ${tree}`);
    this.cellCount = this.u16(this.start + 3);
  }

  child(cell: number): number {
    return this.u32(cell === this.cellCount ? this.start + 8 : this.offsetOf(cell));
  }

  rowId(cell: number): number {
    const numbers = this.numbersOf(cell);
    if (this.isLeaf) numbers.next();
    return numbers.next();
  }

  record(cell: number): SqliteRecord {
    const numbers = this.numbersOf(cell);
    const size = numbers.next();
    if (this.tree === 'table') numbers.next();
    const usable = this.pages.usableSize;
    const most = this.tree === 'table' ? usable - 35 : Math.floor(((usable - 12) * 64) / 255) - 23;
    const least = Math.floor(((usable - 12) * 32) / 255) - 23;
    const remainder = least + ((size - least) % (usable - 4));
    const end = numbers.at + (size <= most ? size : remainder <= most ? remainder : least);
    if (end > usable) throw this.pages.error('a cell runs off its page');
    return new SqliteRecord(this.pages, this.bytes.subarray(numbers.at, end), size <= most ? 0 : this.u32(end), size);
  }

  /** The first cell that passes, given that all later ones do. */
  firstCell(passes: (cell: number) => boolean): number {
    let low = 0;
    for (let high = this.cellCount; low < high;) {
      const middle = (low + high) >> 1;
      if (passes(middle)) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  private numbersOf(cell: number): Varints {
    return new Varints(this.bytes, this.offsetOf(cell) + (this.isLeaf ? 0 : 4));
  }

  private offsetOf(cell: number): number {
    return this.u16(this.start + (this.isLeaf ? 8 : 12) + cell * 2);
  }

  private u16(at: number): number {
    if (at + 2 > this.bytes.length) throw this.pages.error('a cell lies outside its page');
    return this.bytes[at]! * 0x100 + this.bytes[at + 1]!;
  }

  private u32(at: number): number {
    return this.u16(at) * 0x10000 + this.u16(at + 2);
  }
}

function visit(pages: Pages, page: number, depth: number, seen: Set<number>): void {
  if (depth > MAX_DEPTH || seen.has(page)) throw pages.error(`page ${page} is reached twice, or too deep in a tree`);
  seen.add(page);
}

/** Every row of a table, after its id. */
export function* rowsOf(
  pages: Pages,
  page: number,
  depth = 0,
  seen = new Set<number>(),
): Generator<[number, SqliteRecord]> {
  visit(pages, page, depth, seen);
  const node = new TreePage(pages, page, 'table');
  for (let cell = 0; cell <= node.cellCount; cell++) {
    if (!node.isLeaf) yield* rowsOf(pages, node.child(cell), depth + 1, seen);
    else if (cell < node.cellCount) yield [node.rowId(cell), node.record(cell)];
  }
}

export function rowById(pages: Pages, root: number, id: number): SqliteRecord {
  for (let page = root, depth = 0; depth <= MAX_DEPTH; depth++) {
    const node = new TreePage(pages, page, 'table');
    const cell = node.firstCell((each) => node.rowId(each) >= id);
    if (!node.isLeaf) page = node.child(cell);
    else if (cell < node.cellCount && node.rowId(cell) === id) return node.record(cell);
    else break;
  }
  throw pages.error(`an index lists row ${id}, which is not there`);
}

/** The ids of the rows that an index lists under a text in its first column. */
export function idsInIndex(pages: Pages, root: number, text: Uint8Array): number[] {
  const ids: number[] = [];
  const seen = new Set<number>();
  const search = (page: number, depth: number): void => {
    visit(pages, page, depth, seen);
    const node = new TreePage(pages, page, 'index');
    for (let cell = node.firstCell((each) => node.record(each).compare(0, text) >= 0); ; cell++) {
      if (!node.isLeaf) search(node.child(cell), depth + 1);
      const record = cell < node.cellCount ? node.record(cell) : undefined;
      if (record?.compare(0, text) !== 0) return;
      ids.push(record.number(record.columnCount - 1));
    }
  };
  search(root, 0);
  return ids;
}
