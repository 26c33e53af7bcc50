import { modelPrefixesOf } from '../creature/held-items.js';
import { FIRST_CLOTHING, type Item } from '../creature/look.js';
import { threeDigits } from '../creature/slots.js';
import { racesOf } from '../creature/wearable.js';
import { toResref } from '../formats/resource-types.js';
import type { TwoDa } from '../formats/two-da.js';
import type { Library } from '../library.js';
import { ITEM_TABLE, itemModelsOf, modelNameOf, wornSlotOf } from '../objects/items.js';
import { needFile, noteFile, noteTexture } from './naming.js';
import { ROLE } from './roles.js';
import { noteNumberedRow } from './tables.js';

/** The normal and the large build, which are those that a player can pick. */
const PHENOTYPES = [0, 2];

/** Finding the races takes a pass over all of appearance.2da. */
const prefixesByTable = new WeakMap<TwoDa, string[]>();

/** An item's icons and models. Armour and cloaks have models for each body, and no one body is missed. */
export function followItem(library: Library, item: Item, subject: string): void {
  const { resources } = library;
  const baseItems = library.requireTable(ITEM_TABLE, subject);
  if (item.baseItem < 0) return;
  if (item.baseItem >= baseItems.rowCount) return resources.wantedAs('row').miss(`${ITEM_TABLE}:${item.baseItem}`);
  resources.wantedAs(ROLE.kind).useRow(ITEM_TABLE, item.baseItem);

  const slot = wornSlotOf(baseItems, item.baseItem);
  if (slot) {
    const parts = slot === 'armour' ? armourPartsOf(library, item) : cloakPartsOf(library, item);
    for (const prefix of bodyPrefixesOf(library)) {
      for (const part of parts) noteFile(resources, ROLE.fitting, `${prefix}_${part}`, 'mdl');
    }
    return;
  }
  for (const part of itemModelsOf(library, baseItems, item)) needFile(resources, 'model', modelNameOf(part), 'mdl');
  for (const [part, prefix] of modelPrefixesOf(baseItems, item.baseItem).entries()) {
    noteTexture(resources, 'icon', `i${prefix}${threeDigits(item.modelParts[part] ?? 0)}`);
  }
}

/** Whether an armour or a cloak has a part with no model for any body of the normal build. */
export function hasMissingPart(library: Library, item: Item): boolean {
  const baseItems = library.tableIfSound(ITEM_TABLE);
  const slot = baseItems && item.baseItem >= 0 ? wornSlotOf(baseItems, item.baseItem) : undefined;
  if (!slot) return false;
  const prefixes = bodyPrefixesOf(library).filter((prefix) => prefix.endsWith('0'));
  const parts = slot === 'armour' ? armourPartsOf(library, item) : cloakPartsOf(library, item);
  return parts.some(
    (part) => !prefixes.some((prefix) => library.resources.has(`${toResref(`${prefix}_${part}`)}.mdl`)),
  );
}

function armourPartsOf(library: Library, { armourParts }: Item): string[] {
  const capart = library.tableIfSound('capart');
  return armourParts.flatMap((number, row) => {
    const slot = number >= FIRST_CLOTHING ? capart?.text(row, 'MDLNAME') : undefined;
    return slot ? slot + threeDigits(number) : [];
  });
}

function cloakPartsOf(library: Library, { modelParts: [row = 0] }: Item): string[] {
  noteNumberedRow(library, 'cloakmodel', row);
  const number = library.tableIfSound('cloakmodel')?.number(row, 'MODEL');
  return number === undefined ? [] : [`cloak_${threeDigits(number)}`];
}

function bodyPrefixesOf(library: Library): string[] {
  const table = library.tableIfSound('appearance');
  if (!table) return [];
  if (!prefixesByTable.has(table)) {
    prefixesByTable.set(
      table,
      [...racesOf(library).keys()].flatMap((race) =>
        PHENOTYPES.flatMap((build) => [`pm${race}${build}`, `pf${race}${build}`]),
      ),
    );
  }
  return prefixesByTable.get(table)!;
}
