/** A point, or a colour as red, green and blue, whatever order the file has. */
export type Vec3 = readonly [number, number, number];

/** In the order of their numbers in a binary file. */
export const INTERPOLATIONS = ['step', 'linear', 'hermite', 'bezier'] as const;
export type Interpolation = (typeof INTERPOLATIONS)[number];

/** Keys as stored: there can be none, and their times can be unsorted, repeated or negative. */
export interface Track {
  readonly interpolation: Interpolation;
  /** -1 for a track that follows the playing sequence. */
  readonly globalSequence: number;
  readonly times: Int32Array;
  /** One, three or four (x, y, z, w) numbers a key. Texture ids and cells are whole numbers here too. */
  readonly values: Float32Array;
  /** Shaped like `values` for hermite and bezier, and otherwise empty. */
  readonly inTangents: Float32Array;
  readonly outTangents: Float32Array;
  /** Sorts an owner's tracks into the order of their file. Only for writing them back. */
  readonly place?: number;
}

export interface Animated<Value> {
  readonly value: Value;
  readonly track?: Track;
}

export function hasTangents(interpolation: Interpolation): boolean {
  return interpolation === 'hermite' || interpolation === 'bezier';
}
