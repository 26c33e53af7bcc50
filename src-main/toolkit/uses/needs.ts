import { setImmediate as yieldToEvents } from 'node:timers/promises';
import {
  deduplicateDiagnostics,
  formatDiagnostic,
  formatDiagnostics,
  type Diagnostic,
} from '../../../src-shared/diagnostics/diagnostic.js';
import { OUTSIDE, type Copy, type Link } from '../../../src-shared/games/resources.js';
import type { Subject } from '../../../src-shared/requests.js';
import { gatherLinks, type Dependency } from '../../../src-shared/toolkit/uses/dependency.js';
import type { Use } from '../../../src-shared/toolkit/uses/graph.js';
import type { JobControl } from '../../workbench/batch.js';
import type { Session } from '../../workbench/session.js';
import { rowListOf } from '../../workbench/targets.js';
import { factsOf, type Facts } from './facts.js';

export interface Needs {
  /** The subject's resolved name. */
  readonly name: string;
  readonly needs: readonly Dependency[];
  /** Why the subject itself could not be assembled or read. */
  readonly diagnostic?: Diagnostic;
  /** `diagnostic`, formatted for display. */
  readonly error?: string;
  /** Why something below it could not. */
  readonly problems: readonly string[];
  /** Whether it stopped before all was followed. */
  readonly isPartial: boolean;
}

/** All that a resource or row needs, through every file that refers to others. Throws when there is no such thing. */
export async function needsOf(session: Session, subject: Subject, control: JobControl = {}): Promise<Needs> {
  const { references } = session.mount.rules;
  const top = factsOf(session, subject, { alwaysAssembles: true });
  const resources = top.records[0]!;
  const own = resources.copies(top.name)[0];
  const beside = own?.kind === OUTSIDE ? own.file : undefined;
  const copyOf = (name: string): Copy | undefined => resources.copies(name)[0];

  const links: Link[] = [];
  const problems = [...top.problems];
  const waiting: Use[] = [];
  const queued = new Set<string>();
  const take = (uses: readonly Use[]): void => {
    for (const use of uses) {
      const { name, kind, tried, user, role, isFollowed } = use;
      links.push({ name, kind, tried, askedBy: user, wantedAs: role });
      const canBeFollowed = kind === 'file' || (kind === 'row' && rowListOf(session, name) !== undefined);
      if (!isFollowed || !canBeFollowed || name === top.name || queued.has(`${role}\n${name}`)) continue;
      queued.add(`${role}\n${name}`);
      if (references?.isLookedInto(role)) waiting.push(use);
    }
  };
  take(top.uses);

  const known = new Map<string, Facts>();
  let done = 0;
  for (; done < waiting.length && !control.signal?.aborted; done++) {
    const { name, role } = waiting[done]!;
    control.onProgress?.({ label: `Following ${name}`, done, total: waiting.length });
    const facts = known.get(name) ?? { ...factsOf(session, { name }, { beside }), records: [] };
    known.set(name, facts);
    // What is missing is listed as such, and a server's install has only empty stand-ins for the game's art.
    const isExplained = facts.uses.some(({ kind }) => kind === 'missing') || copyOf(name)?.size === 0;
    if (facts.error && !isExplained) problems.push(facts.error);
    problems.push(...facts.problems);
    take(reachable(facts, (inner) => references!.passesOn(role, inner)));
    await yieldToEvents();
  }
  const needs = gatherLinks(top.name, links, copyOf);
  return {
    name: top.name,
    needs,
    diagnostic: top.error,
    error: top.error && formatDiagnostic(top.error),
    problems: formatDiagnostics(deduplicateDiagnostics(problems)),
    isPartial: done < waiting.length,
  };
}

/** Its own uses in the roles that pass, and those of whatever they lead to. */
function reachable({ name, uses }: Facts, passes: (role: string) => boolean): Use[] {
  const reached = new Set([name]);
  return uses.filter((use) => {
    const isTaken = use.user === name ? passes(use.role) : reached.has(use.user);
    if (isTaken) reached.add(use.name);
    return isTaken;
  });
}
