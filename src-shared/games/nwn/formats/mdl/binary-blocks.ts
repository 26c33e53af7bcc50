import { ByteReader } from '../../../../bytes/byte-reader.js';
import { FormatError } from '../../../../bytes/format-error.js';
import type { Origin } from '../../../../diagnostics/diagnostic.js';
import { keepShape } from '../../../../keep-shape.js';
import { LIMITS } from '../../../../limits.js';
import type { Vec3 } from '../../../../scene/scene.js';
import { Repairs } from './repairs.js';

const NO_RAW = 0xffffffff;

export interface Span {
  readonly offset: number;
  readonly count: number;
}

/** The two blocks of a compiled model, and the three kinds of pointer into them. Offsets are into the model block. */
export class Blocks {
  readonly model: ByteReader;
  readonly repairs: Repairs;
  private readonly raw: ByteReader;
  private budget: number;

  constructor(
    bytes: Uint8Array,
    source: Origin,
    readonly keepsDetails = false,
  ) {
    const file = new ByteReader(bytes, source);
    const modelSize = file.skip(4).u32('size of the model block');
    const rawSize = file.u32('size of the raw block');
    this.model = file.block(modelSize, 'model block');
    this.raw = file.block(rawSize, 'raw block');
    this.repairs = new Repairs(source);
    this.budget = bytes.length * LIMITS.reuse;
  }

  u32(at: number, field: string): number {
    return this.model.seek(at).u32(field);
  }

  /** Zero where the file has no finite number. */
  f32(at: number, field: string): number {
    const value = this.model.seek(at).f32(field);
    return Number.isFinite(value) ? value : 0;
  }

  vec3(at: number, field: string): Vec3 {
    return [this.f32(at, field), this.f32(at + 4, field), this.f32(at + 8, field)];
  }

  text(at: number, size: number, field: string): string {
    return this.model.seek(at).chars(size, field).trim();
  }

  span(at: number, field: string): Span {
    const count = this.u32(at + 4, field);
    // An empty array's offset is garbage.
    return { offset: count === 0 ? 0 : this.u32(at, field), count };
  }

  /** `size` bytes of the model block. */
  region(offset: number, size: number, field: string): ByteReader {
    return this.spend(this.model.seek(offset).block(size, field));
  }

  /** The items of the array described at `at`. */
  items(at: number, itemSize: number, field: string): ByteReader {
    const { offset, count } = this.span(at, field);
    return this.region(offset, count * itemSize, `${count} ${field}`);
  }

  pointers(at: number, field: string): Uint32Array {
    const items = this.items(at, 4, field);
    return items.u32s(items.remaining / 4, field);
  }

  floats(at: number, field: string, perItem = 1): Float32Array {
    const items = this.items(at, 4 * perItem, field);
    return items.f32s(items.remaining / 4, field);
  }

  /** `size` bytes of the raw block, where the pointer at `at` leads. Zero is a real offset there. */
  stream(at: number, size: number, field: string): ByteReader | undefined {
    const offset = this.u32(at, field);
    return offset === NO_RAW ? undefined : this.spend(this.raw.seek(offset).block(size, field));
  }

  floatStream(at: number, count: number, field: string): Float32Array | undefined {
    return this.stream(at, count * 4, field)?.f32s(count, field);
  }

  /** For what a model can be drawn without. A fault there costs that alone, unless the file is built to exhaust us. */
  optional<Result>(what: string, node: string, read: () => Result): Result | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof FormatError) || this.budget < 0) throw error;
      this.repairs.note('invalid-offset', `${what} that lie outside the file were dropped`, node);
      return undefined;
    }
  }

  private spend(block: ByteReader): ByteReader {
    this.budget -= block.remaining;
    if (this.budget < 0)
      throw block.error(`its arrays are reused more than ${LIMITS.reuse} times over. Compile the model again`);
    return block;
  }
}

keepShape(new Blocks(new Uint8Array(12), ''));
