const QUICK_BITS = 10;
const LONGEST_CODE = 16;

/** Codes are handed out in order of length, as in annex C of ITU-T T.81. */
export class HuffmanTable {
  /** By the next QUICK_BITS bits: the code's length times 256 plus its symbol, or 0 for a longer code. */
  readonly quick = new Uint16Array(1 << QUICK_BITS);
  /** By length: the first code past those in use, and what to add to a code to find its symbol. */
  private readonly limits = new Int32Array(LONGEST_CODE + 1);
  private readonly shifts = new Int32Array(LONGEST_CODE + 1);

  constructor(
    counts: Uint8Array,
    private readonly symbols: Uint8Array,
  ) {
    for (let length = 1, code = 0, index = 0; length <= LONGEST_CODE; length++, code <<= 1) {
      this.shifts[length] = index - code;
      const spare = QUICK_BITS - length;
      for (let left = counts[length - 1]!; left > 0; left--, code++, index++) {
        if (spare >= 0) this.quick.fill((length << 8) | symbols[index]!, code << spare, (code + 1) << spare);
      }
      this.limits[length] = code;
    }
  }

  /** The entry for the code at the top of `window`. */
  lookUp(window: number): number {
    return this.quick[window >>> (32 - QUICK_BITS)]! || this.lookUpLong(window);
  }

  private lookUpLong(window: number): number {
    for (let length = QUICK_BITS + 1; length <= LONGEST_CODE; length++) {
      const code = window >>> (32 - length);
      if (code < this.limits[length]!) return (length << 8) | this.symbols[code + this.shifts[length]!]!;
    }
    throw new Error('a code that no Huffman table holds');
  }
}

/** More than one block can use, so that the end is checked only between blocks. */
const SLACK = 512;

/** The coded data of one scan, with its stuffed bytes and restart markers taken out. */
export class ScanBits {
  /** Where the next marker is. */
  readonly end: number;
  readonly view: DataView;
  /** In bits. */
  position = 0;
  private readonly size: number;
  private readonly restarts: number[] = [];
  private restartsPassed = 0;

  constructor(bytes: Uint8Array, start: number) {
    const plain = new Uint8Array(bytes.length - start + SLACK);
    let size = 0;
    let at = start;
    for (; at < bytes.length; at++) {
      const byte = bytes[at]!;
      if (byte !== 0xff) plain[size++] = byte;
      else if (bytes[at + 1] === 0) plain[size++] = bytes[at++]!;
      else if ((bytes[at + 1]! & 0xf8) === 0xd0) {
        this.restarts.push(size);
        at++;
      } else if (bytes[at + 1] !== 0xff) break;
    }
    this.view = new DataView(plain.buffer);
    this.size = size;
    this.end = at;
  }

  checkEnd(): void {
    if (this.position > this.size * 8) throw new Error('it ends before its last block');
  }

  restart(): void {
    const next = this.restarts[this.restartsPassed++];
    if (next === undefined) throw new Error('a restart marker is missing');
    this.position = next * 8;
  }

  symbol(table: HuffmanTable): number {
    const entry = table.lookUp(windowAt(this.view, this.position));
    this.position += entry >> 8;
    return entry & 255;
  }

  take(count: number): number {
    if (count === 0) return 0;
    const value = windowAt(this.view, this.position) >>> (32 - count);
    this.position += count;
    return value;
  }

  signed(count: number): number {
    if (count === 0) return 0;
    const value = signedAt(windowAt(this.view, this.position), count);
    this.position += count;
    return value;
  }
}

/** At least 25 bits, at the top of a word. */
export function windowAt(view: DataView, position: number): number {
  return view.getInt32(position >>> 3) << (position & 7);
}

/** A leading 0 marks a negative number. */
export function signedAt(window: number, count: number): number {
  return (window >>> (32 - count)) + (~(window >> 31) & (1 - (1 << count)));
}
