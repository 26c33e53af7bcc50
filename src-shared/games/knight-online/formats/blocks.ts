import { ByteReader, untilNul } from '../../../bytes/byte-reader.js';
import { decodeText, type CodePage } from '../../../bytes/code-pages.js';
import type { Origin } from '../../../diagnostics/diagnostic.js';
import { finite } from '../../../numbers.js';
import type { Quat, Vec3 } from '../../../scene/scene.js';
import type { Decoder } from '../../resources.js';

// The blocks that several formats share. All numbers are as stored, in the game's left-handed space.

/** Korean, which the original client uses. */
export const DEFAULT_CODE_PAGE = 949;

/** Evenly spaced: `rate` keys to every 30 frames. */
export interface Keys {
  readonly rate: number;
  readonly width: 3 | 4;
  readonly values: Float32Array;
}

export interface Transform {
  readonly name: string;
  readonly position: Vec3;
  readonly rotation: Quat;
  readonly scale: Vec3;
  readonly positionKeys?: Keys;
  readonly rotationKeys?: Keys;
  readonly scaleKeys?: Keys;
}

export interface Placed extends Transform {
  readonly collisionMesh: string;
  readonly climbMesh: string;
}

export interface Surface {
  readonly diffuse: Vec3;
  readonly opacity: number;
  readonly ambient: Vec3;
  readonly emissive: Vec3;
  readonly flags: number;
  /** Direct3D 9's numbers. */
  readonly sourceBlend: number;
  readonly destinationBlend: number;
}

// prettier-ignore
export const SurfaceFlag = {
  blends: 0x1, twoSided: 0x4, facesCamera: 0x8, pointSampled: 0x10, sways: 0x20, unlit: 0x40, diffuseAlpha: 0x80,
  noDepthWrite: 0x100, clamps: 0x200, noDepthTest: 0x400,
} as const;

export class N3Reader extends ByteReader {
  constructor(
    bytes: Uint8Array,
    source: Origin,
    private readonly codePage: CodePage = DEFAULT_CODE_PAGE,
  ) {
    super(bytes, source);
  }

  text(field: string): string {
    const length = this.i32(`length of ${field}`);
    return length > 0 ? decodeText(untilNul(this.take(length, field)), this.codePage) : '';
  }

  /** Of things that take at least `size` bytes each, so that a false count fails before anything is allocated. */
  count(things: string, size: number): number {
    const start = this.offset;
    const count = this.i32(`number of ${things}`);
    if (count >= 0 && count * size <= this.remaining) return count;
    if (count < 0)
      throw this.error(`the file is corrupt: it states ${count} ${things}. Download or build it again`, start);
    throw this.createCountError(count, things, count * size, start);
  }

  list<Item>(things: string, size: number, read: () => Item): Item[] {
    return Array.from({ length: this.count(things, size) }, read);
  }

  /** What is not a number becomes 0: one such value would spoil every bound and export. */
  number(field: string): number {
    return finite(this.f32(field));
  }

  numbers(count: number, field: string): Float32Array {
    return this.f32s(count, field).map(finite);
  }

  vec3(field: string): Vec3 {
    return [this.number(field), this.number(field), this.number(field)];
  }

  /** Fails on one that is not below `limit`. */
  indices(count: number, limit: number, things: string): Uint16Array {
    const start = this.offset;
    const indices = this.u16s(count, `indices of ${things}`);
    const bad = indices.findIndex((index) => index >= limit);
    if (bad >= 0) throw this.error(`the index ${indices[bad]} is beyond the ${limit} ${things}`, start + bad * 2);
    return indices;
  }

  keys(channel: string, width: 3 | 4): Keys | undefined {
    const count = this.count(`${channel} keys`, width * 4);
    if (count === 0) return undefined;
    const kind = this.i32(`kind of ${channel} keys`);
    if (kind !== width - 3) throw this.error(`${channel} keys cannot be of kind ${kind}`, this.offset - 4);
    const rate = this.number(`rate of ${channel} keys`);
    return { rate, width, values: this.numbers(count * width, `${channel} keys`) };
  }

  transform(): Transform {
    return {
      name: this.text('name'),
      position: this.vec3('position'),
      rotation: [...this.vec3('rotation'), this.number('rotation')],
      scale: this.vec3('scale'),
      positionKeys: this.keys('position', 3),
      rotationKeys: this.keys('rotation', 4),
      scaleKeys: this.keys('scale', 3),
    };
  }

  placed(): Placed {
    return { ...this.transform(), collisionMesh: this.text('collision mesh'), climbMesh: this.text('climb mesh') };
  }

  surface(): Surface {
    const colours = this.numbers(16, 'material colours');
    const colourAt = (at: number): Vec3 => [colours[at]!, colours[at + 1]!, colours[at + 2]!];
    this.take(16, 'material power and colour operation');
    return {
      diffuse: colourAt(0),
      opacity: colours[3]!,
      ambient: colourAt(4),
      emissive: colourAt(12),
      flags: this.u32('material flags'),
      sourceBlend: this.u32('source blend'),
      destinationBlend: this.u32('destination blend'),
    };
  }
}

/** Makes a reader of a block into one of a whole file. */
export function fileOf<Result>(read: (reader: N3Reader) => Result): Decoder<Result> {
  return (bytes, source, codePage) => read(new N3Reader(bytes, source, codePage));
}
