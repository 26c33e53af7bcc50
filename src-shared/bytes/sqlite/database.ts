import type { Origin } from '../../diagnostics/diagnostic.js';
import { encodeUtf8 } from '../code-pages.js';
import { FormatError } from '../format-error.js';
import type { RangedFile } from '../ranged-file.js';
import { Pages } from './pages.js';
import type { SqliteRecord } from './record.js';
import { idsInIndex, rowById, rowsOf } from './trees.js';

const SCHEMA_PAGE = 1;
const CONSTRAINT = /^(constraint|primary|unique|check|foreign)\b/;
const KEY = /\b(primary\s+key|unique)\b/;

interface SchemaEntry {
  readonly type: string;
  readonly name: string;
  readonly table: string;
  readonly root: number;
  /** In lower case, without comments, texts or quotes. */
  readonly sql: string;
}

/**
 * Reads the tables of another program's SQLite database by byte range. Unlike SQLite itself it takes no lock, makes no
 * file beside the database, and needs no native module.
 */
export class SqliteDatabase {
  private readonly pages: Pages;
  private readonly schema: readonly SchemaEntry[];

  constructor(
    private readonly file: RangedFile,
    log?: RangedFile,
  ) {
    this.pages = new Pages(file, log);
    this.schema = Array.from(rowsOf(this.pages, SCHEMA_PAGE), ([, row]) => ({
      type: row.text(0),
      name: row.text(1).toLowerCase(),
      table: row.text(2).toLowerCase(),
      root: row.number(3),
      sql: row
        .text(4)
        .replace(/--.*|\/\*[^]*?\*\/|'[^']*'|["`[\]]/g, '')
        .toLowerCase(),
    }));
  }

  has(table: string): boolean {
    return this.schema.some(({ type, name }) => type === 'table' && name === table);
  }

  table(name: string): SqliteTable {
    const entries = this.schema.filter(({ table }) => table === name);
    const entry = entries.find(({ type }) => type === 'table');
    if (!entry) throw new FormatError(this.file.name, `it has no table ${name}`);
    if (/\)\s*without\s+rowid/.test(entry.sql))
      throw new FormatError(this.file.name, `its table ${name} is WITHOUT ROWID, which is not supported`);
    return new SqliteTable(
      this.pages,
      this.file.name,
      entry,
      entries.filter(({ type }) => type === 'index'),
    );
  }
}

export class SqliteTable {
  private readonly columns: readonly string[];
  /** The root page of an index, by its first column. */
  private readonly indices = new Map<string, number>();
  /** For columns without an index: row ids by text. */
  private readonly scans = new Map<number, Map<string, number[]>>();

  constructor(
    private readonly pages: Pages,
    private readonly source: Origin,
    private readonly entry: SchemaEntry,
    indices: readonly SchemaEntry[],
  ) {
    const terms = termsOf(entry.sql);
    this.columns = terms.filter((term) => !CONSTRAINT.test(term)).map(firstWord);
    // SQLite numbers the indices that it makes for keys. Only with one key is it plain which is whose.
    const keys = terms.filter((term) => KEY.test(term));
    for (const { sql, root } of indices) {
      const definition = sql || (keys.length === 1 ? keys[0]! : '');
      if (/\b(desc|collate|where)\b/.test(`${definition} ${sql ? '' : entry.sql}`) || /\bcollate\b/.test(entry.sql))
        continue;
      const isList = sql !== '' || CONSTRAINT.test(definition);
      this.indices.set(isList ? (termsOf(definition)[0] ?? '') : firstWord(definition), root);
    }
  }

  /** A column's place in a row; −1, which reads as no value, for one that it lacks. */
  optionalColumn(name: string): number {
    return this.columns.indexOf(name);
  }

  column(name: string): number {
    if (this.columns.includes(name)) return this.columns.indexOf(name);
    throw new FormatError(this.source, `its table ${this.entry.name} has no column ${name}`);
  }

  rows(): SqliteRecord[] {
    return Array.from(rowsOf(this.pages, this.entry.root), ([, row]) => row);
  }

  /** The rows that have a text in a column. */
  *where(name: string, text: string): Generator<SqliteRecord> {
    const index = this.indices.get(name);
    const ids =
      index === undefined
        ? (this.scan(this.column(name)).get(text) ?? [])
        : idsInIndex(this.pages, index, encodeUtf8(text)).toSorted((a, b) => a - b);
    for (const id of ids) yield rowById(this.pages, this.entry.root, id);
  }

  private scan(column: number): Map<string, number[]> {
    let ids = this.scans.get(column);
    if (ids) return ids;
    ids = new Map();
    for (const [id, row] of rowsOf(this.pages, this.entry.root)) {
      const text = row.text(column);
      if (!ids.get(text)?.push(id)) ids.set(text, [id]);
    }
    this.scans.set(column, ids);
    return ids;
  }
}

function firstWord(term: string): string {
  return /^\w*/.exec(term)![0];
}

/** What the commas part inside a statement's first brackets. */
function termsOf(sql: string): string[] {
  const terms = [''];
  let depth = 0;
  for (const character of sql.slice(sql.indexOf('(') + 1)) {
    depth += character === '(' ? 1 : character === ')' ? -1 : 0;
    if (depth < 0) break;
    if (depth === 0 && character === ',') terms.push('');
    else terms[terms.length - 1] += character;
  }
  return terms.map((term) => term.trim());
}
