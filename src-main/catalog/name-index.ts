import { NAME_END, type Layer } from '../../src-shared/games/layer.js';

export type NameList = Pick<Layer, 'names' | 'count'>;

/** For each of a layer's names: its hash, and where the next one starts. */
export interface NameIndex {
  readonly hashes: Int32Array;
  readonly ends: Uint32Array;
}

const FNV_BASIS = 0x811c9dc5 | 0;
const FNV_PRIME = 0x01000193;

/** A cached table keeps its block of names, so a change of module hashes only the archives that are new. */
const known = new WeakMap<Uint8Array, NameIndex>();

export function nameIndexOf({ names, count }: NameList): NameIndex {
  let index = known.get(names);
  if (!index) {
    index = { hashes: new Int32Array(count), ends: new Uint32Array(count) };
    hashAll(names, index.hashes, index.ends);
    known.set(names, index);
  }
  return index;
}

/** For a block of names that comes from the cache with its index. */
export function adoptNameIndex(names: Uint8Array, index: NameIndex): void {
  known.set(names, index);
}

/** Of the name at `start`. */
export function hashOf(names: Uint8Array, start: number): number {
  let hash = FNV_BASIS;
  for (let at = start; names[at] !== NAME_END; at++) hash = Math.imul(hash ^ names[at]!, FNV_PRIME);
  return hash ^ (hash >>> 15);
}

/** As `hashOf`, in one pass that also finds the ends. */
function hashAll(names: Uint8Array, hashes: Int32Array, ends: Uint32Array): void {
  let hash = FNV_BASIS;
  for (let at = 0, entry = 0; at < names.length; at++) {
    const byte = names[at]!;
    if (byte !== NAME_END) hash = Math.imul(hash ^ byte, FNV_PRIME);
    else {
      hashes[entry] = hash ^ (hash >>> 15);
      ends[entry++] = at + 1;
      hash = FNV_BASIS;
    }
  }
}
