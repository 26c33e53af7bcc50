import { FormatError } from '../../../bytes/format-error.js';
import type { Choice, ChoiceControl, Control, ControlGroup, Options } from '../../controls.js';
import type { Assembly } from '../../game.js';
import { createOptionError } from '../../option-error.js';
import type { Figure } from '../assembly/figure.js';
import type { NamedModel } from '../assembly/supermodels.js';
import { createMissingRowError } from '../errors.js';
import type { GffStruct } from '../formats/gff.js';
import type { MdlNode } from '../formats/mdl/model.js';
import type { TwoDa } from '../formats/two-da.js';
import type { Library } from '../library.js';

// What placeables, doors, items and visual effects share.

const MOST_NAME_WORDS = 6;

/** A state's option value, with its label and the animation that shows it. */
export type States = Readonly<Record<string, readonly [label: string, animation: string]>>;

export function requireRow(library: Library, tableName: string, row: number, subject: string): TwoDa {
  const table = library.requireTable(tableName, subject);
  if (row >= 0 && row < table.rowCount) return table;
  throw createMissingRowError(subject, tableName, row, table.rowCount);
}

export function requireBlueprint(library: Library, name: string): GffStruct {
  const blueprint = library.gff(name)?.root;
  if (!blueprint) throw new FormatError(name, 'there is no such resource');
  return blueprint;
}

/** A root to hang models from, with a node at each of the given heights. `resource` is what called for them. */
export function stand(resource: string, heights: Readonly<Record<string, number>> = {}): NamedModel {
  const node = (name: string, parent: number, height: number): MdlNode => {
    const position = { times: Float32Array.of(0), values: Float32Array.of(0, 0, height) };
    return { name, kind: 'dummy', parent, controllers: new Map([['position', position]]) };
  };
  const nodes = [node('root', -1, 0), ...Object.entries(heights).map(([name, height]) => node(name, 0, height))];
  const header = { name: 'root', isBinary: false, classification: 'other', animationScale: 1 };
  return { resource, model: { ...header, nodes, animations: [], warnings: [] } };
}

export function choiceOption(options: Options, id: string, values: readonly string[]): string | undefined {
  const value = options[id];
  if (value === undefined || values.includes(value)) return value;
  throw createOptionError(id, `"${value}" is not one of ${values.filter(Boolean).join(', ')}`);
}

/** None where there is nothing to choose. */
export function choiceControl(id: string, label: string, value: string, choices: readonly Choice[]): ChoiceControl[] {
  return choices.some((choice) => choice.value !== value) ? [{ kind: 'choice', id, label, value, choices }] : [];
}

export interface Presentation {
  readonly title: string;
  /** What its exports are called. */
  readonly name: string;
  readonly groups: () => Readonly<Record<string, readonly Control[]>>;
}

export function toAssembly(figure: Figure, { title, name, groups }: Presentation): Assembly {
  const toGroup = ([heading, controls]: [string, readonly Control[]]): ControlGroup[] =>
    controls.length > 0 ? [{ title: heading, controls }] : [];
  return {
    title,
    ...figure.finish(name),
    controls: () => Object.entries(groups()).flatMap(toGroup),
    moreChoices: () => [],
    remedies: () => [],
  };
}

/** Opens in the animation of a state, and offers the states that it has an animation for. */
export function inState(assembly: Assembly, states: States, wanted: string | undefined): Assembly {
  const present = Object.entries(states).flatMap(([value, [label, animation]]) => {
    const clip = assembly.animations.find(({ name }) => name.toLowerCase() === animation);
    return clip ? [{ value, label, clip: clip.name }] : [];
  });
  const state = present.find(({ value }) => value === wanted) ?? present.find(({ clip }) => clip === assembly.idle);
  const choices = present.map(({ value, label }) => ({ value, label }));
  const controls = choiceControl(
    'state',
    'State',
    state?.value ?? '',
    state ? choices : [{ value: '', label: 'At rest' }, ...choices],
  );
  return {
    ...assembly,
    idle: state?.clip ?? assembly.idle,
    controls: () => [...(controls.length > 0 ? [{ title: 'State', controls }] : []), ...assembly.controls()],
  };
}

/** Such as `placeables_93_statue3`. */
export function rowFileName(tableName: string, row: number, title: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return [tableName, row, ...words.slice(0, MOST_NAME_WORDS)].join('_');
}
