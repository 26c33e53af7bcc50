import type { Api } from '../../../src-shared/api.js';
import type { Named, USES_INPUTS } from '../../../src-shared/api/uses.js';
import { OUTSIDE, type Copy } from '../../../src-shared/games/resources.js';
import type { Bench } from '../../workbench/bench.js';
import type { Session } from '../../workbench/session.js';
import { rowListOf } from '../../workbench/targets.js';
import { Answers, CANDIDATES_ONLY } from './answers.js';
import { labelOf } from './labels.js';
import { needsOf } from './needs.js';

/** How long a panel's request may keep the workbench busy. */
const GLANCE_MILLISECONDS = 750;

export function usesApi(bench: Bench): Pick<Api, keyof typeof USES_INPUTS> {
  // A change on disk makes a new session, which has none.
  const surveys = new WeakMap<Session, Answers>();
  return {
    async needs({ subject, isThorough }) {
      const { session } = bench.source();
      const { name, needs, problems, isPartial } = await (isThorough
        ? bench.run('needs', subject)
        : needsOf(session, subject, { signal: AbortSignal.timeout(GLANCE_MILLISECONDS) }));
      const referrers = new Set(needs.flatMap(({ kind, askedBy }) => (kind === 'missing' ? askedBy.slice(0, 1) : [])));
      return {
        name,
        referrerTargets: Object.fromEntries(
          Array.from(referrers, (each) => [each, named(session, each, undefined).opens]),
        ),
        needs: needs.map(({ name: need, kind, wantedAs, askedBy, copy }) => {
          const isMissing = kind === 'missing';
          return {
            ...(isMissing ? { name: need, opens: need } : named(session, need, copy)),
            isMissing,
            wantedAs,
            askedBy,
          };
        }),
        problems,
        isPartial,
      };
    },
    async surveyUses() {
      const { session } = bench.source();
      if (surveys.has(session)) return;
      watchLooseFiles(session);
      const survey = await bench.run('surveyUses', undefined);
      if (survey) surveys.set(session, new Answers(session, survey));
    },
    usedBy({ name, all, limit }) {
      const { session } = bench.source();
      const answers = surveys.get(session);
      if (!answers) return null;
      const { users, note } = answers.usersOf(name, all);
      const resources = session.resources();
      const shown = users
        .slice(0, limit)
        .map((user) => ({ ...user, ...named(session, user.name, resources.copies(user.name)[0]) }));
      return { total: users.length, users: shown, note, unread: answers.survey.unread };
    },
    unused({ layer }) {
      const { session } = bench.source();
      const answers = surveys.get(session);
      if (!answers) return null;
      const copies = answers.unused(layer === undefined ? undefined : [layer]);
      return {
        files: copies.map(({ name, layer: label, size }) => ({ name, layer: label, size })),
        caution: CANDIDATES_ONLY,
        passedOver: session.mount.rules.references?.unsuspected,
        unread: answers.survey.unread,
      };
    },
  };
}

function named(session: Session, name: string, copy: Copy | undefined): Named {
  if (copy) return { name, opens: copy.kind === OUTSIDE ? copy.file : name, detail: copy.layer };
  if (rowListOf(session, name)) return { name, opens: name, detail: labelOf(session, name) };
  return { name, opens: session.mount.rules.references?.tableOf(name) ?? name };
}

/** The survey has a reading of its own, and this session notices an edit only to a file that it has asked about. */
function watchLooseFiles({ catalog }: Session): void {
  for (const layer of catalog.layers.filter(({ storage }) => storage === 'folder')) {
    for (let entry = 0; entry < layer.count; entry++) layer.locate(entry);
  }
}
