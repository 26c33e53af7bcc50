import { transcodeMarkedFile } from '../../../bytes/code-pages.js';
import { extensionOf, withoutExtension } from '../../../names.js';
import type { Pace } from '../../lifting.js';
import { Findings } from '../../findings.js';
import { modelPrefixesOf } from '../creature/held-items.js';
import { FIRST_CLOTHING, readItem, readLook } from '../creature/look.js';
import { Outfit } from '../creature/outfit.js';
import { threeDigits } from '../creature/slots.js';
import { numberField, textField, type GffStruct } from '../formats/gff.js';
import { toResref } from '../formats/resource-types.js';
import type { Library } from '../library.js';
import { wornSlotOf } from '../objects/items.js';
import { bytesOf, familyOf, type Family } from './families.js';
import { keywordMentions, soundSetEntries, type Mention } from './mentions.js';
import { modelMentions } from './model-mentions.js';

/** A body part's model or PLT: its sex, race, and slot with number. */
const PART_NAME = /^p([mf])([a-z0-9])\d+_([a-z]+_?\d{3,})$/;
export const ITEM_NAME_FIELDS = ['EquippedRes', 'InventoryRes'];
/** The fields of a creature that are rows of a table. */
const CREATURE_ROW_FIELDS = {
  Appearance_Type: 'appearance',
  PortraitId: 'portraits',
  SoundSetFile: 'soundset',
  Wings: 'wingmodel',
  Wings_New: 'wingmodel',
  Tail: 'tailmodel',
  Tail_New: 'tailmodel',
} as const;

const NAMING_TYPES = ['mdl', 'mtr', 'txi', 'ssf'];
const BLUEPRINT_TYPES = ['utc', 'uti', 'utp', 'git'];
const FILES_PER_STEP = 50;

/** Text that an editor saved as Unicode, in the single bytes that the game reads. Places in a file count in these. */
export function editableBytes(file: string, stored: Uint8Array): Uint8Array {
  return (NAMING_TYPES.includes(extensionOf(file)) && transcodeMarkedFile(stored)) || stored;
}

export function mentionsIn(file: string, stored: Uint8Array): Mention[] {
  const bytes = editableBytes(file, stored);
  const extension = extensionOf(file);
  if (extension === 'mdl') return modelMentions(bytes, file);
  if (extension === 'ssf') return soundSetEntries(bytes, file).filter(({ name }) => name !== '');
  return extension === 'mtr' || extension === 'txi' ? keywordMentions(bytes, extension) : [];
}

/** What the target asks for, whether or not it has it. A file or row that it asks for and lacks is not free. */
export class Demands {
  private readonly asked = new Set<string>();
  /** By slot and number, the sex and race of each part model that the target has. */
  private readonly parts = new Map<string, string[]>();

  private constructor(private readonly target: Library) {}

  static async survey(target: Library, pace: Pace): Promise<Demands> {
    const demands = new Demands(target);
    const files = [...NAMING_TYPES, ...BLUEPRINT_TYPES].flatMap((type) => target.resources.list('', type));
    for (const [done, file] of files.entries()) {
      if (done % FILES_PER_STEP === 0) await pace('Reading what the target uses', done, files.length);
      try {
        demands.readFile(file);
      } catch {
        // A damaged file shows nothing, so there is nothing of it to change.
      }
    }
    demands.readTables();
    return demands;
  }

  /** Whether a file that the target lacks would change something that it shows. */
  wouldChange(file: string): boolean {
    const name = withoutExtension(file);
    const isPlt = extensionOf(file) === 'plt';
    if (this.asked.has(`${familyOf(file)}:${name}`)) return true;
    if (isPlt && this.target.resources.has(`${name}.mdl`)) return true;
    const [, sex, race, part] = PART_NAME.exec(name) ?? [];
    if (!part || !(isPlt || extensionOf(file) === 'mdl')) return false;
    // A model may hide another phenotype's. Every race falls back on the human PLTs, and both sexes on the male's.
    const isReached = (body: string): boolean =>
      body === sex! + race! || (isPlt && race === 'h' && (sex === 'm' || body.startsWith('f')));
    return this.asked.has(`part:${part}`) || (this.parts.get(part) ?? []).some(isReached);
  }

  /** Whether any body has a model for a slot and number, such as `chest012`. */
  hasPart(part: string): boolean {
    return this.parts.has(part);
  }

  usesRow(table: string, row: number): boolean {
    return this.asked.has(`${table}:${row}`);
  }

  private ask(kind: Family, name: string | undefined): void {
    if (name) this.asked.add(`${kind}:${toResref(name)}`);
  }

  private readFile(file: string): void {
    if (BLUEPRINT_TYPES.includes(extensionOf(file))) return this.readStruct(this.target.gff(file)!.root);
    const [, sex, race, part] = (extensionOf(file) === 'mdl' && PART_NAME.exec(withoutExtension(file))) || [];
    if (part) this.parts.set(part, [...(this.parts.get(part) ?? []), sex! + race!]);
    for (const { family, name } of mentionsIn(file, bytesOf(this.target.resources, file)!)) this.ask(family, name);
  }

  private readStruct(struct: GffStruct): void {
    for (const label of ITEM_NAME_FIELDS) this.ask('item', textField(struct, label));
    for (const [label, table] of Object.entries({ ...CREATURE_ROW_FIELDS, BaseItem: 'baseitems' })) {
      if (struct.fields.has(label)) this.asked.add(`${table}:${numberField(struct, label)}`);
    }
    if (struct.fields.has('Static')) this.asked.add(`placeables:${numberField(struct, 'Appearance')}`);
    if (struct.fields.has('BaseItem')) this.readItem(struct);
    if (struct.fields.has('Appearance_Type')) this.readBody(struct);
    for (const field of struct.fields.values()) {
      if (field.type === 'list') for (const entry of field.value) this.readStruct(entry);
    }
  }

  private readBody(creature: GffStruct): void {
    let outfit: Outfit;
    try {
      outfit = new Outfit(
        this.target,
        new Findings(),
        readLook(creature, () => undefined),
        {},
        '',
      );
    } catch {
      // It has no row, and so no body. The area that it stands in may hold others.
      return;
    }
    for (const { name, number } of [...outfit.slots, { name: 'head', number: outfit.head }]) {
      for (const prefix of outfit.bodyType?.modelPrefixes ?? [])
        this.ask('model', `${prefix}_${name}${threeDigits(number)}`);
    }
  }

  private readItem(struct: GffStruct): void {
    const { baseItem, modelParts, armourParts } = readItem(struct);
    const [capart, baseItems] = [this.target.tableIfSound('capart'), this.target.tableIfSound('baseitems')];
    for (const [row, number] of armourParts.entries()) {
      if (number >= FIRST_CLOTHING)
        this.asked.add(`part:${capart?.text(row, 'MDLNAME')?.toLowerCase()}${threeDigits(number)}`);
    }
    if (!baseItems) return;
    if (wornSlotOf(baseItems, baseItem) === 'cloak') this.asked.add(`cloakmodel:${modelParts[0]}`);
    for (const [part, prefix] of modelPrefixesOf(baseItems, baseItem).entries()) {
      this.ask('model', prefix + threeDigits(modelParts[part]!));
    }
  }

  /** A row that lacks its model shows nothing that could change, unless it is wings or a tail that a creature has. */
  private readTables(): void {
    const cells = (name: string, column: string): string[] => {
      const table = this.target.tableIfSound(name);
      return table?.rowsWith(column).map((row) => table.text(row, column)!) ?? [];
    };
    for (const name of ['wingmodel', 'tailmodel']) {
      const table = this.target.tableIfSound(name);
      const worn = table?.rowsWith('MODEL').filter((row) => this.usesRow(name, row)) ?? [];
      for (const row of worn) this.ask('model', table!.text(row, 'MODEL'));
    }
    for (const table of ['appearance', 'wingmodel', 'tailmodel', 'cloakmodel']) {
      for (const name of cells(table, 'ENVMAP')) this.ask('texture', name);
    }
    for (const name of cells('placeables', 'Reflection')) this.ask('texture', name);
    for (const number of cells('cloakmodel', 'TEXTURE')) this.ask('texture', `cloak_${threeDigits(Number(number))}`);
    for (const number of cells('cloakmodel', 'MODEL')) this.asked.add(`part:cloak_${threeDigits(Number(number))}`);
    for (const row of cells('appearance', 'SOUNDAPPTYPE')) this.asked.add(`appearancesndset:${row}`);
    for (const row of cells('appearance', 'FOOTSTEPTYPE')) this.asked.add(`footstepsounds:${row}`);
    for (const row of cells('placeables', 'SoundAppType')) this.asked.add(`placeableobjsnds:${row}`);
  }
}
