import type { Origin } from '../diagnostics/diagnostic.js';
import { keepShape } from '../keep-shape.js';
import { createTruncationError, FormatError } from './format-error.js';
import { viewOf } from './view.js';

/** Little-endian reads that check every size first, and name the field when a file is too short. */
export class ByteReader {
  offset = 0;
  private readonly view: DataView;

  /** `origin` is where `bytes` starts in its file, so that messages give true offsets. */
  constructor(
    readonly bytes: Uint8Array,
    readonly source: Origin,
    private readonly origin = 0,
  ) {
    this.view = viewOf(bytes);
  }

  get remaining(): number {
    return Math.max(0, this.bytes.length - this.offset);
  }

  seek(offset: number): this {
    this.offset = offset;
    return this;
  }

  skip(size: number): this {
    return this.seek(this.offset + size);
  }

  u8(field: string): number {
    return this.view.getUint8(this.claim(1, field));
  }

  i8(field: string): number {
    return this.view.getInt8(this.claim(1, field));
  }

  u16(field: string): number {
    return this.view.getUint16(this.claim(2, field), true);
  }

  i16(field: string): number {
    return this.view.getInt16(this.claim(2, field), true);
  }

  u32(field: string): number {
    return this.view.getUint32(this.claim(4, field), true);
  }

  i32(field: string): number {
    return this.view.getInt32(this.claim(4, field), true);
  }

  u64(field: string): bigint {
    return this.view.getBigUint64(this.claim(8, field), true);
  }

  f32(field: string): number {
    return this.view.getFloat32(this.claim(4, field), true);
  }

  f64(field: string): number {
    return this.view.getFloat64(this.claim(8, field), true);
  }

  /** Returns a view, not a copy, so a false length cannot cause an allocation. */
  take(size: number, field: string): Uint8Array {
    return this.bytes.subarray(this.claim(size, field), this.offset);
  }

  /** A reader over the next `size` bytes alone. */
  block(size: number, field: string): ByteReader {
    const origin = this.origin + this.offset;
    return new ByteReader(this.take(size, field), this.source, origin);
  }

  f32s(count: number, field: string): Float32Array {
    return new Float32Array(this.aligned(count * 4, field));
  }

  u32s(count: number, field: string): Uint32Array {
    return new Uint32Array(this.aligned(count * 4, field));
  }

  u16s(count: number, field: string): Uint16Array {
    return new Uint16Array(this.aligned(count * 2, field));
  }

  i16s(count: number, field: string): Int16Array {
    return new Int16Array(this.aligned(count * 2, field));
  }

  /** A fixed-size field of single-byte characters, which ends early at a NUL. */
  chars(size: number, field: string): string {
    const codes: number[] = [];
    for (let at = this.claim(size, field); at < this.offset && this.bytes[at] !== 0; at++) codes.push(this.bytes[at]!);
    return String.fromCharCode(...codes);
  }

  expectTag(tag: string): void {
    const start = this.offset;
    const found = String.fromCharCode(...this.take(tag.length, 'signature'));
    if (found !== tag) throw this.error(`expected "${tag}", found ${JSON.stringify(found)}`, start);
  }

  error(problem: string, offset = this.offset): FormatError {
    return new FormatError(this.source, problem, { location: { offset: this.origin + offset } });
  }

  /** For a stated `count` of `items` that need at least `expectedBytes`, which is more than remain. */
  createCountError(count: number, items: string, expectedBytes: number, offset = this.offset): FormatError {
    const problem = `the file is truncated or corrupt: it states ${count} ${items}, but ends ${this.remaining} bytes later. Download or build it again`;
    return new FormatError(this.source, problem, {
      code: 'truncated-file',
      location: { offset: this.origin + offset },
      data: { field: items, expectedBytes, actualBytes: this.remaining },
    });
  }

  /** Arrays in files are often unaligned, which typed views refuse. */
  private aligned(size: number, field: string): ArrayBuffer {
    return new Uint8Array(this.take(size, field)).buffer;
  }

  private claim(size: number, field: string): number {
    const start = this.offset;
    if (start >= 0 && size >= 0 && size <= this.remaining) {
      this.offset += size;
      return start;
    }
    if (start < 0 || !(size >= 0))
      throw this.error(`the file is corrupt: its ${field} has a negative offset or size`, Math.max(0, start));
    throw createTruncationError(this.source, field, {
      offset: this.origin + start,
      expectedBytes: size,
      actualBytes: this.remaining,
    });
  }
}

export function untilNul(bytes: Uint8Array): Uint8Array {
  const end = bytes.indexOf(0);
  return end < 0 ? bytes : bytes.subarray(0, end);
}

export function hasTag(bytes: Uint8Array, tag: string, offset = 0): boolean {
  return String.fromCharCode(...bytes.subarray(offset, offset + tag.length)) === tag;
}

// An offset past 31 bits changes the shape, so the specimen has one.
keepShape(new ByteReader(new Uint8Array(), '').seek(2 ** 32));
