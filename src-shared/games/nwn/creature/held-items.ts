import type { Resources } from '../../resources.js';
import type { TwoDa } from '../formats/two-da.js';
import { numbersAfter } from './body-type.js';

/** Values of the columns ModelType and WeaponWield in baseitems.2da. */
const THREE_PART_MODEL = 2;
export const ARMOUR_MODEL = 3;
const WIELDED_AS_BOW = 5;
const WIELDED_AS_SHIELD = 7;

export type Hand = 'right' | 'left';

const HAND_BITS: Record<Hand, number> = { right: 0x10, left: 0x20 };

/** What the name of each of a base item's models starts with; a number follows. */
export function modelPrefixesOf(baseItems: TwoDa, row: number): string[] {
  const itemClass = baseItems.text(row, 'ItemClass')?.toLowerCase();
  const type = baseItems.number(row, 'ModelType');
  if (!itemClass || type === ARMOUR_MODEL) return [];
  return type === THREE_PART_MODEL ? ['b', 'm', 't'].map((part) => `${itemClass}_${part}_`) : [`${itemClass}_`];
}

/** A bow fills the right hand's slot, but the animations hold it in the left. */
export function placeOf(baseItems: TwoDa, row: number, hand: Hand): { slot: string; hook: string } {
  const wield = baseItems.number(row, 'WeaponWield');
  if (wield === WIELDED_AS_SHIELD) return { slot: 'shield', hook: 'lforearm' };
  return { slot: `weapon_${hand}`, hook: hand === 'left' || wield === WIELDED_AS_BOW ? 'lhand' : 'rhand' };
}

/** The base items that fit a hand and have a model. */
export function holdableIn(resources: Resources, baseItems: TwoDa, hand: Hand): number[] {
  return baseItems
    .rowsWith('ItemClass')
    .filter((row) => (baseItems.number(row, 'EquipableSlots') ?? 0) & HAND_BITS[hand])
    .filter((row) => numbersAfter(resources, ...modelPrefixesOf(baseItems, row)).length > 0);
}
