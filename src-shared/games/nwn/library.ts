import type { CodePage } from '../../bytes/code-pages.js';
import type { Decoder, Resources } from '../resources.js';
import { createMissingResourceError } from './errors.js';
import { readGff, type Gff } from './formats/gff.js';
import { readTwoDa, type TwoDa } from './formats/two-da.js';
import type { TalkTables } from './install/talk-tables.js';

/** A GFF's fields take about this many times their bytes in the file. */
const GFF_GROWTH = 12;

interface Readers {
  readonly readGff: Decoder<Gff & { sizeInMemory: number }>;
  readonly readTwoDa: Decoder<TwoDa>;
}

/** What is decoded is cached under its decoder, so each code page has readers that outlive the mount. */
const readersByCodePage = new Map<CodePage | undefined, Readers>();

function readersFor(codePage: CodePage | undefined): Readers {
  const readers = readersByCodePage.get(codePage) ?? {
    readGff: (bytes, source) => ({ ...readGff(bytes, source, codePage), sizeInMemory: bytes.length * GFF_GROWTH }),
    readTwoDa: (bytes, source) => readTwoDa(bytes, source, codePage),
  };
  readersByCodePage.set(codePage, readers);
  return readers;
}

/** How one mounted game's text is read. */
export class Locale {
  readonly readGff: Decoder<Gff>;
  readonly readTwoDa: Decoder<TwoDa>;

  constructor(
    readonly talk: TalkTables,
    readonly codePage: CodePage | undefined,
  ) {
    ({ readGff: this.readGff, readTwoDa: this.readTwoDa } = readersFor(codePage));
  }
}

/** The resources of one request, with the means to read their text. */
export class Library {
  constructor(
    readonly resources: Resources,
    readonly locale: Locale,
  ) {}

  /** Takes a name without extension. */
  table(name: string): TwoDa | undefined {
    return this.resources.wantedAs('table').load(`${name}.2da`, this.locale.readTwoDa);
  }

  /** A table that a subject cannot do without. */
  requireTable(name: string, subject: string): TwoDa {
    const wanted = this.resources.wantedAs('table');
    const table = wanted.load(`${name}.2da`, this.locale.readTwoDa);
    if (table) return table;
    wanted.miss(`${name}.2da`);
    const problem = `${name}.2da is missing. Open it together with the game`;
    throw createMissingResourceError(subject, 'table', `${name}.2da`, problem);
  }

  /** For where a table only adds detail, and its fault is reported by whatever needs it. */
  tableIfSound(name: string): TwoDa | undefined {
    try {
      return this.table(name);
    } catch {
      return undefined;
    }
  }

  gff(name: string): Gff | undefined {
    return this.resources.read(name, this.locale.readGff);
  }

  /** A row's text from the talk tables, else its label. */
  rowName(table: TwoDa, row: number, referenceColumn: string): string {
    const label = table.text(row, 'LABEL')?.replaceAll('_', ' ');
    return this.locale.talk.text(table.number(row, referenceColumn)) ?? label ?? `Row ${row}`;
  }
}
