import type { Library } from '../library.js';
import { BodyType } from './body-type.js';
import { threeDigits } from './slots.js';

const BODY_MODEL = /^p([mf])([a-z0-9])(0|[1-9]\d*)_([a-z]+|cloak_)(\d+)$/;
const HELMET = /^helm_(\d+)$/;
/** Half-elves come first in appearance.2da, and have the same letter. */
const HUMAN_ROW = 6;

export interface Body {
  /** A row of appearance.2da. */
  readonly appearance: number;
  readonly phenotype: number;
  readonly type: BodyType;
}

/** A model that a part-based body can wear. */
export interface Wearable {
  /** The option that puts it on, and the values of that option that do. Only a cloak has more than one. */
  readonly slot: string;
  readonly values: readonly number[];
  /** The body that it was made for, if appearance.2da has its race. */
  readonly body?: Body;
  /** The name of the model that a body takes for it, and whether that is the body's own. */
  modelOn(type: BodyType): { name: string; isOwn: boolean };
}

/** One row of appearance.2da for each letter of the part-based races. */
export function racesOf(library: Library): Map<string, number> {
  const table = library.tableIfSound('appearance');
  const races = new Map<string, number>();
  for (const row of table?.rowsWith('MODELTYPE') ?? []) {
    const letter = /^p/i.test(table!.text(row, 'MODELTYPE')!) && table!.text(row, 'RACE')?.toLowerCase();
    if (letter && (!races.has(letter) || row === HUMAN_ROW)) races.set(letter, row);
  }
  return races;
}

/** Both sexes of each race, in each of these phenotypes. */
export function bodiesOf(library: Library, builds: readonly number[]): Body[] {
  const phenotypes = library.tableIfSound('phenotype');
  return [...racesOf(library)].flatMap(([letter, appearance]) =>
    (['m', 'f'] as const).flatMap((sex) =>
      builds.map((phenotype) => {
        return { appearance, phenotype, type: new BodyType(library.resources, sex, letter, phenotype, phenotypes) };
      }),
    ),
  );
}

export function hasSkeleton({ resources }: Library, { type }: Body): boolean {
  return resources.has(`${type.skeleton}.mdl`);
}

export function isNamedAsWearable(name: string): boolean {
  return BODY_MODEL.test(name) || HELMET.test(name);
}

/** Goes by the name, as the game does. It has no extension. */
export function wearableOf(library: Library, name: string): Wearable | undefined {
  const helmet = HELMET.exec(name)?.[1];
  if (helmet !== undefined) return isPartNumber(helmet) ? helmetOf(library, name, Number(helmet)) : undefined;

  const [, sex, race, phenotype, kind, digits] = BODY_MODEL.exec(name) ?? [];
  if (!kind || !digits || !isPartNumber(digits)) return undefined;
  const values = valuesOf(library, kind, Number(digits));
  if (values.length === 0) return undefined;
  return {
    slot: kind.replace('_', ''),
    values,
    body: bodiesOf(library, [Number(phenotype)]).find(({ type }) => type.sex === sex && type.race === race),
    modelOn(type) {
      const model = type.model(kind + digits);
      return { name: model, isOwn: model.startsWith(`${type.prefix}_`) };
    },
  };
}

/** The game would never ask for `chest12` or `chest0012`. */
function isPartNumber(digits: string): boolean {
  return Number(digits) > 0 && digits === threeDigits(Number(digits));
}

/** Every body wears the same helmet, scaled. */
function helmetOf(library: Library, name: string, number: number): Wearable {
  const bodies = bodiesOf(library, [0]).filter((body) => hasSkeleton(library, body));
  const body = bodies.find(({ type }) => type.race === 'h') ?? bodies[0];
  return { slot: 'helmet', values: [number], body, modelOn: () => ({ name, isOwn: true }) };
}

function valuesOf(library: Library, kind: string, number: number): number[] {
  if (kind === 'cloak_') {
    const cloaks = library.tableIfSound('cloakmodel');
    return cloaks?.rowsWith('MODEL').filter((row) => row > 0 && cloaks.number(row, 'MODEL') === number) ?? [];
  }
  const capart = library.tableIfSound('capart');
  const slots = capart?.rowsWith('MDLNAME').map((row) => capart.text(row, 'MDLNAME')!.toLowerCase()) ?? [];
  return ['head', 'robe', ...slots].includes(kind) ? [number] : [];
}
