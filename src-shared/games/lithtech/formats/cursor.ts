import { ByteReader } from '../../../bytes/byte-reader.js';
import { decodeText, type CodePage } from '../../../bytes/code-pages.js';
import type { Origin } from '../../../diagnostics/diagnostic.js';
import type { Quat, Vec3 } from '../../../scene/scene.js';

const scratch = new DataView(new ArrayBuffer(4));

/** The engine's values, in either byte order. Console files are big-endian, each field by its own width. */
export class Cursor extends ByteReader {
  isBigEndian = false;

  constructor(
    bytes: Uint8Array,
    source: Origin,
    readonly codePage: CodePage = 1252,
  ) {
    super(bytes, source);
  }

  /** A console file has its signature backwards. False for neither form. */
  acceptTag(tag: string): boolean {
    const found = this.chars(tag.length, 'signature');
    this.isBigEndian = found === tag.split('').toReversed().join('');
    return this.isBigEndian || found === tag;
  }

  override u16(field: string): number {
    scratch.setUint16(0, super.u16(field), true);
    return scratch.getUint16(0, !this.isBigEndian);
  }

  override u32(field: string): number {
    scratch.setUint32(0, super.u32(field), true);
    return scratch.getUint32(0, !this.isBigEndian);
  }

  override i32(field: string): number {
    return this.u32(field) | 0;
  }

  override f32(field: string): number {
    scratch.setUint32(0, this.u32(field));
    return scratch.getFloat32(0);
  }

  vec3(field: string): Vec3 {
    return [this.f32(field), this.f32(field), this.f32(field)];
  }

  quat(field: string): Quat {
    return [...this.vec3(field), this.f32(field)];
  }

  /** Text with its length in front. */
  text(field: string): string {
    return decodeText(this.take(this.u16(field), field), this.codePage);
  }

  /** Reads records of at least `leastSize` bytes each, so that a false count fails before it allocates. */
  repeat<Item>(count: number, leastSize: number, field: string, read: (index: number) => Item): Item[] {
    if (count * leastSize > this.remaining) throw this.createCountError(count, field, count * leastSize);
    return Array.from({ length: count }, (_, index) => read(index));
  }

  /** The same, with the count in front. */
  list<Item>(leastSize: number, field: string, read: (index: number) => Item): Item[] {
    return this.repeat(this.u32(`count of ${field}`), leastSize, field, read);
  }
}
