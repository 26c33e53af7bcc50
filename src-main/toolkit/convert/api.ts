import type { Api } from '../../../src-shared/api.js';
import type { CONVERT_INPUTS } from '../../../src-shared/api/convert.js';
import { convertersOf } from '../../../src-shared/toolkit/convert/converters.js';
import type { Bench } from '../../workbench/bench.js';
import { PageDarkroom } from './page-darkroom.js';
import { countEntries } from './site-entries.js';

export function convertApi(bench: Bench): Pick<Api, keyof typeof CONVERT_INPUTS> {
  let darkroom: PageDarkroom | undefined;
  return {
    conversionFormats: () =>
      convertersOf(bench.source().session.mount.rules).map(({ names, from, label }) => ({ names, from, label })),
    archiveKinds: () => bench.source().session.game.packing?.kinds ?? [],
    pack: (request) => bench.run('pack', request),
    editCopy: (request) => bench.run('editCopy', request),
    siteSections: (request) => countEntries(bench.source().session, request),
    async makeSite(request) {
      const page = request.ticket === undefined ? undefined : new PageDarkroom(request.ticket);
      // This throws while another job runs, whose darkroom must stay.
      const job = bench.run('makeSite', { request, page });
      darkroom = page;
      return job.finally(() => {
        darkroom = undefined;
        page?.close();
      });
    },
    nextSitting: ({ ticket, drawn }) => (darkroom?.ticket === ticket ? darkroom.next(drawn) : null),
  };
}
