import type { Resources } from '../../resources.js';
import { toResref } from '../formats/resource-types.js';
import type { TwoDa } from '../formats/two-da.js';
import { threeDigits } from './slots.js';

/** A sex, race and phenotype: what names a part-based body's files, and where to look when one is absent. */
export class BodyType {
  /** Such as `pmh0`. */
  readonly prefix: string;
  /** Models fall back by phenotype only, and by one step. No other race or sex is tried. */
  readonly modelPrefixes: readonly string[];

  constructor(
    private readonly resources: Resources,
    readonly sex: 'm' | 'f',
    readonly race: string,
    phenotype: number,
    phenotypes: TwoDa | undefined,
  ) {
    this.prefix = this.prefixOf(phenotype);
    const fallback = phenotypes?.number(phenotype, 'DefaultPhenoType') ?? 0;
    this.modelPrefixes = [...new Set([this.prefix, this.prefixOf(fallback)])];
  }

  prefixOf(phenotype: number): string {
    return `p${this.sex}${this.race}${phenotype}`;
  }

  /** The first that exists, or else the one that should. */
  get skeleton(): string {
    return [this.prefix, this.prefixOf(0)].find((name) => this.resources.has(`${name}.mdl`)) ?? this.prefix;
  }

  /** The same for a part, given the end of its name, such as `chest012`. */
  model(part: string): string {
    const names = this.modelPrefixes.map((prefix) => `${prefix}_${part}`);
    return names.find((name) => this.resources.has(`${toResref(name)}.mdl`)) ?? names[0]!;
  }

  /** Most races have meshes of their own and share the human textures. */
  plt(model: string): string | undefined {
    const part = model.slice(model.indexOf('_') + 1);
    const names = [model, ...[this.prefixOf(0), `p${this.sex}h0`, 'pmh0'].map((prefix) => `${prefix}_${part}`)];
    return names.map((name) => `${toResref(name)}.plt`).find((name) => this.resources.has(name));
  }

  /** A part to wear where the wanted one has no model: the lowest that has a PLT, or else the lowest. */
  standIn(slot: string): number | undefined {
    const numbers = this.numbersOf(slot).filter(Boolean);
    return numbers.find((number) => this.plt(this.model(slot + threeDigits(number)))) ?? numbers[0];
  }

  /** The numbers of the models that exist for a slot, given its name, such as `chest`. */
  numbersOf(slot: string): number[] {
    return numbersAfter(this.resources, ...this.modelPrefixes.map((prefix) => `${prefix}_${slot}`));
  }
}

/** The numbers of all models named by one of these prefixes and a number, in order. */
export function numbersAfter(resources: Resources, ...prefixes: string[]): number[] {
  const numbers = prefixes.flatMap((prefix) =>
    resources.list(prefix, 'mdl').flatMap((name) => /^\d{3,}(?=\.mdl$)/.exec(name.slice(prefix.length)) ?? []),
  );
  return [...new Set(numbers.map(Number))].toSorted((a, b) => a - b);
}
