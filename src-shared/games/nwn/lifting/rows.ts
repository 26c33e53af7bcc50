import { FormatError } from '../../../bytes/format-error.js';
import { toResref } from '../formats/resource-types.js';
import { hasValue, isVacant } from '../formats/two-da-rows.js';
import { hasAny, type Family } from './families.js';
import { namesResource } from './mentions.js';
import type { Move } from './move.js';
import { carryNumberedTextures, carryPart } from './numbered.js';
import { carry, carryPortrait, hasPortrait } from './settle.js';
import { cellsOf, editOf, isSameCell, type Cells } from './table-edit.js';
import { findForeignColumns, replaceRowTexts } from './texts.js';

/** Carries what a cell leads to, and gives the cell for the target. */
type Follow = (move: Move, value: string, cells: Cells) => string;

const PORTRAIT_PREFIX = 'po_';
/** Any of their cells may name a sound. */
const SOUND_TABLES = new Set(['appearancesndset', 'footstepsounds', 'placeableobjsnds']);
/** The column that names the model, in the tables whose rows are subjects. */
export const SUBJECT_TABLES: Readonly<Record<string, string>> = { appearance: 'race', placeables: 'modelname' };

const named =
  (family: Family): Follow =>
  (move, value) => {
    const name = namesResource({ name: value }) ? carry(move, family, value) : toResref(value);
    return name === toResref(value) ? value : name;
  };

const numbered =
  (follow: (move: Move, number: number) => number): Follow =>
  (move, value) => {
    const settled = /^\d+$/.test(value) ? follow(move, Number(value)) : undefined;
    return settled === undefined || settled === Number(value) ? value : String(settled);
  };

const rowOf = (table: string): Follow => numbered((move, row) => carryRow(move, table, row));

const listedPortrait: Follow = (move, value) => {
  const base = carryPortrait(move, PORTRAIT_PREFIX + value).slice(PORTRAIT_PREFIX.length);
  return base === value.toLowerCase() ? value : base;
};

/** appearance.2da leaves out the underscore before the size letter, and portraits.2da has it. */
const defaultPortrait: Follow = (move, value) => {
  const base = [`${value}_`, value].map((each) => each.toLowerCase()).find((each) => hasPortrait(move, each));
  if (!base) return value;
  const portraits = move.sides.source.tableIfSound('portraits');
  const row = portraits
    ?.rowsWith('BaseResRef')
    .find((each) => PORTRAIT_PREFIX + portraits.text(each, 'BaseResRef')!.toLowerCase() === base);
  if (row !== undefined) carryRow(move, 'portraits', row);
  const settled = carryPortrait(move, base);
  return settled === base ? value : settled.slice(0, base.length > value.length ? -1 : undefined);
};

const APPENDAGE = { model: named('model'), envmap: named('texture') };
const COLUMNS: Readonly<Record<string, Readonly<Record<string, Follow>>>> = {
  appearance: {
    race: (move, value, cells) =>
      /^p/i.test(cells.get('modeltype') ?? '') ? value : named('model')(move, value, cells),
    envmap: named('texture'),
    portrait: defaultPortrait,
    soundapptype: rowOf('appearancesndset'),
    footsteptype: rowOf('footstepsounds'),
  },
  placeables: {
    modelname: named('model'),
    lowgore: named('model'),
    reflection: named('texture'),
    soundapptype: rowOf('placeableobjsnds'),
  },
  portraits: { baseresref: listedPortrait, lowgore: listedPortrait },
  soundset: { resref: named('soundset') },
  wingmodel: APPENDAGE,
  tailmodel: APPENDAGE,
  cloakmodel: {
    model: numbered((move, number) => carryPart(move, 'cloak_', number, move.sides.wearers)),
    texture: numbered((move, number) => carryNumberedTextures(move, ['cloak_'], number)),
    icon: numbered((move, number) => carryNumberedTextures(move, ['icloak_m_', 'icloak_f_'], number)),
    envmap: named('texture'),
  },
  baseitems: { defaultmodel: named('model'), defaulticon: named('texture') },
};

/** Carries a row with all that it leads to, and gives its number in the target. One that the source lacks stays. */
export function carryRow(move: Move, name: string, row: number): number {
  const key = `${name}:${row}`;
  const known = move.rows.get(key);
  if (known !== undefined) return known;
  const table = move.sides.source.table(name);
  if (!table || isVacant(table.row(row))) return row;
  const edit = editOf(move, name);
  if (!edit && name in SUBJECT_TABLES) {
    throw new FormatError(
      `${name}.2da`,
      'the target has no copy to add a row to. Name its installation with --into-game',
    );
  }
  if (!edit) {
    move.leave(key, `The target has no ${name}.2da`);
    return row;
  }

  move.validateRow(table, row);
  const cells = cellsOf(table, row);
  // Without a texture's number, a cloak takes that of its model, which may change.
  if (name === 'cloakmodel' && !hasValue(cells.get('texture'))) cells.set('texture', cells.get('model') ?? null);
  for (const [column, value] of cells) {
    if (!hasValue(value)) continue;
    const isSound = SOUND_TABLES.has(name) && column !== 'label' && hasAny(move.sides.source.resources, 'sound', value);
    const follow = isSound ? named('sound') : COLUMNS[name]?.[column];
    if (follow) cells.set(column, follow(move, value, cells));
  }
  const foreign = findForeignColumns(move, cells);
  const compared = new Map([...cells].filter(([column]) => !foreign.includes(column)));

  // A row of the target that lacked its model is not this one's twin, only a namesake.
  const model = `${toResref(cells.get(SUBJECT_TABLES[name] ?? '') ?? '')}.mdl`;
  let settled = move.files.has(model) ? undefined : edit.find(compared, row);
  if (settled === undefined) {
    replaceRowTexts(move, key, cells, foreign);
    // An earlier lift may have added the row in this form.
    settled = (foreign.length > 0 && !move.files.has(model) ? edit.find(cells, row) : undefined) ?? edit.add(cells);
  }
  move.rows.set(key, settled);
  return settled;
}

/** A kind of item is a matter of the game's rules, so the target's own serves wherever it is drawn in the same way. */
export function carryBaseItem(move: Move, row: number): number {
  const { source, target } = move.sides;
  const [ours, theirs] = [source.tableIfSound('baseitems'), target.tableIfSound('baseitems')];
  if (['ItemClass', 'ModelType'].every((column) => isSameCell(ours?.text(row, column), theirs?.text(row, column))))
    return row;
  const settled = carryRow(move, 'baseitems', row);
  if (editOf(move, 'baseitems')?.isNew(settled)) {
    move.leave(`baseitems:${row}`, 'The row is carried, but not the feats, properties and sounds that it refers to');
  }
  return settled;
}
