import type { Options } from '../../controls.js';
import type { Findings } from '../../findings.js';
import { createOptionError } from '../../option-error.js';
import type { GffStruct } from '../formats/gff.js';
import { toResref } from '../formats/resource-types.js';
import type { TwoDa } from '../formats/two-da.js';
import type { Library } from '../library.js';
import { DYES, type DyeId, type Dyes } from '../palettes.js';
import { requireAppearance, type Appearance } from './appearance.js';
import { BodyType, numbersAfter } from './body-type.js';
import { modelPrefixesOf, type Hand } from './held-items.js';
import { BARE_ITEM, readItem, wornPart, type Item, type Look } from './look.js';
import { ROBE_ROW, SLOT_FIELDS } from './slots.js';

/** The option value for an empty equipment slot. */
export const NONE = 'none';

export interface BodySlot {
  /** The word in its models' names, such as `chest`. It is also the option's id. */
  readonly name: string;
  /** Its row in capart.2da. */
  readonly row: number;
  readonly hook: string;
  readonly number: number;
}

export function numberOption(options: Options, id: string): number | undefined {
  const value = options[id];
  if (value === undefined) return undefined;
  if (value === NONE) return 0;
  if (!/^\d{1,9}$/.test(value)) throw createOptionError(id, `"${value}" is not a whole number`);
  return Number(value);
}

/** The colours that the options set. `owner` is an item's option id and a dot, or nothing for the body. */
export function dyeOptions(options: Options, owner = ''): Dyes {
  const dyes: Partial<Record<DyeId, number>> = {};
  for (const { id } of DYES) if (owner + id in options) dyes[id] = numberOption(options, owner + id);
  return dyes;
}

export function loadItem({ resources, locale }: Library, findings: Findings, resref: string): GffStruct | undefined {
  const wanted = resources.wantedAs('item');
  return findings.need(resref, () => wanted.load(`${toResref(resref)}.uti`, locale.readGff), wanted)?.root;
}

/** A creature's look with the user's options laid over it, and the tables consulted. */
export class Outfit {
  readonly appearanceRow: number;
  readonly appearance: Appearance;
  readonly phenotype: number;
  /** Undefined unless the body is part-based. */
  readonly bodyType?: BodyType;
  readonly slots: readonly BodySlot[];
  readonly armour?: Item;

  constructor(
    readonly library: Library,
    private readonly findings: Findings,
    readonly look: Look,
    readonly options: Options,
    subject: string,
  ) {
    this.appearanceRow = this.option('race') ?? look.appearance;
    if (this.appearanceRow >= 0) library.resources.useRow('appearance', this.appearanceRow);
    this.appearance = requireAppearance(library, this.appearanceRow, subject);
    this.phenotype = this.option('phenotype') ?? look.phenotype;
    this.slots = [];
    if (!this.appearance.isPartBased) return;

    const sex = options['sex'] ?? (look.isFemale ? 'female' : 'male');
    if (sex !== 'female' && sex !== 'male') throw createOptionError('sex', `"${sex}" is neither male nor female`);
    const phenotypes = library.tableIfSound('phenotype');
    this.bodyType = new BodyType(
      library.resources,
      sex === 'female' ? 'f' : 'm',
      this.appearance.race,
      this.phenotype,
      phenotypes,
    );
    this.armour = this.chooseArmour();

    const capart = this.table('capart');
    const dressed = { ...look, equipment: { armour: this.armour } };
    this.slots = SLOT_FIELDS.flatMap((_, row) => {
      const name = capart?.text(row, 'MDLNAME')?.toLowerCase();
      const hook = capart?.text(row, 'NODENAME');
      return name && hook ? [{ name, row, hook, number: this.option(name) ?? wornPart(dressed, row) }] : [];
    });
  }

  get head(): number {
    return this.option('head') ?? this.look.head;
  }

  get robe(): number {
    return this.option('robe') ?? this.armour?.armourParts[ROBE_ROW] ?? 0;
  }

  appendage(slot: 'wings' | 'tail'): number {
    const isAllowed = slot === 'wings' ? this.appearance.allowsWings : this.appearance.allowsTail;
    return isAllowed ? (this.option(slot) ?? this.look[slot]) : 0;
  }

  /** A helmet's model number, or a cloak's row of cloakmodel.2da. Zero is none. */
  worn(slot: 'helmet' | 'cloak'): number {
    return this.option(slot) ?? this.look.equipment[slot]?.modelParts[0] ?? 0;
  }

  held(hand: Hand): Pick<Item, 'baseItem' | 'modelParts'> | undefined {
    const own = this.look.equipment[hand];
    if (this.options[hand] === NONE || !this.appearance.showsWeapons) return undefined;
    const baseItem = this.option(hand) ?? own?.baseItem;
    const baseItems = baseItem === undefined ? undefined : this.table('baseitems');
    if (baseItem === undefined || !baseItems) return undefined;
    const modelParts = modelPrefixesOf(baseItems, baseItem).map((prefix, part) => {
      const chosen =
        this.option(`${hand}.${part + 1}`) ?? (baseItem === own?.baseItem ? own.modelParts[part] : undefined);
      return chosen ?? numbersAfter(this.library.resources, prefix)[0] ?? 1;
    });
    return { baseItem, modelParts };
  }

  /** The colours of the body, or of the part in one row of capart.2da. */
  bodyDyes(row?: number): Dyes {
    return {
      ...this.look.dyes,
      ...this.armour?.dyes,
      ...this.armour?.partDyes[row ?? -1],
      ...dyeOptions(this.options),
    };
  }

  /** An item has its own cloth, leather and metal. One that the user tries on starts with the armour's. */
  itemDyes(slot: 'helmet' | 'cloak' | Hand): Dyes {
    return { ...this.bodyDyes(), ...this.look.equipment[slot]?.dyes, ...dyeOptions(this.options, `${slot}.`) };
  }

  /** A table that the look needs, so that its lack is reported. */
  table(name: string): TwoDa | undefined {
    const wanted = this.library.resources.wantedAs('table');
    return this.findings.need(`${name}.2da`, () => wanted.load(`${name}.2da`, this.library.locale.readTwoDa), wanted);
  }

  private option(id: string): number | undefined {
    return numberOption(this.options, id);
  }

  private chooseArmour(): Item | undefined {
    const chosen = this.options['armour'];
    if (!chosen) return this.look.equipment.armour;
    if (chosen === NONE) return undefined;
    const blueprint = loadItem(this.library, this.findings, toResref(chosen.replace(/\.uti$/i, '')));
    return blueprint ? readItem(blueprint) : BARE_ITEM;
  }
}
