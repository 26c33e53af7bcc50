import type { Row } from '../formats/table.js';
import { Item, textAt, type KnownTable } from '../tables.js';
import { didYouMean, meantBy } from '../../../suggest.js';
import { createOptionError } from '../../option-error.js';

const SHIELD_CLASS = 60;
const LAST_HELD_SLOT = 4;

/** Where a player can have an item. */
export interface Place {
  /** The option's id. */
  readonly id: string;
  readonly label: string;
  /** The item table's numbers. Slot 0 is for either hand. */
  readonly slots: readonly number[];
}

export const ARMOUR: readonly Place[] = [
  { id: 'helmet', label: 'Helmet', slots: [7] },
  { id: 'upper', label: 'Upper', slots: [5] },
  { id: 'lower', label: 'Lower', slots: [6] },
  { id: 'hands', label: 'Hands', slots: [8] },
  { id: 'feet', label: 'Feet', slots: [9] },
];

export const HANDS: readonly Place[] = [
  { id: 'right', label: 'Right hand', slots: [0, 1, 3] },
  { id: 'left', label: 'Left hand', slots: [0, 2, 4] },
];

export interface Wearable {
  readonly id: number;
  readonly name: string;
  /** The model for one race. */
  readonly reference: string;
  readonly isShield: boolean;
  readonly isRobe: boolean;
}

/** The items that go in a place and name a model, in the table's order. */
export function itemsFor({ rows }: KnownTable, { slots }: Place, race: number): Wearable[] {
  return [...rows]
    .filter(([, row]) => slots.includes(Number(row[Item.slot])) && Number(row[Item.resource]) > 0)
    .map(([id, row]) => ({
      id,
      name: textAt(row, Item.name) || String(id),
      reference: modelOf(row, race),
      isShield: row[Item.kind] === SHIELD_CLASS,
      isRobe: row[Item.isRobe] !== 0,
    }));
}

/** `wanted` is an id or a name. Of several with one name, the first that `hasModel` is taken. */
export function findItem(
  table: KnownTable,
  place: Place,
  race: number,
  wanted: string,
  hasModel: (item: Wearable) => boolean,
): Wearable {
  const items = itemsFor(table, place, race);
  const matches = items.filter(({ id, name }) => String(id) === wanted || name.toLowerCase() === wanted.toLowerCase());
  const item = matches.find(hasModel) ?? matches[0];
  if (item) return item;
  const names = items.map(({ name }) => name);
  const advice = didYouMean(meantBy(wanted, names));
  throw createOptionError(place.id, `${table.resource} has no item "${wanted}" that goes there${advice}`);
}

/** For each model's file, the name of the first item that uses it on one of these races. */
export function namesByModel(table: KnownTable, races: readonly number[]): Map<string, string> {
  const items = [...HANDS, ...ARMOUR].flatMap((place) => races.flatMap((race) => itemsFor(table, place, race)));
  return new Map(items.toReversed().map(({ reference, name }) => [reference, name]));
}

/** The resource number's digits ABBBBCCD name the file. Armour has a file for each race. */
function modelOf(row: Row, race: number): string {
  const digits = String(row[Item.resource]).padStart(8, '0');
  const isHeld = Number(row[Item.slot]) <= LAST_HELD_SLOT;
  const series = String(Number(digits.slice(-7, -3)) + (isHeld ? 0 : race)).padStart(4, '0');
  return `item/${digits.slice(0, -7)}_${series}_${digits.slice(-3, -1)}_${digits.slice(-1)}.${isHeld ? 'n3cplug' : 'n3cpart'}`;
}
