import type { Resources } from '../../resources.js';
import { createMissingModelError } from '../errors.js';
import type { Mdl, MdlAnimation } from '../formats/mdl/model.js';
import { toResref } from '../formats/resource-types.js';
import type { Findings } from '../../findings.js';
import { modelDecoderFor } from './outline.js';

export interface NamedModel {
  /** The resource's name. The name inside the file may differ, and means nothing. */
  readonly resource: string;
  readonly model: Mdl;
}

export interface InheritedAnimation {
  readonly animation: MdlAnimation;
  readonly owner: NamedModel;
  /** What its position keys are multiplied by. */
  readonly scale: number;
}

export function loadModel(
  resources: Resources,
  findings: Findings,
  reference: string,
  role = 'model',
): NamedModel | undefined {
  const wanted = resources.wantedAs(role);
  const resource = `${toResref(reference)}.mdl`;
  const model = findings.need(reference, () => wanted.load(resource, modelDecoderFor(wanted)), wanted);
  return model && { resource, model };
}

/** The model that a subject cannot do without. */
export function requireModel(resources: Resources, reference: string, subject: string, role = 'model'): NamedModel {
  const resource = `${toResref(reference)}.mdl`;
  const wanted = resources.wantedAs(role);
  const model = wanted.load(resource, modelDecoderFor(wanted));
  if (model) return { resource, model };
  wanted.miss(reference);
  throw createMissingModelError(subject, role, reference);
}

/** Every animation that a model can play, by lower-case name. The nearest in the chain of supermodels wins. */
export function inheritAnimations(
  resources: Resources,
  findings: Findings,
  start: NamedModel,
): Map<string, InheritedAnimation> {
  const animations = new Map<string, InheritedAnimation>();
  const chain: string[] = [];
  let scale = 1;
  for (let owner: NamedModel | undefined = start; owner;) {
    chain.push(owner.resource);
    for (const animation of owner.model.animations) {
      const name = animation.name.toLowerCase();
      if (!animations.has(name)) animations.set(name, { animation, owner, scale });
    }
    scale *= owner.model.animationScale;
    owner = supermodelOf(owner);
  }
  return animations;

  function supermodelOf({ resource: heir, model: { supermodel } }: NamedModel): NamedModel | undefined {
    if (!supermodel) return undefined;
    const resource = `${toResref(supermodel)}.mdl`;
    if (chain.includes(resource)) {
      const message = `its supermodels form a cycle: ${[...chain, resource].join(' > ')}. Correct the setsupermodel line of ${heir}`;
      findings.warn('supermodel-cycle', message, { resource: start.resource });
      return undefined;
    }
    const found = loadModel(resources.askedBy(heir), findings, supermodel, 'supermodel');
    if (found?.model.damage) findings.report(found.model.damage);
    return found;
  }
}
