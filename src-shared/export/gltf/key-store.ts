import type { Document, GLTF } from '@gltf-transform/core';
import { joinArrays } from '../../bytes/join.js';
import { addAccessor } from './accessors.js';

/** glTF forbids one accessor to be both times and values, and a morph's weights may equal its times. */
export type KeyKind = 'times' | 'SCALAR' | 'VEC3' | 'VEC4';

const WIDTHS: Record<KeyKind, number> = { times: 1, SCALAR: 1, VEC3: 3, VEC4: 4 };
const CARRIER_NAME = 'keys';

interface Run {
  readonly kind: KeyKind;
  readonly values: Float32Array;
  /** The number of the last run before it with the same hash. */
  readonly namesake: number | undefined;
}

/**
 * The keys of all animations, which the library sees as one accessor. Equal arrays are stored once: clips share most of
 * their times and many of their values.
 */
export class KeyStore {
  private readonly runs: Run[] = [];
  private readonly lastByHash = new Map<number, number>();

  /** Returns the run's number. */
  add(kind: KeyKind, values: Float32Array): number {
    const hash = hashOf(values);
    const namesake = this.lastByHash.get(hash);
    for (let run = namesake; run !== undefined; run = this.runs[run]!.namesake) {
      if (this.runs[run]!.kind === kind && areEqual(this.runs[run]!.values, values)) return run;
    }
    this.lastByHash.set(hash, this.runs.length);
    return this.runs.push({ kind, values, namesake }) - 1;
  }

  addTo(document: Document): void {
    const all = joinArrays(
      Float32Array,
      this.runs.map(({ values }) => values),
    );
    addAccessor(document, 'SCALAR', all).setName(CARRIER_NAME);
  }

  /** Cuts that accessor, as the library wrote it, into one for each run. Returns their indices. */
  divide(accessors: GLTF.IAccessor[]): number[] {
    const carrier = accessors.findIndex(({ name }) => name === CARRIER_NAME);
    const { bufferView, componentType } = accessors[carrier]!;
    let { byteOffset = 0 } = accessors[carrier]!;
    return this.runs.map(({ kind, values }, run) => {
      const index = run === 0 ? carrier : accessors.length;
      const count = values.length / WIDTHS[kind];
      accessors[index] =
        kind === 'times'
          ? { type: 'SCALAR', componentType, count, bufferView, byteOffset, min: [values[0]!], max: [values.at(-1)!] }
          : { type: kind, componentType, count, bufferView, byteOffset };
      byteOffset += values.byteLength;
      return index;
    });
  }
}

const sample = new Float32Array(1);
const sampleBits = new Int32Array(sample.buffer);

/** Small enough for V8 to hold without an object. */
function hashOf(values: Float32Array): number {
  let hash = values.length;
  for (let at = 0; at < values.length; at++) {
    sample[0] = values[at]!;
    hash = Math.imul(hash ^ sampleBits[0]! ^ (hash >>> 15), 16777619);
  }
  return hash >> 2;
}

function areEqual(a: Float32Array, b: Float32Array): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}
