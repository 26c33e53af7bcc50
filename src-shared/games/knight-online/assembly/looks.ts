import { FormatError } from '../../../bytes/format-error.js';
import { extensionOf, withoutExtension } from '../../../names.js';
import type { Assembly } from '../../game.js';
import { readCharacter } from '../formats/character.js';
import type { Row } from '../formats/table.js';
import { resolve } from '../paths.js';
import { loadTable, Look, NPC_LOOKS, PART_COLUMNS, textAt, type KnownTable } from '../tables.js';
import type { Build, Referrer } from './build.js';
import { assembleFigure, recipeOf, type Recipe } from './figure.js';

export interface LookRow extends Referrer {
  readonly id: number;
  readonly cells: Row;
  readonly table: KnownTable;
}

export function openRow({ resources }: Build, stem: string, wanted: string): LookRow {
  const subject = `${stem}:${wanted}`;
  const table = loadTable(resources, stem);
  if (!table) throw new FormatError(subject, `this source has no data/${stem}.tbl`);
  const id = Number(wanted);
  const cells = /^\d+$/.test(wanted) ? table.rows.get(id) : undefined;
  if (!cells) throw new FormatError(subject, `${table.resource} has no row with this id`);
  resources.useRow(stem, id);
  return { id, cells, table, file: table.resource, asker: `${stem}:${id}` };
}

/** What the row's own cells describe. */
export function recipeOfRow(build: Build, row: LookRow): Recipe {
  /** Some cells have a wrong extension or none. */
  const cell = (column: number, extension: string): string => {
    const typed = textAt(row.cells, column);
    if (!typed || extensionOf(typed) === extension) return typed;
    const mended = `${withoutExtension(typed)}.${extension}`;
    const isMendable = [mended, typed].some((each) => resolve(build.resources, each, row.file));
    if (isMendable) {
      const message = `${typed} is not a .${extension} file, so ${mended} is taken. Correct the extension in ${row.file}`;
      build.findings.warn('wrong-extension', message, { resource: row.asker });
    }
    return isMendable ? mended : typed;
  };
  return {
    from: row,
    skeleton: cell(Look.skeleton, 'n3joint'),
    clips: cell(Look.clips, 'n3anim'),
    parts: Array.from({ length: PART_COLUMNS }, (_, part) => ({ reference: cell(Look.firstPart + part, 'n3cpart') })),
    plugs: [],
    jointRanges: [],
    effects: cell(Look.effects, 'n3fxplug'),
    collisionSkin: cell(Look.collisionSkin, 'n3cskin'),
  };
}

export function assembleNpc(build: Build, id: string): Assembly {
  const row = openRow(build, NPC_LOOKS, id);
  // The game loads a character file in place of the cells, which still serve when that is missing.
  const character = build.follow(row, 'character', textAt(row.cells, Look.character), readCharacter);
  const recipe = character ? recipeOf(character) : recipeOfRow(build, row);
  return assembleFigure(build, recipe, {
    title: textAt(row.cells, Look.name) || row.asker,
    name: `${NPC_LOOKS}_${row.id}`,
  });
}
