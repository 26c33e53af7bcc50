import { ByteReader } from '../../../../bytes/byte-reader.js';
import type { Origin } from '../../../../diagnostics/diagnostic.js';
import type { Quat, Vec3 } from '../../../../scene/scene.js';
import { type Header, readSizedString } from './header.js';
import { v } from './versions.js';

/** A block's index, or `NO_LINK`. See `follow`. */
export type Link = number;
export const NO_LINK = -1;

export type Vec2 = readonly [number, number];
export type Vec4 = readonly [number, number, number, number];
/** Row by row, for column vectors. */
export type Matrix3 = readonly [number, number, number, number, number, number, number, number, number];

/** `rotation · (scale · p) + translation`, in the file's axes and units. */
export interface Transform {
  readonly translation: Vec3;
  readonly rotation: Matrix3;
  readonly scale: number;
}

/** A family's readers, by block type. What each gives has a literal `kind`, and no field of `Placement`. */
export type Readers = Readonly<Record<string, (cursor: Cursor) => { readonly kind: string }>>;

/** Reads the values whose form depends on the file's version. */
export class Cursor extends ByteReader {
  readonly version: number;
  readonly userVersion: number;
  readonly bsVersion: number;

  constructor(
    bytes: Uint8Array,
    source: Origin,
    private readonly header: Header,
  ) {
    super(bytes, source);
    this.version = header.version;
    this.userVersion = header.userVersion;
    this.bsVersion = header.bsVersion;
  }

  /** Whether the file is of this version or later. */
  since(major: number, minor: number, patch: number, build: number): boolean {
    return this.version >= v(major, minor, patch, build);
  }

  /** Whether the file is of this version or earlier. */
  until(major: number, minor: number, patch: number, build: number): boolean {
    return this.version <= v(major, minor, patch, build);
  }

  get boolSize(): number {
    return this.until(4, 0, 0, 2) ? 4 : 1;
  }

  bool(field: string): boolean {
    return (this.boolSize === 4 ? this.u32(field) : this.u8(field)) !== 0;
  }

  /** Steps over what nothing uses. Unlike `skip`, it checks that the bytes are there. */
  pass(size: number, field: string): void {
    this.take(size, field);
  }

  /** A count of four bytes, for items of at least `itemSize` bytes, which must fit in what is left. */
  count(field: string, itemSize = 1): number {
    return this.fitting(this.u32(field), field, itemSize);
  }

  /** `count` items, or as many as a count of four bytes says. */
  list<Item>(field: string, readItem: (index: number) => Item, count = this.u32(field)): Item[] {
    this.fitting(count, field, 1);
    const items: Item[] = [];
    for (let index = 0; index < count; index++) items.push(readItem(index));
    return items;
  }

  /** Steps over a count of four bytes and that many items. */
  passList(itemSize: number, field: string): void {
    this.pass(this.u32(field) * itemSize, field);
  }

  link(field: string): Link {
    return this.i32(field);
  }

  /** `count` links, or as many as a count of four bytes says. */
  links(field: string, count = this.u32(field)): Link[] {
    return this.list(field, () => this.i32(field), count);
  }

  /** Inline in older files, and from the header's table in later ones. */
  string(field: string): string {
    if (!this.since(20, 1, 0, 1)) return this.sizedString(field);
    return this.header.strings[this.i32(field)] ?? '';
  }

  /** Inline in every version. */
  sizedString(field: string): string {
    return readSizedString(this, field, this.header.codePage);
  }

  vec2(field: string): Vec2 {
    return [this.f32(field), this.f32(field)];
  }

  vec3(field: string): Vec3 {
    return [this.f32(field), this.f32(field), this.f32(field)];
  }

  /** Also a colour with alpha, and Havok's quaternion. */
  vec4(field: string): Vec4 {
    return [this.f32(field), this.f32(field), this.f32(field), this.f32(field)];
  }

  /** Stored with w first, and given with w last. */
  quat(field: string): Quat {
    const [w, x, y, z] = this.vec4(field);
    return [x, y, z, w];
  }

  matrix3(field: string): Matrix3 {
    return [...this.vec3(field), ...this.vec3(field), ...this.vec3(field)];
  }

  /** With the rotation first, as skins store it. */
  transform(field: string): Transform {
    return { rotation: this.matrix3(field), translation: this.vec3(field), scale: this.f32(field) };
  }

  private fitting(count: number, field: string, itemSize: number): number {
    if (count * itemSize <= this.remaining) return count;
    throw this.createCountError(count, `items in the field "${field}"`, count * itemSize);
  }
}
