import { deduplicateDiagnostics, type Diagnostic } from '../../../src-shared/diagnostics/diagnostic.js';
import { toDiagnostic } from '../../../src-shared/diagnostics/diagnostic-error.js';
import type { Trail } from '../../../src-shared/games/references.js';
import { OUTSIDE, type Link } from '../../../src-shared/games/resources.js';
import type { Subject } from '../../../src-shared/requests.js';
import type { Use } from '../../../src-shared/toolkit/uses/graph.js';
import type { RecordedResources } from '../../catalog/recorded-resources.js';
import type { Session } from '../../workbench/session.js';
import { isSubject, resolveTarget } from '../../workbench/targets.js';
import { dependenciesOf } from './dependencies.js';

/** What one resource or row was seen to use. */
export interface Facts {
  /** Its resolved name. */
  readonly name: string;
  readonly uses: readonly Use[];
  /** Why it could not be assembled or read at all. */
  readonly error?: Diagnostic;
  /** Whether the error is that the file itself could not be read. */
  readonly isUnread: boolean;
  /** Why a part of it could not be followed. */
  readonly problems: readonly Diagnostic[];
  readonly records: readonly RecordedResources[];
}

export interface FactSettings {
  /** Assembles a subject even where the game can tell what it uses without. */
  readonly alwaysAssembles?: boolean;
  /** A file given by path, whose neighbours are then seen too. */
  readonly beside?: string;
}

/** Throws only when there is no such resource. */
export function factsOf(session: Session, subject: Subject, { alwaysAssembles, beside }: FactSettings = {}): Facts {
  const { references } = session.mount.rules;
  // What the user asks about has mostly just been shown, so its whole models are in the cache.
  const isForNames = !alwaysAssembles;
  const newRecord = (): RecordedResources => {
    const { resources } = resolveTarget(session, beside ? { name: beside } : subject);
    resources.isForRecord = true;
    resources.isForNames = isForNames;
    return resources;
  };
  const name = beside ? subject.name : resolveTarget(session, subject).name;
  const [referred, assembled] = [newRecord(), newRecord()];
  const records = [referred, assembled];
  const problems: Diagnostic[] = [];
  let whole: readonly Link[] = [];
  let error: Diagnostic | undefined;
  let isUnread = false;

  if (isSubject(session, subject.name) && (alwaysAssembles || !references?.tellsAll(name))) {
    const file = beside && referred.copies(name)[0];
    const found = dependenciesOf(session, file && file.kind === OUTSIDE ? { name: file.file } : subject, {
      isForNames,
    });
    ({ links: whole, error } = found);
    records.push(found.resources);
  }
  const attempt = (follow: () => void): void => {
    try {
      follow();
    } catch (fault) {
      problems.push(toDiagnostic(fault));
    }
  };
  let probed: RecordedResources | undefined;
  const trail: Trail = {
    referred,
    assembled,
    // Few resources need one.
    get probed() {
      if (!probed) records.push((probed = newRecord()));
      return probed;
    },
    attempt,
  };
  try {
    references?.follow(trail, name);
  } catch (fault) {
    error ??= toDiagnostic(fault);
    isUnread = true;
  }

  const usesOf = (links: readonly Link[], isFollowed: boolean): Use[] =>
    links.flatMap(({ askedBy, wantedAs = 'file', ...link }) => {
      const user = askedBy ?? name;
      if (link.kind !== 'missing' && (link.name === user || link.name === name)) return [];
      return { ...link, user, role: wantedAs, isFollowed, isOwn: !isFollowed && askedBy === undefined };
    });
  const missed = probed?.links.filter(({ kind }) => kind === 'missing') ?? [];
  const uses = [...usesOf([...whole, ...assembled.links, ...missed], false), ...usesOf(referred.links, true)];
  return { name, uses, error, isUnread, problems: deduplicateDiagnostics(problems, error && [error]), records };
}
