import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import type BetterSqlite from 'better-sqlite3';
import { createDirectory } from './create-directory.js';
import { codeOf } from './system-errors.js';

/** Another instance may be writing. Waiting longer would cost more than doing the work again. */
const BUSY_MILLISECONDS = 100;
/** A lock that outlasted one wait is not waited for again for this long, or each archive would add a wait. */
const IMPATIENT_MILLISECONDS = 1000;

/** A SQLite file that is only a cache: it is opened when first needed, never throws, and is replaced if damaged. */
export class CacheDatabase {
  private database?: BetterSqlite.Database;
  private lastBusy = 0;
  private readonly statements = new Map<string, BetterSqlite.Statement>();

  constructor(
    private readonly file: string,
    private readonly schema: string,
  ) {}

  /** Undefined if anything goes wrong. */
  attempt<Result>(run: (database: BetterSqlite.Database) => Result): Result | undefined {
    try {
      return run(this.database ?? this.open());
    } catch (error) {
      if (codeOf(error)?.startsWith('SQLITE_BUSY')) this.lastBusy = Date.now();
      this.close();
      if (/^SQLITE_(CORRUPT|NOTADB)/.test(codeOf(error) ?? '')) this.discard();
      return undefined;
    }
  }

  /** Prepared once. Only for use inside `attempt`. */
  statement(sql: string): BetterSqlite.Statement {
    if (!this.statements.has(sql)) this.statements.set(sql, this.database!.prepare(sql));
    return this.statements.get(sql)!;
  }

  close(): void {
    this.statements.clear();
    this.database?.close();
    this.database = undefined;
  }

  private open(): BetterSqlite.Database {
    const Database = createRequire(import.meta.url)('better-sqlite3') as typeof BetterSqlite;
    createDirectory(path.dirname(this.file));
    this.database = new Database(this.file, {
      timeout: Date.now() - this.lastBusy < IMPATIENT_MILLISECONDS ? 0 : BUSY_MILLISECONDS,
    });
    return this.database.exec(`
      PRAGMA synchronous = OFF;
      PRAGMA journal_mode = WAL;
      PRAGMA cache_size = -1000;
      ${this.schema}`);
  }

  private discard(): void {
    try {
      for (const suffix of ['', '-wal', '-shm']) fs.rmSync(this.file + suffix, { force: true });
    } catch {
      // A cache that cannot be removed is merely never used.
    }
  }
}
