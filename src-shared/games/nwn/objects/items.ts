import { FormatError } from '../../../bytes/format-error.js';
import { withoutExtension } from '../../../names.js';
import type { ChoiceControl, Options } from '../../controls.js';
import type { Assembly } from '../../game.js';
import { Figure } from '../assembly/figure.js';
import { Findings } from '../../findings.js';
import { DEFAULT_ENVIRONMENT } from '../assembly/materials.js';
import { loadModel } from '../assembly/supermodels.js';
import { assembleLook } from '../creature/assemble-creature.js';
import { numbersAfter } from '../creature/body-type.js';
import { ARMOUR_MODEL, modelPrefixesOf } from '../creature/held-items.js';
import { BARE_ITEM, bareLook, readItem, type Item } from '../creature/look.js';
import { dyeOptions, numberOption, Outfit } from '../creature/outfit.js';
import { threeDigits } from '../creature/slots.js';
import { dyeControl } from '../dye-controls.js';
import { createEmptyRowError } from '../errors.js';
import { localisedField } from '../formats/gff.js';
import { toResref } from '../formats/resource-types.js';
import type { TwoDa } from '../formats/two-da.js';
import type { Library } from '../library.js';
import { requireBlueprint, requireRow, rowFileName, stand, toAssembly } from './common.js';

export const ITEM_TABLE = 'baseitems';

/** Its bit in the column EquipableSlots. */
const CLOAK_SLOT = 0x40;
const PART_LABELS = ['Bottom', 'Middle', 'Top'];

/** Armour and cloaks have no model but on a body. */
export function wornSlotOf(baseItems: TwoDa, row: number): 'armour' | 'cloak' | undefined {
  if (baseItems.number(row, 'ModelType') === ARMOUR_MODEL) return 'armour';
  return baseItems.number(row, 'EquipableSlots') === CLOAK_SLOT ? 'cloak' : undefined;
}

export function assembleItem(library: Library, name: string, options: Options): Assembly {
  const blueprint = requireBlueprint(library, name);
  const assembly = assembleOfKind(library, name, readItem(blueprint), options);
  return {
    ...assembly,
    title: library.locale.talk.localise(localisedField(blueprint, 'LocalizedName')) || assembly.title,
    scene: { ...assembly.scene, name: withoutExtension(name) },
  };
}

export function assembleBaseItem(library: Library, subject: string, row: number, options: Options): Assembly {
  return assembleOfKind(library, subject, { ...BARE_ITEM, baseItem: row }, options);
}

function assembleOfKind(library: Library, subject: string, item: Item, options: Options): Assembly {
  if (item.baseItem < 0) throw new FormatError(subject, 'it has no BaseItem, so it is not an item. Add that field');
  library.resources.useRow(ITEM_TABLE, item.baseItem);
  const baseItems = requireRow(library, ITEM_TABLE, item.baseItem, subject);
  const title = library.rowName(baseItems, item.baseItem, 'Name');
  const name = rowFileName(ITEM_TABLE, item.baseItem, title);
  const slot = wornSlotOf(baseItems, item.baseItem);
  const assembly = slot
    ? onBody(library, subject, { [slot]: item }, options)
    : alone(library, subject, baseItems, item, options);
  return { ...assembly, title, scene: { ...assembly.scene, name } };
}

/** Rings, potions and the like have only icons, and lie on the ground as their kind's default model. */
export function itemModelsOf(
  library: Library,
  baseItems: TwoDa,
  { baseItem, modelParts }: Item,
): { prefix: string; number?: number }[] {
  const { resources } = library;
  const prefixes = modelPrefixesOf(baseItems, baseItem);
  const standIn = baseItems.text(baseItem, 'DefaultModel');
  const parts = prefixes.map((prefix, part) => ({
    prefix,
    number: modelParts[part] ?? numbersAfter(resources, prefix)[0] ?? 1,
  }));
  const hasModels =
    parts.some((part) => resources.has(`${modelNameOf(part)}.mdl`)) || numbersAfter(resources, ...prefixes).length > 0;
  return hasModels || !standIn ? parts : [{ prefix: standIn }];
}

export function modelNameOf({ prefix, number }: { prefix: string; number?: number }): string {
  return toResref(number === undefined ? prefix : prefix + threeDigits(number));
}

function alone(library: Library, subject: string, baseItems: TwoDa, item: Item, options: Options): Assembly {
  const { resources } = library;
  const parts = itemModelsOf(library, baseItems, item).map((part, index) => {
    return part.number === undefined
      ? part
      : { ...part, number: numberOption(options, `part.${index + 1}`) ?? part.number };
  });
  if (parts.length === 0) throw createEmptyRowError(subject, ITEM_TABLE, item.baseItem);

  const findings = new Findings();
  const dyes = { ...item.dyes, ...dyeOptions(options) };
  const figure = new Figure(resources, findings, stand(`${ITEM_TABLE}.2da`), {});
  for (const [index, name] of parts.map(modelNameOf).entries()) {
    const model = loadModel(resources, findings, name);
    const slot = parts.length > 1 ? PART_LABELS[index]!.toLowerCase() : 'item';
    const texture = resources.has(`${name}.plt`) ? `${name}.plt` : undefined;
    if (model) figure.attach(model, { slot, role: 'item', texture, dyes, environment: () => DEFAULT_ENVIRONMENT });
  }

  const { textures } = figure.materials;
  const partControl = ({ prefix, number }: (typeof parts)[number], index: number): ChoiceControl[] => {
    if (number === undefined) return [];
    const numbers = numbersAfter(resources, prefix);
    const missing = !numbers.includes(number);
    const choices = numbers.map((each) => {
      return {
        value: String(each),
        label: threeDigits(each),
        picture: { name: `${modelNameOf({ prefix, number: each })}.mdl` },
      };
    });
    return [
      {
        kind: 'choice',
        id: `part.${index + 1}`,
        label: parts.length > 1 ? PART_LABELS[index]! : 'Model',
        value: String(number),
        choices: missing ? [{ value: String(number), label: `${number} (missing)` }, ...choices] : choices,
        missing,
        takesNumbers: true,
        pictureOptions: Object.fromEntries(Object.entries(dyes).map(([id, colour]) => [id, String(colour)])),
      },
    ];
  };
  const layers = (): number[] => [...new Set(textures.images.flatMap(({ resource }) => textures.layersOf(resource)))];
  const assembly = toAssembly(figure, {
    title: subject,
    name: subject,
    groups: () => ({
      Parts: parts.flatMap(partControl),
      Colours: layers()
        .toSorted((a, b) => a - b)
        .map((layer) => dyeControl(layer, dyes, textures.palettes)),
    }),
  });
  return { ...assembly, scene: { ...assembly.scene, rigged: false } };
}

const isHuman = (appearances: TwoDa, row: number): boolean => /^human$/i.test(appearances.text(row, 'LABEL') ?? '');

/** Kept, or checking a module would read the whole table for each of its armours. */
const bodyRows = new WeakMap<TwoDa, readonly number[]>();

/** Of the part-based rows, the first of each race, and each that is called human. */
function distinctBodyRows(appearances: TwoDa): readonly number[] {
  const known = bodyRows.get(appearances);
  if (known) return known;
  const races = new Set<string | undefined>();
  const rows = appearances.rowsWith('MODELTYPE').filter((row) => {
    if (!/^p/i.test(appearances.text(row, 'MODELTYPE')!)) return false;
    const race = appearances.text(row, 'RACE')?.toLowerCase();
    const isFirst = !races.has(race);
    races.add(race);
    return isFirst || isHuman(appearances, row);
  });
  bodyRows.set(appearances, rows);
  return rows;
}

/** On a human where there is one, made of parts that exist wherever the item leaves the body bare. */
function onBody(
  library: Library,
  subject: string,
  equipment: { armour?: Item; cloak?: Item },
  options: Options,
): Assembly {
  const appearances = requireRow(library, 'appearance', 0, subject);
  const raceOf = (row: number): string => appearances.text(row, 'RACE')?.toLowerCase() ?? '';
  const hasBody = (row: number, sex: string): boolean => library.resources.has(`p${sex}${raceOf(row)}0.mdl`);
  const rows = distinctBodyRows(appearances).filter((row) => hasBody(row, 'm') || hasBody(row, 'f'));
  const row = rows.find((each) => isHuman(appearances, each)) ?? rows[0];
  if (row === undefined) {
    const problem = 'appearance.2da has no part-based race with a body to wear it. Open it together with the game';
    throw new FormatError(subject, problem, { code: 'missing-body' });
  }

  const look = { ...bareLook(row), isFemale: !hasBody(row, 'm'), equipment };
  const { bodyType, slots } = new Outfit(library, new Findings(), look, options, subject);
  const existing = (slot: string, wanted: number): number =>
    wanted === 0 || !bodyType || bodyType.numbersOf(slot).includes(wanted)
      ? wanted
      : (bodyType.standIn(slot) ?? wanted);
  const bodyParts = look.bodyParts.map((number, each) =>
    existing(slots.find((slot) => slot.row === each)?.name ?? '', number),
  );
  const dressed = { ...look, head: existing('head', look.head), bodyParts };
  return { ...assembleLook(library, new Findings(), dressed, options, subject), blueprints: undefined };
}
