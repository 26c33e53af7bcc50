import path from 'node:path';
import { crc32 } from 'node:zlib';
import { LRUCache } from 'lru-cache';
import type { ThumbnailResult } from '../../src-shared/api/thumbnails.js';
import { CacheDatabase } from './cache-database.js';
import type { Provenance } from './provenance.js';

const MOST_THUMBNAILS = 20_000;
/** Of one subject: under other modules, and before and after edits. */
const MOST_VERSIONS = 12;
const MEMORY_BYTES = 16 * 1024 * 1024;

const SCHEMA = `CREATE TABLE IF NOT EXISTS thumbnails (
  subject TEXT, digest TEXT, checksum INTEGER, entry TEXT, UNIQUE (subject, digest)
)`;

export interface StoredThumbnail {
  readonly provenance: Provenance;
  readonly result: ThumbnailResult;
}

interface Row {
  readonly age: number;
  readonly checksum: number;
  readonly entry: string;
}

/** Thumbnails in SQLite, or in memory when that fails. Rows are numbered as they are written, and the oldest go. */
export class ThumbnailStore {
  private readonly database: CacheDatabase;
  private readonly memory = new LRUCache<string, StoredThumbnail[]>({
    maxSize: MEMORY_BYTES,
    sizeCalculation: (versions) => JSON.stringify(versions).length,
  });

  constructor(
    folder: string,
    private readonly capacity = MOST_THUMBNAILS,
  ) {
    this.database = new CacheDatabase(path.join(folder, 'thumbnails-1.sqlite'), SCHEMA);
  }

  get(subject: string, accepts: (provenance: Provenance) => boolean): ThumbnailResult | undefined {
    const remembered = this.memory.get(subject)?.find(({ provenance }) => accepts(provenance));
    if (remembered) return remembered.result;
    for (const [newer, { age, checksum, entry }] of this.rowsOf(subject).entries()) {
      if (checksum !== crc32(entry)) continue;
      const stored = JSON.parse(entry) as StoredThumbnail;
      if (!accepts(stored.provenance)) continue;
      // What is still in use is written again before its turn to go.
      if (age > this.capacity / 2 || newer > MOST_VERSIONS / 2) this.put(subject, stored);
      return stored.result;
    }
    return undefined;
  }

  put(subject: string, stored: StoredThumbnail): void {
    const { digest } = stored.provenance;
    const entry = JSON.stringify(stored);
    const isWritten = this.database.attempt((database) => {
      const { lastInsertRowid } = database
        .prepare('INSERT OR REPLACE INTO thumbnails VALUES (?, ?, ?, ?)')
        .run(subject, digest, crc32(entry), entry);
      database.prepare('DELETE FROM thumbnails WHERE rowid <= ?').run(Number(lastInsertRowid) - this.capacity);
      const surplus = 'SELECT rowid FROM thumbnails WHERE subject = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?';
      database.prepare(`DELETE FROM thumbnails WHERE rowid IN (${surplus})`).run(subject, MOST_VERSIONS);
      return true;
    });
    if (isWritten) return;
    const others = this.memory.get(subject)?.filter(({ provenance }) => provenance.digest !== digest) ?? [];
    this.memory.set(subject, [stored, ...others].slice(0, MOST_VERSIONS));
  }

  close(): void {
    this.database.close();
  }

  /** The newest first. `age` is how many thumbnails have been written since. */
  private rowsOf(subject: string): Row[] {
    const query = `SELECT (SELECT max(rowid) FROM thumbnails) - rowid AS age, checksum, CAST(entry AS TEXT) AS entry
      FROM thumbnails WHERE subject = ? AND entry NOT NULL ORDER BY rowid DESC`;
    return this.database.attempt((database) => database.prepare<[string], Row>(query).all(subject)) ?? [];
  }
}
