import { LRUCache } from 'lru-cache';
import type { EntryTable } from '../../src-shared/games/layer.js';
import { TableStore, type Unsaved } from './table-store.js';

const MEMORY_BYTES = 48 * 1024 * 1024;
/** New tables go to disk once none has come for this long, so that the first answer does not wait for them. */
const LULL_MILLISECONDS = 500;

/** Archive tables by path and stamp: in memory, so that a change of module rereads nothing, and on disk. */
export class TableCache {
  private readonly store: TableStore;
  private readonly memory = new LRUCache<string, EntryTable>({
    maxSize: MEMORY_BYTES,
    // The index of its names takes two words for each.
    sizeCalculation: ({ names, fields, count }) => 1 + names.byteLength + fields.byteLength + count * 8,
  });
  private readonly unsaved = new Map<string, Unsaved>();
  private saving?: NodeJS.Timeout;

  constructor(readonly folder: string) {
    this.store = new TableStore(folder);
  }

  get(archive: string, stamp: string, read: () => EntryTable): EntryTable {
    const key = `${stamp} ${archive}`;
    let table = this.memory.get(key) ?? this.store.get(archive, stamp);
    if (!table) {
      const made = (table = read());
      this.saveSoon(archive, { stamp, make: () => made });
    }
    this.memory.set(key, table);
    return table;
  }

  /** What `remember` was given. It is kept only on disk. */
  recall(key: string, stamp: string): Uint32Array | undefined {
    return this.store.get(key, stamp)?.fields;
  }

  remember(key: string, stamp: string, makeWords: () => Uint32Array): void {
    const make = (): EntryTable => ({
      names: new Uint8Array(),
      count: 0,
      fields: makeWords(),
      files: [],
      warnings: [],
    });
    this.saveSoon(key, { stamp, make });
  }

  /** Writes the new tables without waiting any longer. */
  flush(): void {
    clearTimeout(this.saving);
    if (this.unsaved.size > 0) this.store.put(this.unsaved);
    this.unsaved.clear();
  }

  private saveSoon(key: string, unsaved: Unsaved): void {
    this.unsaved.set(key, unsaved);
    clearTimeout(this.saving);
    this.saving = setTimeout(() => this.flush(), LULL_MILLISECONDS).unref();
  }
}
