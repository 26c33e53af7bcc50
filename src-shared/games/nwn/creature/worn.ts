import { FormatError } from '../../../bytes/format-error.js';
import { withoutExtension } from '../../../names.js';
import type { Control, ControlGroup, Options } from '../../controls.js';
import type { Assembly } from '../../game.js';
import { Findings } from '../../findings.js';
import { createOptionError } from '../../option-error.js';
import type { Library } from '../library.js';
import { assembleLook } from './assemble-creature.js';
import type { BodyType } from './body-type.js';
import { fitsOf } from './fits.js';
import { bareLook, type Look } from './look.js';
import { numberOption, Outfit } from './outfit.js';
import { twinRow } from './slots.js';
import { hasSkeleton, type Wearable } from './wearable.js';

export function isWorn({ worn = 'no' }: Options): boolean {
  if (worn !== 'yes' && worn !== 'no') throw createOptionError('worn', `"${worn}" is neither yes nor no`);
  return worn === 'yes';
}

export function canBeWorn(library: Library, wearable: Wearable | undefined): boolean {
  return wearable?.body !== undefined && hasSkeleton(library, wearable.body);
}

export function wornSwitch(value: 'yes' | 'no'): ControlGroup {
  const choices = [
    { value: 'yes', label: 'Worn' },
    { value: 'no', label: 'Alone' },
  ];
  return { title: 'Model', controls: [{ kind: 'choice', id: 'worn', label: 'Show it', value, choices, isMode: true }] };
}

/** A part, head, robe, cloak or helmet on the body that it was made for, or on the one that the options name. */
export function assembleWorn(library: Library, resource: string, wearable: Wearable, asked: Options): Assembly {
  const { slot, values, body } = wearable;
  if (!body)
    throw new FormatError(
      resource,
      'appearance.2da has no part-based race that wears it. Open it together with the game',
    );
  const bare = { ...bareLook(body.appearance), isFemale: body.type.sex === 'f', phenotype: body.phenotype };
  const value = values.find((each) => each === numberOption(asked, slot)) ?? values[0]!;
  const options = { ...asked, [slot]: String(value) };
  const outfit = new Outfit(library, new Findings(), bare, options, resource);
  const { bodyType } = outfit;
  if (!bodyType)
    throw new FormatError(
      resource,
      `row ${outfit.appearanceRow} of appearance.2da is not part-based. Choose another appearance`,
    );

  // An armour that is tried on may bring a robe. One that the user asks for stays, and its control says what it hides.
  const isCovered = outfit.robe > 0 && library.tableIfSound('parts_robe')?.number(outfit.robe, `HIDE${slot}`) === 1;
  const uncovered = isCovered ? { robe: '0', ...options } : options;
  const assembly = assembleLook(library, new Findings(), mannequin(outfit, bodyType, slot, value), uncovered, resource);
  return {
    ...assembly,
    title: resource,
    scene: { ...assembly.scene, name: `${withoutExtension(resource)}_worn` },
    controls: () => [
      wornSwitch('yes'),
      ...assembly.controls().map((group) => ({ ...group, controls: group.controls.flatMap(held(wearable)) })),
    ],
    // The part's own absence on another body is the thing to be seen, not something to mend.
    remedies: () => assembly.remedies().filter((remedy) => !(slot in remedy.options)),
    fits: () => fitsOf(library, wearable, asked, bodyType),
  };
}

/** A bare body made of parts that exist. The other side matches the worn part where it can. */
function mannequin({ look, slots }: Outfit, bodyType: BodyType, slot: string, number: number): Look {
  const existing = (name: string, wanted: number): number => wanted && (bodyType.standIn(name) ?? wanted);
  const bodyParts = [...look.bodyParts];
  for (const { name, row } of slots) {
    const isTwin = slots.some((other) => other.name === slot && other.row === twinRow(row));
    bodyParts[row] = isTwin && bodyType.numbersOf(name).includes(number) ? number : existing(name, bodyParts[row]!);
  }
  return { ...look, head: existing('head', look.head), bodyParts };
}

/** Leaves no way to take the wearable off. */
function held({ slot, values }: Wearable): (control: Control) => Control[] {
  return (control) => {
    if (control.kind !== 'choice') return [control];
    if (control.id !== slot) return [control.twin === slot ? { ...control, twin: undefined } : control];
    const choices = control.choices.filter(({ value }) => values.includes(Number(value)));
    return values.length > 1 ? [{ ...control, choices, takesNumbers: false }] : [];
  };
}
