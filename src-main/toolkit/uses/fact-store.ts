import path from 'node:path';
import { crc32 } from 'node:zlib';
import { buildDigest } from '../../build-digest.js';
import { CacheDatabase } from '../../catalog/cache-database.js';
import type { Provenance } from '../../catalog/provenance.js';
import type { Surveyed } from './surveys.js';

const MOST_ENTRIES = 500_000;
/** Of one name: under other modules, and before and after edits. */
const MOST_VERSIONS = 4;
const BATCH_SIZE = 500;

const SCHEMA = `
  CREATE TABLE IF NOT EXISTS facts (name TEXT, build TEXT, checksum INTEGER, entry TEXT);
  CREATE INDEX IF NOT EXISTS facts_by_name ON facts (name)`;

/** What each resource was seen to use, between runs. Without SQLite it keeps nothing. */
export class FactStore {
  private readonly database: CacheDatabase;
  private readonly build = buildDigest().slice(0, 12);
  private unwritten: (readonly [name: string, entry: string])[] = [];

  constructor(folder: string) {
    this.database = new CacheDatabase(path.join(folder, 'uses-1.sqlite'), SCHEMA);
  }

  get(name: string, accepts: (provenance: Provenance) => boolean): Surveyed | undefined {
    const query =
      'SELECT checksum, CAST(entry AS TEXT) AS entry FROM facts WHERE name = ? AND build = ? AND entry NOT NULL ORDER BY rowid DESC';
    const rows = this.database.attempt(
      () => this.database.statement(query).all(name, this.build) as { checksum: number; entry: string }[],
    );
    for (const { checksum, entry } of rows ?? []) {
      const stored = checksum === crc32(entry) ? (JSON.parse(entry) as Surveyed) : undefined;
      if (stored?.provenance && accepts(stored.provenance)) return stored;
    }
    return undefined;
  }

  put(name: string, surveyed: Surveyed): void {
    if (surveyed.provenance) this.unwritten.push([name, JSON.stringify(surveyed)]);
    if (this.unwritten.length >= BATCH_SIZE) this.flush();
  }

  close(): void {
    if (this.unwritten.length > 0) this.flush();
    this.database.close();
  }

  private flush(): void {
    const { build, unwritten } = this;
    this.unwritten = [];
    this.database.attempt((database) => {
      const insert = database.prepare('INSERT INTO facts VALUES (?, ?, ?, ?)');
      const kept = 'SELECT rowid FROM facts WHERE name = @name AND build = @build ORDER BY rowid DESC LIMIT @most';
      const trim = database.prepare(`DELETE FROM facts WHERE name = @name AND rowid NOT IN (${kept})`);
      database.transaction(() => {
        for (const [name, entry] of unwritten) {
          insert.run(name, build, crc32(entry), entry);
          trim.run({ name, build, most: MOST_VERSIONS });
        }
        database.prepare('DELETE FROM facts WHERE rowid <= (SELECT max(rowid) FROM facts) - ?').run(MOST_ENTRIES);
      })();
    });
  }
}
