import { getCodePageAdvice } from '../../src-shared/bytes/text-file.js';
import { createNote, createWarning, type Diagnostic } from '../../src-shared/diagnostics/diagnostic.js';
import type { Link } from '../../src-shared/games/resources.js';
import type { Subject } from '../../src-shared/requests.js';
import type { Scene } from '../../src-shared/scene/scene.js';
import { didYouMean, meantBy } from '../../src-shared/suggest.js';
import type { Assembled } from './assemble.js';

/** One `missing-resource` diagnostic for each name in `scene.missing`, with the role and referrer that `links` record. */
export function describeMissingResources({ missing }: Scene, links: readonly Link[]): Diagnostic[] {
  const linksByName = Map.groupBy(
    links.filter(({ kind }) => kind === 'missing'),
    ({ name }) => name,
  );
  return missing.map((name) => {
    const link = linksByName.get(name)?.[0];
    return createMissingResourceWarning(name, link?.wantedAs, link?.askedBy);
  });
}

export function createMissingResourceWarning(name: string, role = 'file', referrer?: string): Diagnostic {
  const message = `missing ${role} ${name}. Add it to the load order, or correct the name${getCodePageAdvice(name)}`;
  return createWarning('missing-resource', message, { resource: referrer, data: { name, role } });
}

export function describeOmissions({ omitted }: Scene): Diagnostic[] {
  return omitted.length > 0 ? [createNote('omitted-content', `Left out: ${omitted.join(', ')}`)] : [];
}

export function describeUnknownOptions(assembly: Assembled, { options = {} }: Subject): Diagnostic[] {
  const requestedIds = Object.keys(options);
  if (requestedIds.length === 0) return [];
  const knownIds = assembly.controls().flatMap((group) => group.controls.map(({ id }) => id));
  return requestedIds
    .filter((id) => !knownIds.includes(id))
    .map((id) =>
      createWarning('unknown-option', `The option "${id}" does not apply to it${didYouMean(meantBy(id, knownIds))}`, {
        data: { option: id },
      }),
    );
}

/** The faults of an assembled subject, for any output that is made from it. */
export function collectSubjectDiagnostics(assembly: Assembled, subject: Subject): Diagnostic[] {
  return [...assembly.scene.warnings, ...assembly.missingResources(), ...describeUnknownOptions(assembly, subject)];
}
