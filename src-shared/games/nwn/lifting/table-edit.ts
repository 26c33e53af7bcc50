import { FormatError } from '../../../bytes/format-error.js';
import { ResourceOrigin } from '../../../diagnostics/diagnostic.js';
import { someOf } from '../../../names.js';
import { hasValue, isVacant } from '../formats/two-da-rows.js';
import type { Row, TwoDa } from '../formats/two-da.js';
import { writeEditedTwoDa } from '../writers/two-da-writer.js';
import type { Move } from './move.js';

/** A row's values by lower-case column. */
export type Cells = Map<string, string | null>;

/** The rows that may be given out: none that the engine knows by number, and none that a field could not hold. */
const ROW_RANGES: Readonly<Record<string, readonly [first: number, last: number]>> = {
  appearance: [7, 0xfffe],
  portraits: [1, 0xfffd],
  cloakmodel: [1, 0xff],
  appearancesndset: [1, 0xff],
  footstepsounds: [1, 0xff],
  placeableobjsnds: [1, 0xff],
};
const USUAL_RANGE = [1, 0xfffe] as const;

export function cellsOf(table: TwoDa, row: number): Cells {
  const cells = table.row(row).map((cell, column) => [table.columns[column]!.toLowerCase(), cell] as const);
  // Of two columns with one name, the first counts.
  return new Map(cells.toReversed());
}

/** Letter case means nothing to the game, nor does the way in which a number is written. */
export function isSameCell(a: string | null | undefined, b: string | null | undefined): boolean {
  if (!hasValue(a) || !hasValue(b)) return hasValue(a) === hasValue(b);
  return a.toLowerCase() === b.toLowerCase() || Number(a) === Number(b);
}

/** The target's copy of a table, if it has one, with the rows added so far. */
export function editOf(move: Move, name: string): TableEdit | undefined {
  if (!move.tables.has(name)) {
    const table = move.sides.target.table(name);
    move.tables.set(name, table?.columns.length ? new TableEdit(move, name, table) : undefined);
  }
  return move.tables.get(name);
}

export class TableEdit {
  private readonly edits = new Map<number, Row>();
  private readonly keys: readonly string[];
  private rows?: Row[];
  private hidden?: TwoDa[];

  constructor(
    private readonly move: Move,
    readonly name: string,
    private readonly table: TwoDa,
  ) {
    this.keys = table.columns.map((column) => column.toLowerCase());
  }

  get isChanged(): boolean {
    return this.edits.size > 0;
  }

  isNew(row: number): boolean {
    return this.edits.has(row);
  }

  cell(row: number, column: string): string | null | undefined {
    return (this.edits.get(row) ?? this.table.row(row))[this.keys.indexOf(column)];
  }

  /** Whether a row has a value in this column, or in any where the table has no such column. */
  fills(row: number, column: string): boolean {
    return (this.keys.includes(column) ? [column] : this.keys).some((key) => hasValue(this.cell(row, key)));
  }

  /** A row that says the same in the columns that both have; `preferred` if that is one. */
  find(cells: Cells, preferred: number): number | undefined {
    const rows = (this.rows ??= Array.from({ length: this.table.rowCount }, (_, row) => this.table.row(row)));
    const matches = (row: Row | undefined): boolean =>
      row !== undefined &&
      this.keys.every((key, column) => !cells.has(key) || isSameCell(cells.get(key), row[column])) &&
      !isVacant(row);
    if (matches(rows[preferred])) return preferred;
    // Row 0 means "none" wherever it is not asked for by number.
    const found = rows.findIndex((row, number) => number > 0 && matches(row));
    return found < 0 ? undefined : found;
  }

  /** Past the end where the limit allows, since an empty row within a table is often kept for something. */
  add(cells: Cells): number {
    const [first, last] = ROW_RANGES[this.name] ?? USUAL_RANGE;
    const { rowCount } = this.table;
    for (let row = Math.max(first, rowCount); row <= last; row++) if (this.isFree(row)) return this.set(row, cells);
    for (let row = Math.min(last, rowCount - 1); row >= first; row--) if (this.isFree(row)) return this.set(row, cells);
    throw new FormatError(
      `${this.name}.2da`,
      `the target's copy has no free row up to ${last}, the last that can be used. Empty a row of it that is not needed`,
    );
  }

  set(row: number, cells: Cells): number {
    const file = `${this.name}.2da`;
    const lost = [...cells].flatMap(([key, cell]) => (hasValue(cell) && !this.keys.includes(key) ? [key] : []));
    for (const key of lost) this.move.leave(file, `The target's table has no column ${key.toUpperCase()}`);
    const unknown = this.table.columns.filter((column) => !cells.has(column.toLowerCase()));
    if (unknown.length > 0)
      this.move.notes.add(`The source's ${file} has no ${someOf(unknown)}, so the new rows have no value there`);
    this.edits.set(
      row,
      this.keys.map((key) => cells.get(key) ?? null),
    );
    return row;
  }

  toBytes(): Uint8Array {
    return writeEditedTwoDa(this.table, this.edits, {
      origin: `${this.name}.2da`,
      codePage: this.move.sides.target.locale.codePage,
    });
  }

  /** A row that a hidden copy fills or reserves is not free either: the game's scripts, or a later merge, may want it. */
  private isFree(row: number): boolean {
    const { demands, into, target } = this.move.sides;
    this.hidden ??= into
      .storedCopies(`${this.name}.2da`)
      .slice(1)
      .flatMap(({ bytes, copy }) => {
        try {
          return [target.locale.readTwoDa(bytes, new ResourceOrigin(copy.name, copy.layer))];
        } catch {
          return [];
        }
      });
    const isEmpty = (table: TwoDa): boolean => row >= table.rowCount || !table.row(row).some(hasValue);
    return !this.edits.has(row) && !demands.usesRow(this.name, row) && [this.table, ...this.hidden].every(isEmpty);
  }
}
