import { FormatError } from '../../../bytes/format-error.js';
import { ResourceOrigin } from '../../../diagnostics/diagnostic.js';
import { LIMITS } from '../../../limits.js';
import { counted, someOf } from '../../../names.js';
import type { Chooser, Conflict, MergedTable, StoredCopy } from '../../lifting.js';
import { diagnoseRow, diagnoseTable, hasValue, isVacant } from '../formats/two-da-rows.js';
import type { Row, TwoDa } from '../formats/two-da.js';
import type { Locale } from '../library.js';
import { writeTwoDa } from '../writers/two-da-writer.js';
import { cellsOf, isSameCell, type Cells } from './table-edit.js';

/** The kind of the layers that hold the game's own files. */
const BASE_KIND = 'key';

interface Copy {
  readonly layer: string;
  readonly table: TwoDa;
}

interface Version {
  readonly layers: string[];
  cells: Cells;
  /** Whether every copy that has this version has it with lost or shifted cells. */
  isBroken: boolean;
}

/** A copy says nothing of a column that it lacks. */
function agree(a: Cells, b: Cells): boolean {
  return [...a].every(([key, cell]) => !b.has(key) || isSameCell(cell, b.get(key)));
}

function isMisaligned(table: TwoDa, row: number): boolean {
  return diagnoseRow(table, row)?.data?.['isMisaligned'] === true;
}

function isFilled({ table }: Copy, row: number): boolean {
  return row < table.rowCount && (!isVacant(table.row(row)) || isMisaligned(table, row));
}

/** A row comes from whichever copies changed it from the game's own. Where they changed it differently, they conflict. */
export function merge(stored: readonly StoredCopy[], choose: Chooser, locale: Locale): MergedTable {
  const read = ({ copy, bytes }: StoredCopy): Copy => ({
    layer: copy.layer,
    table: locale.readTwoDa(bytes, new ResourceOrigin(copy.name, copy.layer)),
  });
  const [base] = stored
    .filter(({ copy }) => copy.kind === BASE_KIND)
    .slice(0, 1)
    .map(read);
  const copies = stored.filter(({ copy }) => copy.kind !== BASE_KIND).map(read);
  const all = base ? [...copies, base] : copies;
  const columns = columnsOf(base ? [base, ...copies] : copies);
  const rowCount = Math.max(...all.map(({ table }) => table.rowCount));
  const origin = stored[0]!.copy.name;
  if (rowCount * columns.length > LIMITS.tableCells) {
    const problem = `the merged table would have ${rowCount} rows of ${columns.length} columns; the maximum is ${LIMITS.tableCells} cells`;
    throw new FormatError(origin, problem, { code: 'limit-exceeded' });
  }
  const toRow = (cells: Cells): Row => columns.map((column) => cells.get(column.toLowerCase()) ?? null);

  const conflicts: Conflict[] = [];
  const given = new Map(copies.map(({ layer }) => [layer, 0]));
  const restored: string[] = [];
  const rows = Array.from({ length: rowCount }, (_, row): Row => {
    const ancestor = base && isFilled(base, row) ? cellsOf(base.table, row) : undefined;
    const filled = copies.filter((copy) => isFilled(copy, row));
    const { versions, common } = versionsOf(filled, row, ancestor);
    const withCommon = ({ cells }: Version): Row => toRow(new Map([...common, ...cells]));
    if (versions.length === 0) {
      if (ancestor && copies.some((copy) => row < copy.table.rowCount && !filled.includes(copy)))
        restored.push(String(row));
      if (ancestor) return toRow(common);
      // A label that reserves the row outranks an empty row.
      const holder = all.find(({ table }) => row < table.rowCount && table.row(row).some(hasValue));
      return holder ? toRow(cellsOf(holder.table, row)) : [];
    }

    let [taken] = versions;
    if (versions.length > 1 || taken!.isBroken) {
      // The game's row is the alternative to changes that are all broken.
      if (base && ancestor && versions.every(({ isBroken }) => isBroken))
        versions.push({ layers: [base.layer], cells: ancestor, isBroken: false });
      const shown = versions.map((version) => ({
        layers: version.layers,
        cells: withCommon(version),
        ...(version.isBroken && { isBroken: true }),
      }));
      const chosen = choose(row, shown);
      const differing = columns.filter((_column, at) =>
        shown.some(({ cells }) => !isSameCell(cells[at], shown.length > 1 ? shown[0]!.cells[at] : null)),
      );
      conflicts.push({ row, columns: differing, versions: shown, chosen });
      taken = versions.find(({ layers }) => chosen !== undefined && layers.includes(chosen));
    }
    for (const layer of taken?.layers ?? []) if (given.has(layer)) given.set(layer, given.get(layer)! + 1);
    return taken ? withCommon(taken) : [];
  });

  const fallback = all.map(({ table }) => table.fallback).find((each) => each !== undefined);
  const restoredNote = `${counted(restored.length, 'row')} that the game fills and a copy leaves empty stayed as the game has them: ${someOf(restored)}`;
  return {
    columns,
    rowCount: rows.length,
    base: base?.layer,
    layers: Array.from(given, ([layer, count]) => ({ layer, rows: count })),
    conflicts,
    notes: [
      ...(base
        ? []
        : ['The game has no copy to compare with, so rows conflict wherever two copies fill them differently']),
      ...(restored.length > 0 ? [restoredNote] : []),
    ],
    warnings: all.flatMap(({ table }) => diagnoseTable(table)),
    bytes: conflicts.every(({ chosen }) => chosen !== undefined)
      ? writeTwoDa(columns, rows, fallback, { origin, codePage: locale.codePage })
      : undefined,
  };
}

function columnsOf(copies: readonly Copy[]): string[] {
  const columns = new Map<string, string>();
  for (const column of copies.flatMap(({ table }) => table.columns)) {
    if (!columns.has(column.toLowerCase())) columns.set(column.toLowerCase(), column);
  }
  return [...columns.values()];
}

/** `common` is the game's row, with the columns that copies added to it while leaving the rest alone. */
function versionsOf(
  copies: readonly Copy[],
  row: number,
  ancestor: Cells | undefined,
): { versions: Version[]; common: Cells } {
  const versions: Version[] = [];
  const common: Cells = new Map(ancestor);
  // An empty cell in a column that the game lacks is no change.
  const stated = copies.map(({ layer, table }) => ({
    layer,
    isBroken: isMisaligned(table, row),
    cells: new Map([...cellsOf(table, row)].filter(([key, cell]) => cell !== null || !ancestor || ancestor.has(key))),
  }));
  for (const { layer, cells, isBroken } of stated) {
    const added = new Map([...cells].filter(([key]) => !ancestor?.has(key)));
    // The added cells of a broken row may be shifted, so they need a choice too.
    const hasShiftedCells = isBroken && added.size > 0;
    if (ancestor && !hasShiftedCells && agree(cells, ancestor) && stated.every((other) => agree(added, other.cells))) {
      for (const [key, cell] of added) common.set(key, cell);
      continue;
    }
    const twin = versions.find((version) => agree(version.cells, cells));
    if (twin) {
      twin.layers.push(layer);
      twin.cells = new Map([...cells, ...twin.cells]);
      twin.isBroken &&= isBroken;
    } else versions.push({ layers: [layer], cells, isBroken });
  }
  return { versions, common };
}
