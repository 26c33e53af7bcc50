import { LRUCache } from 'lru-cache';
import type { CodePage } from '../../src-shared/bytes/code-pages.js';
import type { Origin } from '../../src-shared/diagnostics/diagnostic.js';
import type { Layer } from '../../src-shared/games/layer.js';
import { idOf } from '../../src-shared/identity.js';
import type { NodeDisk } from './node-disk.js';

const MEMORY_BYTES = 24 * 1024 * 1024;
/** Room for a large game's tables and the animations that its creatures share. */
const TRIMMED_BYTES = 10 * 1024 * 1024;
/** For the key and the objects around a result, which outweigh a tiny file. */
const ENTRY_BYTES = 2048;

/** Where a copy lies. */
export interface Stored {
  readonly layer: Layer;
  readonly entry: number;
  readonly file: string;
  readonly size: number;
}

/** Decoded resources, by the decoder and by the copy as its file was when this reading of the source first saw it. */
export class DecodedCache {
  private readonly results: LRUCache<string, { readonly result: object; round: number }>;
  /** How often it has been trimmed. */
  private readonly clock: { round: number };
  private usedOnce?: Set<string>;

  /**
   * It shares all with `previous`, so that after a save only the saved file is decoded again.
   * @param codePage The code page that the user stated, which every decoder is passed.
   */
  constructor(
    private readonly disk: NodeDisk,
    previous?: DecodedCache,
    readonly codePage?: CodePage,
  ) {
    this.results = previous?.results ?? new LRUCache({ maxSize: MEMORY_BYTES });
    this.clock = previous?.clock ?? { round: 0 };
  }

  keyOf({ layer, entry, file }: Stored, source: Origin, decoder: object): string {
    // An archive has the same block of names for as long as its table holds.
    const place = layer.storage === 'folder' ? file : `${idOf(layer.names)} ${entry}`;
    return `${idOf(decoder)} ${this.codePage} ${place} ${this.disk.firstStamp(file)} ${String(source)}`;
  }

  /** `size` is the file's. */
  get<Result extends object>(key: string, size: number, decode: () => Result): Result {
    const cached = this.results.get(key);
    if (cached) {
      cached.round = this.clock.round;
      this.usedOnce?.delete(key);
      return cached.result as Result;
    }
    const result = decode();
    this.usedOnce?.add(key);
    this.results.set(key, { result, round: this.clock.round }, { size: ENTRY_BYTES + estimateSize(result, size) });
    return result;
  }

  /** For a pass over many files. What it decodes is kept only if it is used twice, as a shared table is. */
  scan(work: () => void): void {
    const usedOnce = (this.usedOnce = new Set<string>());
    try {
      work();
    } finally {
      this.usedOnce = undefined;
      for (const key of usedOnce) this.results.delete(key);
    }
  }

  /** Keeps what has been used since the last call, and little else. */
  trim(): void {
    const isOldestStale = (): boolean => this.results.rvalues().next().value?.round !== this.clock.round;
    while (this.results.calculatedSize > TRIMMED_BYTES && isOldestStale()) this.results.pop();
    this.clock.round++;
  }
}

/**
 * An image is its pixels. Anything else that does not state its size is taken to be a few times its file, and at most a
 * third of the cache: a huge table is what every subject needs, and must not be read again for each.
 */
function estimateSize(result: object, storedSize: number): number {
  if ('sizeInMemory' in result && typeof result.sizeInMemory === 'number') return result.sizeInMemory;
  const arrays = Object.values(result).filter((value) => ArrayBuffer.isView(value));
  return arrays.reduce((sum, array) => sum + array.byteLength, 0) || Math.min(storedSize * 2, MEMORY_BYTES / 3);
}
