import { viewOf } from '../../../../../bytes/view.js';
import type { Cursor } from '../cursor.js';
import { BS } from '../versions.js';
import type { VertexData } from './base.js';

/** Vertices that were stored interleaved, from Skyrim SE on. */
export interface PackedVertices extends VertexData {
  /** Four of each for a vertex. The bones count in the skin's own list. */
  readonly weights?: Float32Array;
  readonly bones?: Uint8Array;
}

export interface VertexLayout {
  readonly stride: number;
  readonly flags: number;
}

// prettier-ignore
const Has = {
  position: 0x1, uv: 0x2, secondUv: 0x4, normal: 0x8, tangent: 0x10, colour: 0x20, skin: 0x40, fullPrecision: 0x400,
} as const;

export function readVertexLayout(cursor: Cursor): VertexLayout {
  return { stride: (cursor.u32('vertex layout') & 0xf) * 4, flags: cursor.u32('vertex layout') >>> 12 };
}

export function readPackedVertices(cursor: Cursor, { stride, flags }: VertexLayout, count: number): PackedVertices {
  const bytes = cursor.take(count * stride, `${count} vertices`);
  const view = viewOf(bytes);
  const half = (at: number): number => view.getFloat16(at, true);
  let next = 0;
  /** Claims the next `size` bytes of every vertex, if the layout has that part. */
  const startOf = (flag: number, size: number): number | undefined => {
    if (!(flags & flag)) return undefined;
    next += size;
    if (next > stride) throw cursor.error(`vertices of ${stride} bytes cannot hold the parts 0x${flags.toString(16)}`);
    return next - size;
  };
  const unpack = (
    start: number | undefined,
    width: number,
    step: number,
    read: (at: number) => number,
  ): Float32Array | undefined => {
    if (start === undefined) return undefined;
    const values = new Float32Array(count * width);
    for (let vertex = 0, to = 0; vertex < count; vertex++) {
      for (let part = 0; part < width; part++) values[to++] = read(vertex * stride + start + part * step);
    }
    return values;
  };

  // Skyrim SE stores whole floats whatever the flag says.
  const isPrecise = cursor.bsVersion < BS.fallout4 || (flags & Has.fullPrecision) !== 0;
  const positions = isPrecise
    ? unpack(startOf(Has.position, 16), 3, 4, (at) => view.getFloat32(at, true))
    : unpack(startOf(Has.position, 8), 3, 2, half);
  const uvSets = [Has.uv, Has.secondUv].flatMap((flag) => unpack(startOf(flag, 4), 2, 2, half) ?? []);
  const normals = unpack(startOf(Has.normal, 4), 3, 1, (at) => bytes[at]! / 127.5 - 1);
  if (normals) startOf(Has.tangent, 4);
  const colours = unpack(startOf(Has.colour, 4), 4, 1, (at) => bytes[at]! / 255);
  const weights = unpack(startOf(Has.skin, 8), 4, 2, half);
  const bones = unpack(startOf(Has.skin, 4), 4, 1, (at) => bytes[at]!);
  return { vertexCount: count, positions, normals, colours, uvSets, weights, bones: bones && Uint8Array.from(bones) };
}
