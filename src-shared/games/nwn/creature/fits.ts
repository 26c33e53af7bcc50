import type { Options } from '../../controls.js';
import type { Fit } from '../../looks.js';
import { toResref } from '../formats/resource-types.js';
import type { Library } from '../library.js';
import type { BodyType } from './body-type.js';
import { dyeOptions } from './outfit.js';
import { modelPicture, optionsOfDyes } from './pictures.js';
import { bodiesOf, hasSkeleton, type Wearable } from './wearable.js';

/** A wearable on every race, sex and phenotype. `shown` is the body that has it on now. */
export function fitsOf(library: Library, wearable: Wearable, options: Options, shown?: BodyType): Fit[] {
  const phenotypes = library.tableIfSound('phenotype');
  const labelled = phenotypes?.rowsWith('Label') ?? [];
  const builds = [...new Set([0, ...labelled, wearable.body?.phenotype ?? 0])].toSorted((a, b) => a - b);
  const dyes = optionsOfDyes(dyeOptions(options));

  return bodiesOf(library, builds).map((body) => {
    const { appearance, phenotype, type } = body;
    const { name, isOwn } = wearable.modelOn(type);
    const model = `${toResref(name)}.mdl`;
    const exists = library.resources.has(model);
    const canBeShown = hasSkeleton(library, body);
    const sex = type.sex === 'f' ? 'female' : 'male';
    const wear = { worn: 'yes', race: String(appearance), sex, phenotype: String(phenotype) };
    const picture = canBeShown ? { options: { ...dyes, ...wear } } : { ...modelPicture(name), options: dyes };
    const build = labelled.includes(phenotype) ? library.rowName(phenotypes!, phenotype, 'Name') : '';
    return {
      body: `${library.rowName(library.table('appearance')!, appearance, 'STRING_REF')}, ${sex}`,
      build: `${phenotype} ${build}`.trim(),
      status: !exists ? 'missing' : isOwn ? 'own' : 'fallback',
      model,
      problem: canBeShown ? undefined : `The skeleton ${type.skeleton}.mdl is missing`,
      options: wear,
      picture: exists ? picture : undefined,
      isShown: type.prefix === shown?.prefix,
    };
  });
}
