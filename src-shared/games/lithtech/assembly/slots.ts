import { extensionOf, someOf, stemOf } from '../../../names.js';
import type { Choice, ChoiceControl, Options } from '../../controls.js';
import type { Findings } from '../../findings.js';
import type { Resources } from '../../resources.js';
import { MATERIAL_EXTENSION } from '../formats/material.js';
import type { Model } from '../formats/model.js';
import { isArt, resolve, resourceName } from '../paths.js';
import { guessMaterials, materialFolders, materialsIn, type Slots } from './guess.js';

const GUESS = 'guess';
const NONE = 'none';

const optionOf = (slot: number): string => `material${slot}`;

/** Which material each slot of one model has: the user's choice, or else a guess. */
export class SlotChoices {
  readonly slots: Slots;
  private readonly guesses: ReadonlyMap<number, string>;
  /** Undefined for a choice that names no file. */
  private readonly chosen = new Map<number, string | undefined>();

  constructor(
    private readonly resources: Resources,
    private readonly file: string,
    model: Model,
    private readonly options: Options,
    findings: Findings,
  ) {
    const pieces = new Map<number, Set<string>>();
    for (const { name, lods } of model.pieces) {
      for (const { slot, sections } of lods) {
        if (sections.length > 0) pieces.set(slot, (pieces.get(slot) ?? new Set<string>()).add(name));
      }
    }
    this.slots = new Map([...pieces].toSorted(([a], [b]) => a - b).map(([slot, names]) => [slot, [...names]]));
    const asking = resources.askedBy(file);
    this.guesses = guessMaterials(asking.wantedAs('guessed material'), file, this.slots);
    for (const slot of this.slots.keys()) {
      const asked = this.askedFor(slot);
      if (asked === GUESS) continue;
      const wanted = asking.wantedAs('material');
      const found = asked === NONE ? undefined : this.find(wanted, asked);
      if (!found && asked !== NONE) findings.miss(asked, wanted);
      this.chosen.set(slot, found);
    }
    const guessed = [...this.slots.keys()].filter((slot) => !this.chosen.has(slot));
    const told = guessed.map((slot) => `${this.guesses.get(slot) ?? 'none'} for slot ${slot}`);
    if (told.length > 0) {
      findings.note('guessed-material', `A model names no material, so this is a guess: ${someOf(told, 8)}`);
    }
  }

  /** A material, or a texture that stands in for one. */
  materialOf(slot: number): { name?: string; role: string } {
    if (this.chosen.has(slot)) return { name: this.chosen.get(slot), role: 'material' };
    return { name: this.guesses.get(slot), role: 'guessed material' };
  }

  controls(): ChoiceControl[] {
    const near = materialFolders(this.file).flatMap((folder) => materialsIn(this.resources, folder));
    return Array.from(this.slots, ([slot, pieces]) => ({
      kind: 'choice',
      id: optionOf(slot),
      label: `${slot}: ${someOf(pieces, 1)}`,
      value: this.chosen.get(slot) ?? this.askedFor(slot),
      choices: this.choicesAmong(slot, near),
      hasMore: true,
      missing: this.chosen.has(slot) && !this.chosen.get(slot) && this.askedFor(slot) !== NONE,
      pictureOptions: {},
      isRemembered: true,
    }));
  }

  /** Those near the model first. */
  allChoices(control: string): Choice[] {
    const slot = [...this.slots.keys()].find((each) => optionOf(each) === control);
    const near = materialFolders(this.file).flatMap((folder) => materialsIn(this.resources, folder));
    return slot === undefined ? [] : this.choicesAmong(slot, [...near, ...this.resources.list('', MATERIAL_EXTENSION)]);
  }

  private choicesAmong(slot: number, names: readonly string[]): Choice[] {
    const choice = (value: string, label: string): Choice => ({
      value,
      label,
      picture: { options: { [optionOf(slot)]: value } },
    });
    const [guess, chosen] = [this.guesses.get(slot), this.chosen.get(slot)];
    return [
      choice(GUESS, `Guess: ${guess ? stemOf(guess) : 'none'}`),
      choice(NONE, 'None'),
      ...Array.from(new Set([...names, ...(chosen ? [chosen] : [])]), (name) => choice(name, stemOf(name))),
    ];
  }

  private askedFor(slot: number): string {
    return resourceName(this.options[optionOf(slot)] ?? '') || GUESS;
  }

  /** A name alone is looked for near the model, and the extension may be left out. */
  private find(wanted: Resources, asked: string): string | undefined {
    const path = isArt(asked) ? asked : `${asked}.${MATERIAL_EXTENSION}`;
    // A path on disk means that very file, whatever else has a name like it.
    const endings = path.split('/').map((_, at, parts) => parts.slice(at).join('/'));
    return (
      endings.find((name) => resourceName(wanted.copies(name)[0]?.file ?? '') === path) ??
      resolve(wanted, path, this.file) ??
      materialFolders(this.file)
        .map((folder) => resourceName(folder + path))
        .find((name) => wanted.has(name)) ??
      wanted.list('', extensionOf(path)).find((name) => name.endsWith(`/${path}`))
    );
  }
}
