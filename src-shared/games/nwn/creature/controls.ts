import { counted } from '../../../names.js';
import type { Choice, ChoiceControl, Control, ControlGroup, Picture, Remedy } from '../../controls.js';
import { dyeControl } from '../dye-controls.js';
import { localisedField, numberField } from '../formats/gff.js';
import { toResref } from '../formats/resource-types.js';
import { DYES, type Dyes } from '../palettes.js';
import { BodyType, numbersAfter } from './body-type.js';
import type { Dresser } from './dress.js';
import { ARMOUR_MODEL, holdableIn, modelPrefixesOf, type Hand } from './held-items.js';
import { NONE, type Outfit } from './outfit.js';
import { cloakPicture, heldPicture, modelPicture, optionsOfDyes, wholeItemPicture } from './pictures.js';
import { ROBE_ROW, SLOT_FIELDS, threeDigits, twinRow } from './slots.js';

const NO_PART: Choice = { value: '0', label: 'None' };
const NO_ITEM: Choice = { value: NONE, label: 'None' };
/** Rows of capart.2da, from the top of the body down. */
const SLOT_ORDER = [9, 7, 8, 6, 14, 15, 12, 13, 10, 11, 16, 17, 5, 4, 2, 3, 0, 1];
const BODY_LAYERS = new Set(['skin', 'hair', 'tattoo1', 'tattoo2']);
const ITEM_PART_LABELS = ['Bottom', 'Middle', 'Top'];

function numbered(number: number, picture: Picture): Choice {
  return { value: String(number), label: threeDigits(number), picture };
}

function armourChoice(value: string, label: string): Choice {
  return { value, label, picture: { options: { armour: value } } };
}

/** Makes a control a grid of numbered models, in these colours. */
function pictured(control: ChoiceControl, dyes: Dyes): ChoiceControl {
  return { ...control, pictureOptions: optionsOfDyes(dyes), takesNumbers: true };
}

/** Describes what can be changed on a creature. Only what has a model is offered. */
export class CreatureControls {
  constructor(
    private readonly outfit: Outfit,
    private readonly dresser: Dresser,
  ) {}

  groups(): ControlGroup[] {
    const { bodyType, appearance } = this.outfit;
    const equipment = [
      ...(bodyType ? this.garments(bodyType) : []),
      ...(appearance.showsWeapons ? [...this.hand('right'), ...this.hand('left')] : []),
      ...(appearance.allowsWings ? [this.appendage('wings', 'Wings', 'wingmodel')] : []),
      ...(appearance.allowsTail ? [this.appendage('tail', 'Tail', 'tailmodel')] : []),
    ];
    const groups: ControlGroup[] = [
      { title: 'Body', controls: bodyType ? this.body(bodyType) : [] },
      { title: 'Colours', controls: this.bodyColours() },
      { title: 'Equipment', controls: equipment },
      { title: 'Helmet colours', controls: this.itemColours('helmet') },
      { title: 'Cloak colours', controls: this.itemColours('cloak') },
      { title: 'Parts', controls: bodyType ? this.parts(bodyType) : [] },
    ];
    return groups.filter(({ controls }) => controls.length > 0);
  }

  /** Every armour blueprint. It reads all item blueprints, so it is not part of `groups`. */
  armours(): Choice[] {
    const { library } = this.outfit;
    const baseItems = library.tableIfSound('baseitems');
    const armours = library.resources.list('', 'uti').flatMap((name) => {
      try {
        const { root } = library.gff(name)!;
        if (baseItems?.number(numberField(root, 'BaseItem') ?? -1, 'ModelType') !== ARMOUR_MODEL) return [];
        const title = library.locale.talk.localise(localisedField(root, 'LocalizedName'));
        return [armourChoice(name, title ? `${title} (${name})` : name)];
      } catch {
        // A damaged blueprint is not worth offering. Opening it shows why.
        return [];
      }
    });
    return [...this.ownArmour(), NO_ITEM, ...armours.toSorted((a, b) => a.label.localeCompare(b.label))];
  }

  remedies(): Remedy[] {
    const { bodyType } = this.outfit;
    if (!bodyType) return [];
    const absent = [this.head(bodyType), ...this.parts(bodyType)].filter(({ idle, missing }) => missing && !idle);
    const options = absent.flatMap(({ id }) => {
      const standIn = bodyType.standIn(id);
      return standIn === undefined ? [] : [[id, String(standIn)] as const];
    });
    if (options.length === 0) return [];
    const problem = `${counted(options.length, 'part has', 'parts have')} no model for this body.`;
    return [{ problem, action: 'Use parts that exist', options: Object.fromEntries(options) }];
  }

  private body(bodyType: BodyType): Control[] {
    const { library, appearanceRow, phenotype } = this.outfit;
    const { resources } = library;
    const appearances = library.table('appearance')!;
    const races = appearances.rowsWith('MODELTYPE').filter((row) => {
      if (!/^p/i.test(appearances.text(row, 'MODELTYPE')!)) return false;
      return resources.has(`p${bodyType.sex}${appearances.text(row, 'RACE')?.toLowerCase()}0.mdl`);
    });
    const phenotypes = library.tableIfSound('phenotype');
    const builds = (phenotypes?.rowsWith('Label') ?? []).filter((row) =>
      resources.has(`${bodyType.prefixOf(row)}.mdl`),
    );
    const sexes = (['male', 'female'] as const).filter((sex) => {
      const { skeleton } = new BodyType(resources, sex === 'male' ? 'm' : 'f', bodyType.race, phenotype, phenotypes);
      return resources.has(`${skeleton}.mdl`);
    });
    return [
      this.choice(
        'race',
        'Race',
        appearanceRow,
        races.map((row) => ({ value: String(row), label: library.rowName(appearances, row, 'STRING_REF') })),
      ),
      this.choice(
        'sex',
        'Sex',
        bodyType.sex === 'f' ? 'female' : 'male',
        sexes.map((value) => ({ value, label: value === 'male' ? 'Male' : 'Female' })),
      ),
      this.choice(
        'phenotype',
        'Phenotype',
        phenotype,
        builds.map((row) => ({ value: String(row), label: library.rowName(phenotypes!, row, 'Name') })),
      ),
      this.head(bodyType),
    ];
  }

  private head(bodyType: BodyType): ChoiceControl {
    return this.part(bodyType, 'head', 'Head', this.outfit.head);
  }

  private parts(bodyType: BodyType): ChoiceControl[] {
    const slots = this.outfit.slots.toSorted((a, b) => SLOT_ORDER.indexOf(a.row) - SLOT_ORDER.indexOf(b.row));
    return slots.map(({ name, row, number }) => ({
      ...this.part(bodyType, name, SLOT_FIELDS[row]!.label, number, row),
      twin: slots.find((other) => other.row === twinRow(row))?.name,
    }));
  }

  private part(bodyType: BodyType, slot: string, label: string, number: number, row?: number): ChoiceControl {
    const numbers = bodyType.numbersOf(slot).filter(Boolean);
    const choices = numbers.map((each) => numbered(each, modelPicture(bodyType.model(slot + threeDigits(each)))));
    return pictured(this.choice(slot, label, number, [NO_PART, ...choices]), this.outfit.bodyDyes(row));
  }

  private garments(bodyType: BodyType): Control[] {
    const { outfit } = this;
    const { library, options } = outfit;
    const chosen = options['armour'] ?? this.ownArmour()[0]?.value ?? NONE;
    const tried = chosen && chosen !== NONE ? [armourChoice(chosen, chosen)] : [];
    const dyes = DYES.map(({ id }) => id).filter((id) => !BODY_LAYERS.has(id));
    const resets = ['robe', ...dyes, ...outfit.slots.map(({ name }) => name)];
    const kept = Object.entries(options).filter(([id]) => id !== 'armour' && !resets.includes(id));
    const armour = this.choice('armour', 'Armour', chosen, [...this.ownArmour(), NO_ITEM, ...tried]);
    const helmets = numbersAfter(library.resources, 'helm_')
      .filter(Boolean)
      .map((number) => numbered(number, modelPicture(`helm_${threeDigits(number)}`)));
    return [
      { ...armour, hasMore: true, resets, pictureOptions: Object.fromEntries(kept) },
      this.part(bodyType, 'robe', 'Robe', outfit.robe, ROBE_ROW),
      pictured(
        this.choice('helmet', 'Helmet', outfit.worn('helmet'), [NO_PART, ...helmets]),
        outfit.itemDyes('helmet'),
      ),
      this.cloak(bodyType),
    ];
  }

  private cloak(bodyType: BodyType): ChoiceControl {
    const { outfit } = this;
    const cloaks = outfit.library.tableIfSound('cloakmodel');
    const models = new Set(bodyType.numbersOf('cloak_'));
    const choices = (cloaks?.rowsWith('MODEL') ?? []).flatMap((row) => {
      const number = cloaks!.number(row, 'MODEL')!;
      if (row === 0 || !models.has(number)) return [];
      return {
        ...this.row('cloakmodel', row),
        picture: cloakPicture(bodyType.model(`cloak_${threeDigits(number)}`), row),
      };
    });
    return pictured(
      this.choice('cloak', 'Cloak', outfit.worn('cloak'), [NO_PART, ...choices]),
      outfit.itemDyes('cloak'),
    );
  }

  private ownArmour(): Choice[] {
    return this.outfit.look.equipment.armour ? [armourChoice('', 'As worn')] : [];
  }

  private hand(hand: Hand): Control[] {
    const { library } = this.outfit;
    const baseItems = library.tableIfSound('baseitems');
    if (!baseItems) return [];
    const item = this.outfit.held(hand);
    const types = holdableIn(library.resources, baseItems, hand).map((row) => ({
      value: String(row),
      label: library.rowName(baseItems, row, 'Name'),
      picture: wholeItemPicture(library.resources, modelPrefixesOf(baseItems, row)),
    }));
    const label = hand === 'right' ? 'Right hand item' : 'Left hand item';
    const resets = ITEM_PART_LABELS.map((_, part) => `${hand}.${part + 1}`);
    const prefixes = item ? modelPrefixesOf(baseItems, item.baseItem) : [];
    const dyes = this.outfit.itemDyes(hand);
    return [
      { ...pictured(this.choice(hand, label, item?.baseItem ?? NONE, [NO_ITEM, ...types]), dyes), resets },
      ...prefixes.map((prefix, part) => {
        const partLabel = `${hand === 'right' ? 'Right' : 'Left'}: ${(prefixes.length > 1 ? ITEM_PART_LABELS[part]! : 'Model').toLowerCase()}`;
        const choices = numbersAfter(library.resources, prefix).map((each) =>
          numbered(each, heldPicture(prefix + threeDigits(each))),
        );
        return pictured(this.choice(resets[part]!, partLabel, item!.modelParts[part]!, choices), dyes);
      }),
    ];
  }

  private appendage(slot: 'wings' | 'tail', label: string, tableName: string): ChoiceControl {
    const { library } = this.outfit;
    const table = library.tableIfSound(tableName);
    const exists = (row: number): boolean => library.resources.has(`${toResref(table!.text(row, 'MODEL')!)}.mdl`);
    const rows = (table?.rowsWith('MODEL') ?? []).filter((row) => row > 0 && exists(row));
    const choices = rows.map((row) => ({
      ...this.row(tableName, row),
      picture: modelPicture(table!.text(row, 'MODEL')!),
    }));
    return pictured(
      this.choice(slot, label, this.outfit.appendage(slot), [NO_PART, ...choices]),
      this.outfit.bodyDyes(),
    );
  }

  private row(tableName: string, row: number): Choice {
    const label = this.outfit.library.table(tableName)?.text(row, 'LABEL')?.replaceAll('_', ' ');
    return { value: String(row), label: `${row} ${label ?? ''}`.trim() };
  }

  private bodyColours(): Control[] {
    const { textures } = this.dresser.figure.materials;
    const ownedByItems = new Set([this.dresser.textures.get('helmet'), this.dresser.textures.get('cloak')]);
    const shows = (layer: number): boolean =>
      textures.images.some(({ resource }) => {
        const follows = BODY_LAYERS.has(DYES[layer]!.id) || !ownedByItems.has(resource);
        return follows && textures.layersOf(resource).includes(layer);
      });
    return [...DYES.keys()].flatMap((layer) => {
      if (!this.outfit.bodyType && !shows(layer)) return [];
      const idle = shows(layer) ? undefined : 'Nothing on show has this colour';
      return { ...dyeControl(layer, this.outfit.bodyDyes(), textures.palettes), idle };
    });
  }

  private itemColours(slot: 'helmet' | 'cloak'): Control[] {
    const { textures } = this.dresser.figure.materials;
    const layers = textures
      .layersOf(this.dresser.textures.get(slot) ?? '')
      .filter((layer) => !BODY_LAYERS.has(DYES[layer]!.id));
    return layers.map((layer) => dyeControl(layer, this.outfit.itemDyes(slot), textures.palettes, `${slot}.`));
  }

  /** A value that is not among the choices is added to them, marked as missing. */
  private choice(id: string, label: string, current: string | number, choices: readonly Choice[]): ChoiceControl {
    const value = String(current);
    const missing = !choices.some((choice) => choice.value === value);
    const coveredBy = this.dresser.hidden.get(id);
    return {
      kind: 'choice',
      id,
      label,
      value,
      choices: missing ? [{ value, label: `${value} (missing)` }, ...choices] : choices,
      missing,
      idle: coveredBy && `Hidden by the ${coveredBy}`,
    };
  }
}
