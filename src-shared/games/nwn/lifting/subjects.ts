import { extensionOf, withoutExtension } from '../../../names.js';
import { Findings } from '../../findings.js';
import { BodyType } from '../creature/body-type.js';
import { modelPrefixesOf } from '../creature/held-items.js';
import { bareLook } from '../creature/look.js';
import { Outfit } from '../creature/outfit.js';
import { threeDigits } from '../creature/slots.js';
import { bodiesOf, wearableOf } from '../creature/wearable.js';
import { MAX_RESREF_LENGTH } from '../formats/resource-types.js';
import type { Library } from '../library.js';
import { parseRowSubject } from '../subjects.js';
import { bodyOf, carryBlueprint, type BlueprintFamily } from './blueprints.js';
import { familyOf } from './families.js';
import type { Move } from './move.js';
import { carryItemModel, carryNumberedTextures, carryPart } from './numbered.js';
import { carryRow, SUBJECT_TABLES } from './rows.js';
import { carry } from './settle.js';
import { carrySkeleton } from './skeletons.js';

const SUBJECT_TYPES = ['mdl', 'utc', 'uti', 'utp'];
const BODY_MODEL = /^p([mf])([a-z0-9])(\d+)(?:_([a-z]+_?)(\d{3,}))?$/;

export function refusal(subject: string): string | undefined {
  const place = parseRowSubject(subject);
  if (extensionOf(subject) === 'bic') return 'a HAK cannot hold a character. Save its look as a UTC, and lift that';
  if (place ? !(place.tableName in SUBJECT_TABLES) : !SUBJECT_TYPES.includes(extensionOf(subject))) {
    return 'only rows of appearance and placeables, blueprints (.utc, .uti, .utp) and models can be lifted';
  }
  const isTooLong = !place && withoutExtension(subject).length > MAX_RESREF_LENGTH;
  return isTooLong ? `the game cannot load a name of more than ${MAX_RESREF_LENGTH} characters` : undefined;
}

/** The bodies of the creatures among the subjects. An item that is lifted by itself is for every body. */
export function wearersOf(source: Library, subjects: readonly string[]): BodyType[] {
  const builds = [0, ...(source.tableIfSound('phenotype')?.rowsWith('Label') ?? [])];
  const bodies = subjects.flatMap((name) => {
    if (extensionOf(name) === 'uti') return bodiesOf(source, builds).map(({ type }) => type);
    return extensionOf(name) === 'utc' ? (bodyOf(source, source.gff(name)!.root, name).bodyType ?? []) : [];
  });
  return [...new Map(bodies.map((body) => [body.prefix, body])).values()];
}

/** Gives what the subject is called in the target. */
export function carrySubject(move: Move, subject: string): string {
  const { source } = move.sides;
  const place = parseRowSubject(subject);
  if (place) {
    if (place.tableName === 'appearance') carryBareBodies(move, place.row, subject);
    return `${place.tableName}:${carryRow(move, place.tableName, place.row)}`;
  }
  const [name, extension] = [withoutExtension(subject), extensionOf(subject)];
  if (extension === 'mdl') return `${carryModel(move, name)}.mdl`;
  const bodyType = extension === 'utc' ? bodyOf(source, source.gff(subject)!.root, subject).bodyType : undefined;
  if (bodyType) carrySkeleton(move, bodyType.skeleton);
  return `${carryBlueprint(move, familyOf(subject) as BlueprintFamily, name)}.${extension}`;
}

/** A part-based row has no fields that could name other parts, so it brings those of a bare body that the target lacks. */
function carryBareBodies(move: Move, row: number, subject: string): void {
  const { source, target } = move.sides;
  for (const isFemale of [false, true]) {
    const { bodyType, slots, head } = new Outfit(source, new Findings(), { ...bareLook(row), isFemale }, {}, subject);
    if (!bodyType) return;
    carrySkeleton(move, bodyType.skeleton);
    for (const { name, number } of [...slots, { name: 'head', number: head }]) {
      const isLacking = !target.resources.has(`${bodyType.model(name + threeDigits(number))}.mdl`);
      if (isLacking) carryPart(move, name, number, [bodyType], true);
    }
  }
}

/** Goes by its name, as the game does, to tell whether it is found by a number. */
function carryModel(move: Move, name: string): string {
  const { source } = move.sides;
  const [, sex, race, phenotype, slot, digits] = BODY_MODEL.exec(name) ?? [];
  if (race && !slot) {
    carrySkeleton(move, name);
    return name;
  }
  if (race && slot && (slot === 'cloak_' || wearableOf(source, name))) {
    const body = new BodyType(source.resources, sex === 'f' ? 'f' : 'm', race, Number(phenotype), undefined);
    if (slot === 'cloak_') carryNumberedTextures(move, [slot], Number(digits));
    return `${body.prefix}_${slot}${threeDigits(carryPart(move, slot, Number(digits), [body]))}`;
  }
  const [, prefix, number] = /^(.+_)(\d{3})$/.exec(name) ?? [];
  const baseItems = prefix ? source.tableIfSound('baseitems') : undefined;
  const isHeld = baseItems?.rowsWith('ItemClass').some((row) => modelPrefixesOf(baseItems, row).includes(prefix!));
  if (prefix && (isHeld || prefix === 'helm_'))
    return prefix + threeDigits(carryItemModel(move, prefix, Number(number)));
  return carry(move, 'model', name);
}
