import { setImmediate as yieldToEvents } from 'node:timers/promises';
import { messageOf } from '../../../src-shared/bytes/format-error.js';
import { formatDiagnostic } from '../../../src-shared/diagnostics/diagnostic.js';
import { nameAt, NameJoiner, type JoinedNames } from '../../../src-shared/joined-names.js';
import { Graph, type Use } from '../../../src-shared/toolkit/uses/graph.js';
import { currencyTest } from '../../catalog/provenance.js';
import type { JobControl } from '../../workbench/batch.js';
import type { Session } from '../../workbench/session.js';
import { Slices } from '../../workbench/slices.js';
import { runSurvey } from '../../workers/survey-pool.js';
import { FactStore } from './fact-store.js';
import type { Surveyed } from './surveys.js';

const NAMES_BETWEEN_PAUSES = 500;

export interface Survey {
  readonly graph: Graph;
  /** Why each file that could not be read could not. */
  readonly unread: readonly string[];
  /** How many resources and rows were looked at, and how many of those had to be read anew. */
  readonly total: number;
  readonly fresh: number;
}

/** Finds what every resource and row of a load order uses. Undefined when it was cancelled. */
export async function surveyUses(session: Session, control: JobControl = {}): Promise<Survey | undefined> {
  const { references } = session.mount.rules;
  const graph = new Graph(
    (outer, inner) => references?.isLookedInto(outer) !== false && references?.passesOn(outer, inner) !== false,
  );
  const unread = new Set<string>();
  const take = ({ uses, damage }: Surveyed): void => {
    for (const use of uses) graph.add(use);
    if (damage) unread.add(damage);
  };
  for (const use of getMissingLayerUses(session)) graph.add(use);
  const all = await usersToSurvey(session, unread);
  const total = all.ends.length;
  const store = new FactStore(session.settings.tables.folder);
  try {
    /** Places in `all`. */
    const unknown: number[] = [];
    for (let done = 0; done < total; done += NAMES_BETWEEN_PAUSES) {
      control.onProgress?.({ label: 'Looking for changed files', done, total });
      await yieldToEvents();
      if (control.signal?.aborted) return undefined;
      // A new one each time, as it remembers every name that it looks up.
      const isCurrent = currencyTest(session.resources(), session.disk);
      for (let at = done; at < Math.min(total, done + NAMES_BETWEEN_PAUSES); at++) {
        const stored = store.get(nameAt(all, at), isCurrent);
        if (stored) take(stored);
        else unknown.push(at);
      }
    }
    const names = { length: unknown.length, at: (index: number): string => nameAt(all, unknown[index]!) };
    const isComplete = await runSurvey(
      session,
      { survey: 'uses', verb: 'Reading', names },
      (reply) => {
        if ('error' in reply) return void unread.add(formatDiagnostic(reply.error));
        take(reply.answer);
        store.put(reply.name, reply.answer);
      },
      control,
    );
    if (!isComplete) return undefined;
    return { graph, unread: [...unread].toSorted(), total, fresh: names.length };
  } finally {
    store.close();
  }
}

/** The archives and other files that the source lists and lacks, as `check` reports them. */
function getMissingLayerUses({ mount, warnings }: Session): Use[] {
  const { checks } = mount.rules;
  return warnings.flatMap((warning) =>
    (checks?.ofWarning?.(warning) ?? []).flatMap(({ rule, resource, rival = mount.module?.name }): Use | [] => {
      if (!rule.startsWith('missing-') || rival === undefined) return [];
      const role = String(warning.data?.['role'] ?? 'file');
      return { name: resource.toLowerCase(), kind: 'missing', user: rival, role, isFollowed: false, isOwn: true };
    }),
  );
}

async function usersToSurvey(session: Session, unread: Set<string>): Promise<JoinedNames> {
  const { catalog } = session;
  const names = new NameJoiner();
  // Nearly all are resources, which are told apart by id: a set of their names would take 15 MB.
  const isTaken = new Uint8Array(catalog.size);
  const others = new Set<string>();
  const slices = new Slices();
  for (const name of candidatesOf(session, unread)) {
    if (slices.isOver) await slices.next();
    const [id] = catalog.idsOf(name);
    const isResource = id !== undefined && catalog.nameOf(id) === name;
    if (isResource ? isTaken[id] : others.has(name)) continue;
    if (isResource) isTaken[id] = 1;
    else others.add(name);
    names.add(name);
  }
  return names.finish();
}

/** With repeats. */
function* candidatesOf(session: Session, unread: Set<string>): Generator<string> {
  const { catalog, mount } = session;
  const { rules } = mount;
  const resources = session.resourcesInPassing();
  for (const list of [...rules.rowLists, ...rules.subjectLists]) {
    try {
      yield* list.names(resources);
    } catch (error) {
      unread.add(messageOf(error));
    }
  }
  for (const id of catalog.search.find({})) {
    const name = catalog.nameOf(id);
    if (rules.isSubject(name)) yield name;
  }
  yield* rules.references?.referrers(resources) ?? [];
}
