import { ByteReader, hasTag } from '../../../../bytes/byte-reader.js';
import { FormatError } from '../../../../bytes/format-error.js';
import type { RangedFile } from '../../../../bytes/ranged-file.js';
import { decrypt, FIRST_CHECK, hashName, KEY_HASH, SECOND_CHECK, SLOT_HASH, wordsOf, type RawName } from './cipher.js';

export const MPQ_TAG = 'MPQ\x1a';

const HEADER_SIZE = 32;
const HEADER_STEP = 512;
const SEARCH_STEP = 128 * HEADER_STEP;
const ROW_SIZE = 16;
/** Twice what the largest tables of any game hold. */
const MAX_ROWS = 1 << 20;
const NEVER_USED = 0xffffffff;
/** Protectors put junk above these bits of counts and block numbers. */
const NUMBER_BITS = 0x0fffffff;
const EXISTS = 0x80000000;
const ADJUSTED_KEY = 0x20000;

/** All that is needed to read one member. */
export interface Member {
  /** From the start of the file. */
  readonly position: number;
  readonly storedSize: number;
  readonly size: number;
  readonly flags: number;
  readonly sectorShift: number;
  /** Undefined for a member whose name is not known. */
  readonly key?: number;
}

interface Header {
  readonly start: number;
  /** The offset at which the archive states that it ends. Protectors put junk there. */
  readonly end: number;
  readonly sectorShift: number;
  readonly slotsAt: number;
  readonly blocksAt: number;
  readonly slotCount: number;
  readonly blockCount: number;
}

/** An archive's two tables. They hold hashes of names, and never the names. */
export class Archive {
  /** The blocks that some name leads to, in order. */
  readonly blocksInUse: readonly number[];
  /** Whether the file ends before the archive does, so that a member beyond its end is lost, and no false entry. */
  readonly isTruncated: boolean;
  private readonly header: Header;
  private readonly slots: Uint32Array;
  private readonly blocks: Uint32Array;
  /** Spares most misses a walk, which in a full table is a whole lap. */
  private readonly firstChecks = new Set<number>();

  constructor(readonly file: RangedFile) {
    const header = (this.header = findHeader(file));
    this.slots = readTable(file, header.slotsAt, header.slotCount, '(hash table)');
    const blocks = readTable(file, header.blocksAt, header.blockCount, '(block table)');
    this.isTruncated = header.end > file.size && header.end === findContentEnd(header, blocks);
    this.blocks = this.isTruncated ? addLostRows(header, blocks) : blocks;
    const inUse = new Set<number>();
    for (let slot = 0; slot * 4 < this.slots.length; slot++) {
      const block = this.blockInSlot(slot);
      if (block === undefined) continue;
      inUse.add(block);
      this.firstChecks.add(this.slots[slot * 4]! | 0);
    }
    this.blocksInUse = [...inUse].toSorted((a, b) => a - b);
  }

  /** The neutral language is preferred. Of several such entries the last counts, as protectors put false ones first. */
  blockOf(name: RawName): number | undefined {
    const first = hashName(name, FIRST_CHECK);
    if (!this.firstChecks.has(first | 0)) return undefined;
    const second = hashName(name, SECOND_CHECK);
    const { slots } = this;
    const count = slots.length / 4;
    const home = hashName(name, SLOT_HASH) % this.header.slotCount;
    let found: number | undefined;
    for (let step = 0, slot = home < count ? home : 0; step < count; step++, slot = (slot + 1) % count) {
      if (slots[slot * 4 + 3] === NEVER_USED) break;
      if (slots[slot * 4] !== first || slots[slot * 4 + 1] !== second) continue;
      const isNeutral = (slots[slot * 4 + 2]! & 0xffffff) === 0;
      if (isNeutral || found === undefined) found = this.blockInSlot(slot) ?? found;
    }
    return found;
  }

  member(block: number, name?: RawName): Member {
    const [offset = 0, storedSize = 0, size = 0, flags = 0] = this.blocks.subarray(block * 4, block * 4 + 4);
    const { start, sectorShift } = this.header;
    const member = { position: (start + offset) >>> 0, storedSize, size, flags, sectorShift };
    if (name === undefined) return member;
    const key = hashName(name.replace(/^.*[/\\]/s, ''), KEY_HASH);
    return { ...member, key: flags & ADJUSTED_KEY ? ((key + offset) ^ size) >>> 0 : key };
  }

  private blockInSlot(slot: number): number | undefined {
    const block = this.slots[slot * 4 + 3]! & NUMBER_BITS;
    return block * 4 < this.blocks.length && this.blocks[block * 4 + 3]! & EXISTS ? block : undefined;
  }
}

/** The offset just past the last table or member. */
function findContentEnd({ start, slotsAt, slotCount, blocksAt, blockCount }: Header, blocks: Uint32Array): number {
  let end = Math.max(slotsAt + slotCount * ROW_SIZE, blocksAt + blockCount * ROW_SIZE);
  for (let at = 0; at < blocks.length; at += 4) {
    if (blocks[at + 3]! & EXISTS) end = Math.max(end, start + blocks[at]! + blocks[at + 1]!);
  }
  return end;
}

/** Each row that the block table has lost becomes a member in the archive's last byte, which the file lacks. */
function addLostRows({ start, end, blockCount }: Header, blocks: Uint32Array): Uint32Array {
  const rows = new Uint32Array(Math.min(blockCount, MAX_ROWS) * 4);
  rows.set(blocks);
  for (let at = blocks.length; at < rows.length; at += 4) rows.set([end - start - 1, 1, 1, EXISTS], at);
  return rows;
}

/** The first header whose tables lie in the file. Its sizes and version are ignored, as they are by the game. */
function findHeader(file: RangedFile): Header {
  let firstSeen: number | undefined;
  for (let from = 0; from < file.size; from += SEARCH_STEP) {
    const bytes = file.read(from, SEARCH_STEP);
    for (let at = 0; at + HEADER_SIZE <= bytes.length; at += HEADER_STEP) {
      if (!hasTag(bytes, MPQ_TAG, at)) continue;
      const header = readHeader(new ByteReader(bytes, file.name).seek(at), from + at);
      if (header.slotCount > 0 && header.slotsAt < file.size && header.blocksAt <= file.size) return header;
      firstSeen ??= header.start;
    }
  }
  if (firstSeen === undefined)
    throw new FormatError(
      file.name,
      'it holds no MPQ archive. If it is a map, it is truncated or corrupt: download or build it again',
    );
  const problem = `the file is truncated or corrupt: the archive's tables lie beyond its ${file.size} bytes, so no entry can be found. Download or build it again`;
  throw new FormatError(file.name, problem, {
    code: 'truncated-file',
    location: { offset: firstSeen },
    data: { actualBytes: file.size },
  });
}

function readHeader(reader: ByteReader, start: number): Header {
  const size = reader.skip(8).u32('archive size');
  const sectorShift = reader.skip(2).u8('sector size');
  const [slotsAt = 0, blocksAt = 0, slotCount = 0, blockCount = 0] = reader.skip(1).u32s(4, 'tables');
  return {
    start,
    end: start + size,
    sectorShift,
    slotsAt: (start + slotsAt) >>> 0,
    blocksAt: (start + blocksAt) >>> 0,
    slotCount: slotCount & NUMBER_BITS,
    blockCount: blockCount & NUMBER_BITS,
  };
}

/** A count that runs past the end of the file is cut down to it. */
function readTable(file: RangedFile, position: number, count: number, keyName: string): Uint32Array {
  const rows = Math.min(count, MAX_ROWS, Math.floor((file.size - position) / ROW_SIZE));
  return wordsOf(decrypt(file.read(position, rows * ROW_SIZE), hashName(keyName, KEY_HASH)));
}
