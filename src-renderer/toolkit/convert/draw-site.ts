import type { Output } from '../../../src-shared/api.js';
import type { SiteRequest } from '../../../src-shared/api/convert.js';
import { messageOf } from '../../../src-shared/bytes/format-error.js';
import { photograph } from '../../viewport/photograph.js';
import { call, desktop } from '../../workbench.js';

const RETRY_MILLISECONDS = 100;

/** The desktop window draws the pictures itself. A browser's tab may be closed meanwhile, so there the server does. */
export function drawSite(request: SiteRequest): Promise<Output<'makeSite'>> {
  if (!desktop) return call('makeSite', request);
  const ticket = crypto.randomUUID();
  const ended = new AbortController();
  const site = call('makeSite', { ...request, ticket }).finally(() => ended.abort());
  // What stops these requests stops that one too, which says so.
  drawUntil(ended.signal, ticket).catch(() => undefined);
  return site;
}

async function drawUntil(ended: AbortSignal, ticket: string): Promise<void> {
  let drawn: Uint8Array<ArrayBuffer> | string | undefined;
  while (!ended.aborted) {
    const sitting = await call('nextSitting', { ticket, drawn });
    drawn = undefined;
    if (sitting) {
      const { scene, clip, shot } = sitting;
      drawn = await photograph(scene, clip, shot).then(
        ({ pixels }) => new Uint8Array(pixels),
        (error) => messageOf(error).slice(0, 1000),
      );
    } else {
      // The job has not begun, as while the user is asked about its folder.
      await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
    }
  }
}
