import type { GffField } from '../../../src-shared/games/nwn/formats/gff.js';
import type { NamedBytes } from '../../../src-shared/games/nwn/writers/erf-writer.js';
import {
  byte,
  dword,
  int,
  list,
  locstring,
  resref,
  string,
  struct,
  word,
} from '../../../src-shared/games/nwn/writers/gff-builder.js';
import { writeGff } from '../../../src-shared/games/nwn/writers/gff-writer.js';
import { SLOTS, STYLE } from '../human/slots.js';
import { CLOTH, HAIR, LEATHER, METAL, rowOf, SKIN, TATTOO, trimRow } from './palettes.js';
import { APPEARANCE, BASE_ITEM } from './tables.js';

type Fields = Record<string, GffField>;

export interface Dyes {
  readonly cloth: readonly [keyof typeof CLOTH, keyof typeof CLOTH];
  readonly leather?: readonly [keyof typeof LEATHER, keyof typeof LEATHER];
  readonly metal?: readonly [keyof typeof METAL, keyof typeof METAL];
}

export interface Item {
  readonly resref: string;
  readonly name: string;
  readonly kind: keyof typeof BASE_ITEM;
  /** The model's numbers. For armour: the style of every part, then the robe's number. */
  readonly parts: readonly [number, ...number[]];
  readonly dyes?: Dyes;
}

export interface Person {
  readonly resref: string;
  readonly name: readonly [first: string, last: string];
  readonly female?: boolean;
  readonly large?: boolean;
  readonly head: number;
  readonly skin: keyof typeof SKIN;
  readonly hair: keyof typeof HAIR;
  readonly eyes: keyof typeof TATTOO;
  readonly wings?: number;
  readonly tail?: number;
  readonly equipment: readonly Item[];
}

const EQUIPMENT_SLOT: Record<Item['kind'], number> = {
  helmet: 0x01,
  armour: 0x02,
  longsword: 0x10,
  staff: 0x10,
  shield: 0x20,
  torch: 0x20,
  cloak: 0x40,
};

export function gffFile(name: string, fields: Fields): NamedBytes {
  return { name, bytes: writeGff({ kind: name.slice(-3).toUpperCase(), root: struct(fields) }) };
}

function dyeFields({ cloth, leather = ['saddle', 'peat'], metal = ['steel', 'gold'] }: Dyes): Fields {
  return {
    Cloth1Color: byte(rowOf(CLOTH, cloth[0])),
    Cloth2Color: byte(rowOf(CLOTH, cloth[1])),
    Leather1Color: byte(rowOf(LEATHER, leather[0])),
    Leather2Color: byte(rowOf(LEATHER, leather[1])),
    Metal1Color: byte(rowOf(METAL, metal[0])),
    Metal2Color: byte(trimRow(metal[1])),
  };
}

function itemFields(item: Item): Fields {
  const { name, kind, parts, dyes } = item;
  const model: [string, number][] =
    kind === 'armour'
      ? [
          ...SLOTS.map(([, , field]): [string, number] => [`ArmorPart_${field}`, parts[0]]),
          ['ArmorPart_Robe', parts[1] ?? 0],
        ]
      : parts.map((part, index) => [`ModelPart${index + 1}`, part]);
  return {
    TemplateResRef: resref(item.resref),
    LocalizedName: locstring(name),
    Tag: string(item.resref),
    BaseItem: int(BASE_ITEM[kind]),
    ...Object.fromEntries(model.map(([label, part]) => [label, byte(part)])),
    ...(dyes && dyeFields(dyes)),
  };
}

function personFields(person: Person, equip: (item: Item) => Fields): Fields {
  const bodyParts = SLOTS.map(([, , field, family]): [string, GffField] => [
    // The game's own files give the right foot an armour's label.
    field === 'RFoot' ? 'ArmorPart_RFoot' : `BodyPart_${field}`,
    byte(family === 'belt' || family === 'shoulder' ? 0 : STYLE.traveller),
  ]);
  return {
    FirstName: locstring(person.name[0]),
    LastName: locstring(person.name[1]),
    Tag: string(person.resref),
    Appearance_Type: word(APPEARANCE.human),
    Gender: byte(person.female ? 1 : 0),
    Phenotype: int(person.large ? 2 : 0),
    Appearance_Head: byte(person.head),
    ...Object.fromEntries(bodyParts),
    Color_Skin: byte(rowOf(SKIN, person.skin)),
    Color_Hair: byte(rowOf(HAIR, person.hair)),
    Color_Tattoo1: byte(rowOf(TATTOO, person.eyes)),
    Color_Tattoo2: byte(0),
    Wings_New: dword(person.wings ?? 0),
    Tail_New: dword(person.tail ?? 0),
    Equip_ItemList: list(person.equipment.map((item) => struct(equip(item), EQUIPMENT_SLOT[item.kind]))),
  };
}

export function itemFile(item: Item): NamedBytes {
  return gffFile(`${item.resref}.uti`, itemFields(item));
}

/** A creature's blueprint, and those of the items that it names. */
export function blueprintFiles(person: Person): NamedBytes[] {
  const fields = personFields(person, (item) => ({ EquippedRes: resref(item.resref) }));
  return [
    gffFile(`${person.resref}.utc`, { TemplateResRef: resref(person.resref), ...fields }),
    ...person.equipment.map(itemFile),
  ];
}

/** A player's character holds its items within itself. */
export function characterFile(person: Person): NamedBytes {
  return gffFile(`${person.resref}.bic`, { ...personFields(person, itemFields), IsPC: byte(1) });
}

export function animalFile(name: string, firstName: string, appearance: number): NamedBytes {
  return gffFile(`${name}.utc`, {
    TemplateResRef: resref(name),
    FirstName: locstring(firstName),
    Tag: string(name),
    Appearance_Type: word(appearance),
    Gender: byte(0),
    Equip_ItemList: list([]),
  });
}
