import type { PackRequest, SiteRequest } from '../../../src-shared/api/convert.js';
import type { JobControl } from '../../workbench/batch.js';
import type { Session } from '../../workbench/session.js';
import { editCopy } from './edit-copy.js';
import { pack } from './pack.js';
import type { PageDarkroom } from './page-darkroom.js';
import { makeSite } from './site.js';

export const CONVERT_TASKS = {
  pack: (session: Session, request: PackRequest, control: JobControl): ReturnType<typeof pack> =>
    pack(request, control, { gameId: session.game.id, layers: session.catalog.layers }),
  editCopy,
  makeSite: makeSiteFor,
};

/** Without a page to draw, it starts a browser. */
function makeSiteFor(
  session: Session,
  { request, page }: { request: SiteRequest; page?: PageDarkroom },
  control: JobControl,
): ReturnType<typeof makeSite> {
  if (!page) return makeSite(session, request, control);
  const signal = AbortSignal.any([page.whenLost, ...(control.signal ? [control.signal] : [])]);
  return makeSite(session, request, { ...control, signal }, async () => page);
}
