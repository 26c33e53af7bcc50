import { useEffect, useState } from 'react';
import type { Standings } from '../../../src-shared/api/explain.js';
import { messageOf } from '../../../src-shared/bytes/format-error.js';
import { useSession } from '../../state/source.js';
import { call } from '../../workbench.js';

/** Drawing a hundred layers anew after each step would cost more than the comparing. */
const REDRAW_MILLISECONDS = 250;

/** What each layer wins and loses. For as long as it is on screen, copies are compared: one layer's, or all. */
export function useStandings(layer?: number): { standings?: Standings; error?: string } {
  const { id, revision } = useSession();
  const key = `${id} ${revision} ${layer}`;
  const [answer, setAnswer] = useState<{ key?: string; standings?: Standings; error?: string }>({});
  useEffect(() => {
    const lifetime = new AbortController();
    const follow = async (compares: boolean, nextRedraw: number): Promise<void> => {
      const standings = await call('standings', { layer, compares });
      if (lifetime.signal.aborted) return;
      const isDone = standings.done === standings.total;
      const redraws = isDone || performance.now() > nextRedraw;
      if (redraws) setAnswer({ key, standings });
      if (!isDone) return follow(true, redraws ? performance.now() + REDRAW_MILLISECONDS : nextRedraw);
    };
    follow(false, 0).catch((error: unknown) => lifetime.signal.aborted || setAnswer({ key, error: messageOf(error) }));
    return () => lifetime.abort();
  }, [key, layer]);
  return answer.key === key ? answer : {};
}
