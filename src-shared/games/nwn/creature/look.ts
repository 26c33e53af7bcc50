import { listField, localisedField, numberField, textField, type GffStruct } from '../formats/gff.js';
import type { TalkTables } from '../install/talk-tables.js';
import type { DyeId, Dyes } from '../palettes.js';
import { isOptional, ROBE_ROW, SLOT_FIELDS } from './slots.js';

export interface Item {
  /** A row of baseitems.2da. */
  readonly baseItem: number;
  readonly modelParts: readonly number[];
  /** By row of capart.2da, the robe last. */
  readonly armourParts: readonly number[];
  readonly dyes: Dyes;
  /** By the same rows: colours that differ from the item's general ones. */
  readonly partDyes: readonly Dyes[];
}

/** The struct ids of the equipment slots that show. */
export const EQUIPMENT_SLOTS = { helmet: 0x01, armour: 0x02, right: 0x10, left: 0x20, cloak: 0x40 };
export type EquipmentSlot = keyof typeof EQUIPMENT_SLOTS;

/** All that decides how a creature looks. */
export interface Look {
  /** A row of appearance.2da. */
  readonly appearance: number;
  readonly isFemale: boolean;
  readonly phenotype: number;
  readonly head: number;
  /** By row of capart.2da. */
  readonly bodyParts: readonly number[];
  readonly dyes: Dyes;
  readonly wings: number;
  readonly tail: number;
  readonly equipment: Readonly<Partial<Record<EquipmentSlot, Item>>>;
}

/** In the order of the channels of per-part colours, which is not that of a PLT's layers. */
export const ITEM_DYES: readonly (readonly [DyeId, field: string])[] = [
  ['leather1', 'Leather1Color'],
  ['leather2', 'Leather2Color'],
  ['cloth1', 'Cloth1Color'],
  ['cloth2', 'Cloth2Color'],
  ['metal1', 'Metal1Color'],
  ['metal2', 'Metal2Color'],
];
export const BODY_DYES: readonly (readonly [DyeId, field: string])[] = [
  ['skin', 'Color_Skin'],
  ['hair', 'Color_Hair'],
  ['tattoo1', 'Color_Tattoo1'],
  ['tattoo2', 'Color_Tattoo2'],
];
/** By row of capart.2da. The game misnames the creature's right foot. */
export const BODY_PART_LABELS = SLOT_FIELDS.map(({ field }) =>
  field === 'RFoot' ? 'ArmorPart_RFoot' : `BodyPart_${field}`,
);
/** By the same rows, the robe last. */
export const ARMOUR_PART_LABELS = [...SLOT_FIELDS.map(({ field }) => field), 'Robe'].map(
  (field) => `ArmorPart_${field}`,
);
/** Armour numbers below this mean bare skin. */
export const FIRST_CLOTHING = 3;
const USE_GENERAL_COLOUR = 255;
const LABEL_LENGTH = 16;

export const BARE_ITEM: Item = { baseItem: -1, modelParts: [], armourParts: [], dyes: {}, partDyes: [] };

/** Part numbers above 255 are in a wider twin of the old field. */
export function wideLabel(label: string): string {
  return `x${label}`.slice(0, LABEL_LENGTH);
}

export function partDyeLabel(row: number, channel: number): string {
  return `APart_${row}_Col_${channel}`;
}

export function partField(struct: GffStruct, label: string): number | undefined {
  return numberField(struct, wideLabel(label)) ?? numberField(struct, label);
}

/** An item has a hundred colour fields, and lasts as long as its cached file does. */
const items = new WeakMap<GffStruct, Item>();

export function readItem(struct: GffStruct): Item {
  if (!items.has(struct)) items.set(struct, toItem(struct));
  return items.get(struct)!;
}

function toItem(struct: GffStruct): Item {
  const dyesOf = (colourOf: (field: string, channel: number) => number | undefined): Dyes =>
    Object.fromEntries(
      ITEM_DYES.flatMap(([id, field], channel) => {
        const colour = colourOf(field, channel);
        return colour === undefined ? [] : [[id, colour]];
      }),
    );
  return {
    baseItem: numberField(struct, 'BaseItem') ?? -1,
    modelParts: [1, 2, 3].map((part) => partField(struct, `ModelPart${part}`) ?? 0),
    armourParts: ARMOUR_PART_LABELS.map((label) => partField(struct, label) ?? 0),
    dyes: dyesOf((field) => numberField(struct, field)),
    partDyes: Array.from({ length: ROBE_ROW + 1 }, (_, row) =>
      dyesOf((_field, channel) => {
        const colour = numberField(struct, partDyeLabel(row, channel));
        return colour === USE_GENERAL_COLOUR ? undefined : colour;
      }),
    ),
  };
}

/** Reads a blueprint, a player's character or a placed creature. An absent field is as on a bare body. */
export function readLook(creature: GffStruct, loadItem: (resref: string) => GffStruct | undefined): Look {
  const number = (label: string): number | undefined => numberField(creature, label);
  const equipped = listField(creature, 'Equip_ItemList') ?? [];
  const equipment = Object.entries(EQUIPMENT_SLOTS).flatMap(([slot, id]) => {
    const entry = equipped.find((candidate) => candidate.id === id);
    // A blueprint names its items, and a character holds them whole.
    const resref = entry && !entry.fields.has('BaseItem') ? textField(entry, 'EquippedRes') : undefined;
    const item = resref === undefined ? entry : resref && loadItem(resref);
    return item && !numberField(item, 'Hidden') ? [[slot, readItem(item)] as const] : [];
  });
  return {
    appearance: number('Appearance_Type') ?? -1,
    isFemale: number('Gender') === 1,
    phenotype: number('Phenotype') ?? 0,
    head: partField(creature, 'Appearance_Head') ?? 1,
    bodyParts: SLOT_FIELDS.map(
      ({ field }, row) => partField(creature, BODY_PART_LABELS[row]!) ?? (isOptional(field) ? 0 : 1),
    ),
    dyes: Object.fromEntries(BODY_DYES.map(([id, label]) => [id, number(label) ?? 0])),
    wings: number('Wings_New') ?? number('Wings') ?? 0,
    tail: number('Tail_New') ?? number('Tail') ?? 0,
    equipment: Object.fromEntries(equipment),
  };
}

export function bareLook(appearance: number): Look {
  return { ...readLook({ id: 0, fields: new Map() }, () => undefined), appearance };
}

export function nameOfCreature(creature: GffStruct, talk: TalkTables): string | undefined {
  const names = ['FirstName', 'LastName'].map((label) => talk.localise(localisedField(creature, label)) ?? '');
  return names.join(' ').trim() || undefined;
}

/** The part that a slot shows. Armour numbers 1 and 2 mean bare skin, so there the body's own shows through. */
export function wornPart({ bodyParts, equipment }: Look, row: number): number {
  const own = bodyParts[row] ?? 0;
  const armour = equipment.armour?.armourParts[row] ?? 0;
  return armour >= FIRST_CLOTHING || own === 0 ? armour : own;
}
