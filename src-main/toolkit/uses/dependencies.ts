import type { Diagnostic } from '../../../src-shared/diagnostics/diagnostic.js';
import { toDiagnostic } from '../../../src-shared/diagnostics/diagnostic-error.js';
import type { Link } from '../../../src-shared/games/resources.js';
import type { Subject } from '../../../src-shared/requests.js';
import { gatherLinks, type Dependency } from '../../../src-shared/toolkit/uses/dependency.js';
import type { RecordedResources } from '../../catalog/recorded-resources.js';
import { assemble, type Assembled } from '../../workbench/assemble.js';
import type { Session } from '../../workbench/session.js';
import { resolveTarget, type Resolved } from '../../workbench/targets.js';

export interface Dependencies {
  /** The subject's resolved name. */
  readonly name: string;
  /** Files, rows and missing names, without the subject itself. */
  readonly needs: readonly Dependency[];
  /** The same, one for each asker. */
  readonly links: readonly Link[];
  /** The whole record, with the probes that were allowed to fail. For a saved look, that of its base. */
  readonly resources: RecordedResources;
  /** Its images are blank, and its materials' alpha means nothing. Absent when there is an `error`. */
  readonly assembly?: Assembled;
  /** Why it could not be assembled. `needs` then holds what was asked for until then, and what was missing. */
  readonly error?: Diagnostic;
}

/**
 * Assembles a subject for the record only. No picture is decoded, so a damaged one goes unnoticed, and an environment
 * map may be listed that an opaque texture would not show. What is missing is exact.
 * With `isForNames` the assembly has no shapes or animations either.
 * Throws only when there is no such subject.
 */
export function dependenciesOf(session: Session, subject: Subject, { isForNames = false } = {}): Dependencies {
  const records: Resolved[] = [];
  let outcome: Pick<Dependencies, 'assembly' | 'error'>;
  try {
    outcome = {
      assembly: assemble(session, subject, (_, target) => {
        const resolved = resolveTarget(session, target);
        resolved.resources.isForRecord = true;
        resolved.resources.isForNames = isForNames;
        records.push(resolved);
        return resolved;
      }),
    };
  } catch (error) {
    if (records.length === 0) throw error;
    outcome = { error: toDiagnostic(error) };
  }

  const { name } = records[0]!;
  const { resources } = records.at(-1)!;
  const links = records.flatMap((record) => record.resources.links);
  // A game need not say what asked for a missing name.
  const explained = new Set(links.filter(({ kind }) => kind === 'missing').map((link) => link.name));
  for (const missing of outcome.assembly?.scene.missing ?? []) {
    if (!explained.has(missing)) links.push({ name: missing, kind: 'missing' });
  }
  const needs = gatherLinks(name, links, (file) => resources.requests.get(file)?.read);
  return { name, needs, links, resources, ...outcome };
}
