import type { TableContent } from '../../content.js';
import type { Tlk } from '../formats/tlk.js';
import { diagnoseTable } from '../formats/two-da-rows.js';
import type { TwoDa } from '../formats/two-da.js';
import type { Library } from '../library.js';
import { linkOf } from './links.js';

/** No table says which of its columns hold talk-table references, so this goes by the game's naming. */
const REFERENCE_COLUMN =
  /str(ing)?_?ref|^(name|nameplural|plural|lower|convername(lower)?|description|spelldesc|desc|biography|altmessage|hint|baseitemstatref)$/i;

export function viewTwoDa({ resources, locale }: Library, table: TwoDa): TableContent {
  const { columns } = table;
  const warnings = diagnoseTable(table);
  const rows = Array.from({ length: table.rowCount }, (_, row) => table.row(row));
  const meanings: Record<number, Record<string, string>> = {};
  const links = new Map<string, string>();
  for (const [index, column] of columns.entries()) {
    const cells = [...new Set(rows.flatMap((row) => row[index] ?? []))];
    if (REFERENCE_COLUMN.test(column)) {
      const texts = cells.map((cell) => [cell, /^\d+$/.test(cell) && locale.talk.text(Number(cell))] as const);
      meanings[index] = Object.fromEntries(texts.flatMap(([cell, text]) => (text ? [[cell, text]] : [])));
    } else if (column.toLowerCase() !== 'label') {
      for (const cell of cells) {
        const link = linkOf(resources, cell);
        if (link) links.set(cell.toLowerCase(), link);
      }
    }
  }
  return { kind: 'table', columns, rows, meanings, links: Object.fromEntries(links), warnings };
}

export function viewTlk({ resources }: Library, tlk: Tlk): TableContent {
  const entries = Array.from({ length: tlk.count }, (_, index) => tlk.entry(index));
  const sounds = entries
    .flatMap(({ sound }) => sound?.toLowerCase() ?? [])
    .filter((sound) => resources.has(`${sound}.wav`));
  return {
    kind: 'table',
    columns: ['Text', 'Sound'],
    rows: entries.map(({ text, sound }) => [text ?? null, sound ?? null]),
    meanings: {},
    links: Object.fromEntries(sounds.map((sound) => [sound, `${sound}.wav`])),
    warnings: [],
  };
}
