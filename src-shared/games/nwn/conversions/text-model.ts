import { createWarning, type Diagnostic } from '../../../diagnostics/diagnostic.js';
import { someOf } from '../../../names.js';
import type { Converted } from '../../conversions.js';
import type { Resources } from '../../resources.js';
import { pairNodes } from '../assembly/binding.js';
import { Findings } from '../../findings.js';
import { inheritAnimations } from '../assembly/supermodels.js';
import { readBinaryMdl } from '../formats/mdl/binary.js';
import { createEmptyModelError, isCompiled, readMdl } from '../formats/mdl/mdl.js';
import type { Mdl } from '../formats/mdl/model.js';
import { writeTextMdl } from '../writers/mdl/mdl-writer.js';

const BODY_PART = /^(p[mf][a-z0-9])(\d+)_/;

/** One that is text already keeps its bytes, with its comments and its smoothing groups. */
export function toTextModel(resources: Resources, name: string): Converted | undefined {
  return resources.read(name, (bytes, source) => {
    if (bytes.length === 0) throw createEmptyModelError(source);
    if (!isCompiled(bytes)) return { name, bytes, warnings: [] };
    const model = readBinaryMdl(bytes, source, true);
    let skeleton: { model?: Mdl } | undefined;
    const text = writeTextMdl(model, () => (skeleton ??= { model: skeletonOf(resources, name) }).model);
    return {
      name,
      bytes: text.bytes,
      warnings: [...model.warnings, ...text.warnings, ...lostMotion(resources, name, model)],
    };
  });
}

/** A model that was compiled against another version of its supermodel may follow it by part numbers alone. */
function lostMotion(resources: Resources, resource: string, model: Mdl): Diagnostic[] {
  const pairs = new Set<string>();
  for (const { animation, owner } of inheritAnimations(resources, new Findings(), { resource, model }).values()) {
    if (owner.model === model) continue;
    for (const [index, partner] of pairNodes(model, animation).entries()) {
      const { name } = model.nodes[index]!;
      const isByNumber = index > 0 && partner && partner.name.toLowerCase() !== name.toLowerCase();
      if (isByNumber && partner.controllers.size > 0) pairs.add(`${name} to ${partner.name}`);
    }
  }
  if (pairs.size === 0) return [];
  const message = `As text, nodes follow a supermodel by name only. To keep these moving, rename ${someOf([...pairs])}`;
  return [createWarning('lost-animation-binding', message)];
}

function skeletonOf(resources: Resources, part: string): Mdl | undefined {
  const [, body, phenotype] = BODY_PART.exec(part) ?? [];
  const name = body && [`${body}${phenotype}.mdl`, `${body}0.mdl`].find((each) => resources.has(each));
  return name ? resources.load(name, readMdl) : undefined;
}
