import type { Origin } from '../diagnostics/diagnostic.js';
import { ByteReader } from './byte-reader.js';
import { checkUnpackedSize } from './compression.js';
import { FormatError, createCorruptionError } from './format-error.js';
import { viewOf } from './view.js';

const MAGIC = 0x184d2204;
const SKIPPABLE_MAGIC = 0x184d2a5;
const HAS_DICTIONARY = 0x01;
const HAS_CONTENT_CHECKSUM = 0x04;
const HAS_CONTENT_SIZE = 0x08;
const HAS_BLOCK_CHECKSUMS = 0x10;
const IS_STORED = 0x8000_0000;
const SHORTEST_MATCH = 4;
/** One byte of a length stands for at most this many. */
const BEST_RATIO = 255;
/** Below this, a loop beats a call. */
const SHORT_RUN = 32;

/** Unpacks LZ4 frames that hold exactly `size` bytes. */
export function inflateLz4(packed: Uint8Array, size: number, source: Origin): Uint8Array {
  checkUnpackedSize(size, source);
  if (size > packed.length * BEST_RATIO) throw damage(source, `${packed.length} bytes cannot hold ${size}`);
  const reader = new ByteReader(packed, source);
  const output = new Uint8Array(size);
  let filled = 0;
  while (filled < size && reader.remaining > 0) {
    const magic = reader.u32('LZ4 signature');
    if (magic >>> 4 === SKIPPABLE_MAGIC) reader.take(reader.u32('size of an LZ4 frame'), 'LZ4 frame');
    else if (magic === MAGIC) filled = readFrame(reader, output, filled);
    else throw damage(source, 'it is not a frame');
  }
  if (filled < size) throw damage(source, `${filled} of ${size} bytes unpacked`);
  return output;
}

function damage(source: Origin, problem: string): FormatError {
  return createCorruptionError(source, `damaged LZ4 data: ${problem}`);
}

function readFrame(reader: ByteReader, output: Uint8Array, start: number): number {
  const { source } = reader;
  const flags = reader.u8('LZ4 flags');
  if (flags >> 6 !== 1) throw damage(source, `its version is ${flags >> 6}`);
  if (flags & HAS_DICTIONARY) throw damage(source, 'it needs a dictionary');
  reader.take(flags & HAS_CONTENT_SIZE ? 10 : 2, 'LZ4 header');
  const verify = (bytes: Uint8Array): void => {
    if (reader.u32('LZ4 checksum') !== xxHash32(bytes)) throw damage(source, 'its checksum is wrong');
  };
  let filled = start;
  for (let word; (word = reader.u32('size of an LZ4 block')) !== 0;) {
    const block = reader.take(word & ~IS_STORED, 'LZ4 block');
    if (flags & HAS_BLOCK_CHECKSUMS) verify(block);
    if (!(word & IS_STORED)) filled = readBlock(block, output, filled, source);
    else if (filled + block.length > output.length) throw tooLong(output, source);
    else {
      output.set(block, filled);
      filled += block.length;
    }
  }
  if (flags & HAS_CONTENT_CHECKSUM) verify(output.subarray(start, filled));
  return filled;
}

function tooLong(output: Uint8Array, source: Origin): FormatError {
  return damage(source, `it holds more than the stated ${output.length} bytes`);
}

/** A match may reach back into earlier blocks, so all share one output. */
function readBlock(block: Uint8Array, output: Uint8Array, start: number, source: Origin): number {
  let to = start;
  for (let at = 0; at < block.length;) {
    const token = block[at++]!;
    let literals = token >> 4;
    if (literals === 15) for (let more = 255; more === 255;) literals += more = block[at++] ?? 0;
    if (at + literals > block.length) throw damage(source, 'a block is cut short');
    if (to + literals > output.length) throw tooLong(output, source);
    if (literals < SHORT_RUN) for (let index = 0; index < literals; index++) output[to + index] = block[at + index]!;
    else output.set(block.subarray(at, at + literals), to);
    at += literals;
    to += literals;
    if (at === block.length) break;

    const distance = block[at]! | (block[at + 1]! << 8);
    at += 2;
    let length = token & 15;
    if (length === 15) for (let more = 255; more === 255;) length += more = block[at++] ?? 0;
    length += SHORTEST_MATCH;
    if (at > block.length) throw damage(source, 'a block is cut short');
    if (distance === 0 || distance > to) throw damage(source, 'a match starts outside the data');
    if (to + length > output.length) throw tooLong(output, source);
    if (length >= SHORT_RUN && distance >= length) output.copyWithin(to, to - distance, to - distance + length);
    else for (let index = to; index < to + length; index++) output[index] = output[index - distance]!;
    to += length;
  }
  return to;
}

const PRIME_1 = 0x9e3779b1;
const PRIME_2 = 0x85ebca77;
const PRIME_3 = 0xc2b2ae3d;
const PRIME_4 = 0x27d4eb2f;
const PRIME_5 = 0x165667b1;

const rotate = (value: number, bits: number): number => (value << bits) | (value >>> (32 - bits));

function xxHash32(bytes: Uint8Array): number {
  const view = viewOf(bytes);
  const stripesEnd = bytes.length & ~15;
  const lanes = Int32Array.of(PRIME_1 + PRIME_2, PRIME_2, 0, -PRIME_1);
  let at = 0;
  for (; at < stripesEnd; at += 4) {
    const lane = (at >> 2) & 3;
    lanes[lane] = Math.imul(rotate(lanes[lane]! + Math.imul(view.getInt32(at, true), PRIME_2), 13), PRIME_1);
  }
  const joined = rotate(lanes[0]!, 1) + rotate(lanes[1]!, 7) + rotate(lanes[2]!, 12) + rotate(lanes[3]!, 18);
  let hash = (stripesEnd > 0 ? joined : PRIME_5) + bytes.length;
  for (; at + 4 <= bytes.length; at += 4) {
    hash = Math.imul(rotate(hash + Math.imul(view.getInt32(at, true), PRIME_3), 17), PRIME_4);
  }
  for (; at < bytes.length; at++) hash = Math.imul(rotate(hash + Math.imul(bytes[at]!, PRIME_5), 11), PRIME_1);
  hash = Math.imul(hash ^ (hash >>> 15), PRIME_2);
  hash = Math.imul(hash ^ (hash >>> 13), PRIME_3);
  return (hash ^ (hash >>> 16)) >>> 0;
}
