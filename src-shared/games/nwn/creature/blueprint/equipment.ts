import { FormatError } from '../../../../bytes/format-error.js';
import { createWarning, type Diagnostic } from '../../../../diagnostics/diagnostic.js';
import { listField, numberField, textField, type GffStruct } from '../../formats/gff.js';
import { toResref } from '../../formats/resource-types.js';
import { int, list, struct } from '../../writers/gff-builder.js';
import { EQUIPMENT_SLOTS, type EquipmentSlot } from '../look.js';
import { Draft } from './draft.js';
import { entryFor, isEmbedded, withContents, type ItemFiles } from './item-files.js';

/** The ends of new items' names. */
const ROLES: Record<EquipmentSlot, string> = { armour: 'arm', helmet: 'hlm', cloak: 'clk', right: 'rh', left: 'lh' };
const OTHER_ROLE = 'it';

/** Edits what a creature has equipped. Each change of an item makes a new blueprint, and the old one is left alone. */
export class Equipment {
  readonly warnings: Diagnostic[] = [];
  private entries: readonly GffStruct[];

  constructor(
    private readonly creature: Draft,
    private readonly items: ItemFiles,
  ) {
    this.entries = listField(creature, 'Equip_ItemList') ?? [];
  }

  /** Undefined when the slot is empty, or its blueprint cannot be read. */
  item(slot: EquipmentSlot): GffStruct | undefined {
    const entry = this.entry(slot);
    return !entry || isEmbedded(entry) ? entry : this.items.load(textField(entry, 'EquippedRes') ?? '');
  }

  takeOff(slot: EquipmentSlot): void {
    this.entries = this.entries.filter(({ id }) => id !== EQUIPMENT_SLOTS[slot]);
  }

  /** Takes a blueprint's name, with or without its extension. */
  putOn(slot: EquipmentSlot, blueprint: string): void {
    const name = toResref(blueprint.replace(/\.uti$/i, ''));
    if (!this.items.load(name)) throw new FormatError(`${name}.uti`, 'it is missing or damaged, so it cannot be worn');
    this.place(slot, name);
  }

  /** Edits the slot's item. Where that is not of the wanted base item, a plain new one takes its place. */
  edit(slot: EquipmentSlot, baseItem: number, change: (item: Draft) => void): void {
    const own = this.item(slot);
    const isKept = own !== undefined && (numberField(own, 'BaseItem') ?? -1) === baseItem;
    const item = new Draft(isKept ? own : struct({ BaseItem: int(baseItem) }));
    if (numberField(item, 'Hidden')) item.setNumber('Hidden', 'byte', 0);
    change(item);
    if (isKept && !item.isChanged) return;
    const before = this.entry(slot);
    if (before && !isKept) {
      const name = textField(before, 'EquippedRes') ?? textField(before, 'TemplateResRef') ?? 'an item';
      const message = `A plain new item takes the place of ${name}, and has none of its properties. Add them in the toolset`;
      this.warnings.push(createWarning('replaced-item', message, { data: { name } }));
    }
    this.place(slot, this.items.add(item, ROLES[slot]));
  }

  /** Stores the lists of items, with a blueprint for each item that the creature held whole. */
  finish(): void {
    const { creature, items } = this;
    const named = (entry: GffStruct, label: string, id: number, role: string): GffStruct => {
      if (isEmbedded(entry)) return entryFor(label, items.add(entry, role), id, entry);
      items.keep(textField(entry, label) ?? '');
      return entry;
    };
    const equipped = this.entries.map((entry) => named(entry, 'EquippedRes', entry.id, roleOf(entry)));
    creature.set('Equip_ItemList', list(equipped));
    const carried = listField(creature, 'ItemList')?.flatMap(withContents);
    if (carried)
      creature.set('ItemList', list(carried.map((entry, at) => named(entry, 'InventoryRes', at, OTHER_ROLE))));
  }

  private entry(slot: EquipmentSlot): GffStruct | undefined {
    return this.entries.find(({ id }) => id === EQUIPMENT_SLOTS[slot]);
  }

  private place(slot: EquipmentSlot, name: string): void {
    const before = this.entry(slot);
    const entry = entryFor('EquippedRes', name, EQUIPMENT_SLOTS[slot], before);
    this.entries = before
      ? this.entries.map((each) => (each === before ? entry : each))
      : [...this.entries, entry].toSorted((a, b) => a.id - b.id);
  }
}

function roleOf(entry: GffStruct): string {
  const slot = Object.entries(EQUIPMENT_SLOTS).find(([, id]) => id === entry.id)?.[0];
  return slot === undefined ? OTHER_ROLE : ROLES[slot as EquipmentSlot];
}
