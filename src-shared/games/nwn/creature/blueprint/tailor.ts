import { FormatError } from '../../../../bytes/format-error.js';
import { createWarning, type Diagnostic } from '../../../../diagnostics/diagnostic.js';
import { numberField } from '../../formats/gff.js';
import type { Dyes } from '../../palettes.js';
import type { Hand } from '../held-items.js';
import {
  ARMOUR_PART_LABELS,
  BODY_DYES,
  BODY_PART_LABELS,
  EQUIPMENT_SLOTS,
  FIRST_CLOTHING,
  ITEM_DYES,
  partDyeLabel,
  readItem,
  wornPart,
} from '../look.js';
import { dyeOptions, NONE, type Outfit } from '../outfit.js';
import { ROBE_ROW } from '../slots.js';
import type { Draft } from './draft.js';
import type { Equipment } from './equipment.js';

/** The value of ModelType in baseitems.2da for one model with colours. */
const LAYERED_MODEL = 1;
const BARE = 1;

/** Writes an outfit into a creature and its items, and touches only the fields that differ. */
export class Tailor {
  readonly warnings: Diagnostic[] = [];
  /** The colours that the user chose for the armour. */
  private readonly armourDyes: Dyes;

  constructor(
    private readonly outfit: Outfit,
    private readonly creature: Draft,
    private readonly equipment: Equipment,
  ) {
    const chosen = dyeOptions(outfit.options);
    this.armourDyes = Object.fromEntries(ITEM_DYES.flatMap(([id]) => (id in chosen ? [[id, chosen[id]]] : [])));
  }

  sew(): void {
    const { outfit, creature } = this;
    const { appearance, bodyType } = outfit;
    creature.setNumber('Appearance_Type', 'word', outfit.appearanceRow);
    creature.setNumber('Phenotype', 'int', outfit.phenotype);
    for (const [id, label] of BODY_DYES) {
      if (bodyType || id in outfit.options) creature.setNumber(label, 'byte', outfit.bodyDyes()[id] ?? 0);
    }
    creature.setAppendage('Wings', appearance.allowsWings ? outfit.appendage('wings') : outfit.look.wings);
    creature.setAppendage('Tail', appearance.allowsTail ? outfit.appendage('tail') : outfit.look.tail);

    if (bodyType) {
      // The genders past these two look male, and stay as they are.
      const isFemale = bodyType.sex === 'f';
      if (isFemale !== (numberField(creature, 'Gender') === 1)) creature.setNumber('Gender', 'byte', Number(isFemale));
      creature.setPart('Appearance_Head', outfit.head);
      this.sewBody();
      this.sewGarment('helmet');
      this.sewGarment('cloak');
    } else if (Object.keys(this.armourDyes).length > 0) {
      const message = 'Cloth, leather and metal colours were left out: only a part-based body takes them from armour';
      this.warnings.push(createWarning('omitted-content', message));
    }
    if (appearance.showsWeapons) for (const hand of ['right', 'left'] as const) this.sewHeld(hand);
  }

  /** Clothing goes into the armour, and bare parts into the creature. With no armour the creature takes all. */
  private sewBody(): void {
    const { outfit, creature, equipment } = this;
    const { armour, look } = outfit;
    const chosen = outfit.options['armour'];
    if (chosen === NONE) equipment.takeOff('armour');
    else if (chosen) equipment.putOn('armour', chosen);

    const hasArmour = armour !== undefined || outfit.robe > 0 || Object.values(this.armourDyes).some(Boolean);
    const changed = outfit.slots.filter(
      ({ row, number }) => number !== wornPart({ ...look, equipment: { armour } }, row),
    );
    const bodyParts = [...look.bodyParts];
    for (const { row, number } of changed) if (!hasArmour || number < FIRST_CLOTHING) bodyParts[row] = number;
    for (const [row, label] of BODY_PART_LABELS.entries()) creature.setPart(label, bodyParts[row]!);
    if (!hasArmour) return;

    equipment.edit('armour', armour?.baseItem ?? this.baseItemFor('armour'), (item) => {
      if (!armour)
        for (const [row, label] of ARMOUR_PART_LABELS.entries()) item.setPart(label, bodyParts[row] ? BARE : 0);
      const { armourParts, partDyes } = readItem(item);
      for (const { row, number } of changed) {
        const showsSkin = number > 0 && Math.max(number, armourParts[row]!) < FIRST_CLOTHING;
        if (!showsSkin)
          item.setPart(ARMOUR_PART_LABELS[row]!, number < FIRST_CLOTHING ? Math.min(number, BARE) : number);
      }
      if (outfit.robe !== armourParts[ROBE_ROW]) item.setPart(ARMOUR_PART_LABELS[ROBE_ROW]!, outfit.robe);
      dye(item, this.armourDyes, armour === undefined);
      // A chosen colour shows on every part, so it takes the place of those that single parts had.
      for (const [channel, [id]] of ITEM_DYES.entries()) {
        for (const [row, own] of partDyes.entries()) {
          if (id in own && (!armour || id in this.armourDyes)) item.remove(partDyeLabel(row, channel));
        }
      }
    });
  }

  private sewGarment(slot: 'helmet' | 'cloak'): void {
    const { outfit, equipment } = this;
    const own = outfit.look.equipment[slot];
    const number = outfit.worn(slot);
    if (number === 0) return slot in outfit.options ? equipment.takeOff(slot) : undefined;
    equipment.edit(slot, own?.baseItem ?? this.baseItemFor(slot), (item) => {
      item.setPart('ModelPart1', number);
      dye(item, own ? dyeOptions(outfit.options, `${slot}.`) : outfit.itemDyes(slot), own === undefined);
    });
  }

  private sewHeld(hand: Hand): void {
    const { outfit, equipment } = this;
    if (outfit.options[hand] === NONE) return equipment.takeOff(hand);
    const held = outfit.held(hand);
    if (!held) return;
    const isOwn = held.baseItem === outfit.look.equipment[hand]?.baseItem;
    const isLayered = outfit.library.table('baseitems')?.number(held.baseItem, 'ModelType') === LAYERED_MODEL;
    equipment.edit(hand, held.baseItem, (item) => {
      for (const [part, number] of held.modelParts.entries()) item.setPart(`ModelPart${part + 1}`, number);
      if (isLayered && !isOwn) dye(item, outfit.itemDyes(hand), true);
      else dye(item, dyeOptions(outfit.options, `${hand}.`), false);
    });
  }

  /** That of the item hidden in the slot, or else the first in baseitems.2da that fits it. */
  private baseItemFor(slot: 'armour' | 'helmet' | 'cloak'): number {
    const hidden = this.equipment.item(slot);
    const table = this.outfit.library.table('baseitems');
    const fits = (row: number): boolean => table!.number(row, 'EquipableSlots') === EQUIPMENT_SLOTS[slot];
    const row = (hidden && numberField(hidden, 'BaseItem')) ?? table?.rowsWith('EquipableSlots').find(fits);
    if (row === undefined) throw new FormatError('baseitems.2da', `it has no kind of item to make the ${slot} from`);
    return row;
  }
}

/** With `isWhole`, the colours that are not given become 0. */
function dye(item: Draft, dyes: Dyes, isWhole: boolean): void {
  for (const [id, label] of ITEM_DYES) if (isWhole || id in dyes) item.setNumber(label, 'byte', dyes[id] ?? 0);
}
