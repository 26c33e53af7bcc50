import type { Api } from '../../../src-shared/api.js';
import type { LIFT_INPUTS } from '../../../src-shared/api/lift.js';
import type { Bench } from '../../workbench/bench.js';
import { merge, mergeableTables } from './merge.js';
import { readRecentSources } from './recent-sources.js';

export function liftApi(bench: Bench): Pick<Api, keyof typeof LIFT_INPUTS> {
  return {
    liftExtensions() {
      const { lifting } = bench.source().session.mount.rules;
      return lifting ? { archive: lifting.archiveExtension, table: lifting.tableExtension } : null;
    },
    lift: (request) => bench.run('lift', { ...request, recent: readRecentSources(bench.home) }),
    mergeableTables: () => mergeableTables(bench.source().session),
    merge: (request) => merge(bench.source().session, request),
  };
}
