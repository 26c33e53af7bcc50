import { withoutExtension } from '../../../names.js';
import type { GalleryEntry, GalleryPlan } from '../../conversions.js';
import type { SubjectList } from '../../game.js';
import { SLOT_FIELDS } from '../creature/slots.js';
import { racesOf } from '../creature/wearable.js';
import { toResref } from '../formats/resource-types.js';
import type { Library } from '../library.js';
import { appearanceList, blueprintList, rowOfSubject } from '../subjects.js';

/** The game asks for three digits or more, and never for a fourth leading zero. */
const BODY_PART = /^p([mf])([a-z0-9])(\d+)_([a-z]+)(\d{3}|[1-9]\d{3,})\.mdl$/;
const HELMET = /^helm_(\d{3,})\.mdl$/;
/** What the stock capart.2da calls the slots, for a HAK that is opened without the game. */
const STOCK_SLOTS =
  'footr footl shinr shinl legl legr pelvis chest belt neck forer forel bicepr bicepl shor shol handr handl'.split(' ');

export function galleryOf(library: Library): GalleryPlan[] {
  const { locale } = library;
  const parts = bodyParts(library);
  return [
    { title: 'Creatures', entries: listed(library, appearanceList(locale)) },
    { title: 'Blueprints', entries: listed(library, blueprintList(locale)) },
    { title: 'Heads', entries: parts.get('head') ?? [] },
    { title: 'Parts', entries: [...parts].flatMap(([slot, entries]) => (slot === 'head' ? [] : entries)) },
    { title: 'Helmets', entries: helmets(library) },
    { title: 'Wings', entries: appendages(library, 'wingmodel') },
    { title: 'Tails', entries: appendages(library, 'tailmodel') },
  ];
}

function* listed({ resources }: Library, list: SubjectList): Generator<GalleryEntry> {
  for (const subject of list.names(resources)) {
    const { label, detail, resource = subject, problem } = list.describe(resources, subject);
    yield { subject, label, detail: detail.replace(/^\d+ · /, ''), number: rowOfSubject(subject), resource, problem };
  }
}

/** By slot. A part that several phenotypes have is shown once, on the lowest. */
function bodyParts(library: Library): Map<string, GalleryEntry[]> {
  const slots = slotLabels(library);
  const races = raceLabels(library);
  const parts = new Map(Array.from(slots.keys(), (slot) => [slot, new Map<string, GalleryEntry>()]));
  for (const subject of library.resources.list('p', 'mdl')) {
    const [, sex, race = '', , slot = '', digits] = BODY_PART.exec(subject) ?? [];
    const key = `${sex}${race}${digits}`;
    const found = parts.get(slot);
    if (!found || found.has(key)) continue;
    found.set(key, {
      subject,
      resource: subject,
      label: slots.get(slot)!,
      number: Number(digits),
      detail: withoutExtension(subject),
      group: `${races.get(race) ?? `Race ${race.toUpperCase()}`}, ${sex === 'f' ? 'female' : 'male'}`,
    });
  }
  const inOrder = (a: GalleryEntry, b: GalleryEntry): number =>
    a.group!.localeCompare(b.group!, 'en') || a.number! - b.number!;
  return new Map(Array.from(parts, ([slot, found]) => [slot, [...found.values()].toSorted(inOrder)]));
}

function slotLabels(library: Library): Map<string, string> {
  const capart = library.tableIfSound('capart');
  const slots = SLOT_FIELDS.map(({ label }, row): [string, string] => [
    capart?.text(row, 'MDLNAME')?.toLowerCase() ?? STOCK_SLOTS[row]!,
    label,
  ]);
  return new Map([['head', 'Head'], ...slots, ['robe', 'Robe']]);
}

function raceLabels(library: Library): Map<string, string> {
  const table = library.tableIfSound('appearance');
  return new Map(Array.from(racesOf(library), ([letter, row]) => [letter, library.rowName(table!, row, 'STRING_REF')]));
}

function helmets({ resources }: Library): GalleryEntry[] {
  return resources.list('helm_', 'mdl').flatMap((subject) => {
    const digits = HELMET.exec(subject)?.[1];
    const detail = withoutExtension(subject);
    return digits ? { subject, resource: subject, label: 'Helmet', number: Number(digits), detail } : [];
  });
}

function appendages(library: Library, tableName: string): GalleryEntry[] {
  const table = library.tableIfSound(tableName);
  if (!table) return [];
  return table.rowsWith('MODEL').map((number) => {
    const detail = toResref(table.text(number, 'MODEL')!);
    const subject = `${detail}.mdl`;
    const problem = library.resources.has(subject) ? undefined : `${subject} is missing`;
    return { subject, resource: subject, label: library.rowName(table, number, ''), number, detail, problem };
  });
}
