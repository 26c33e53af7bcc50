import './thumbnail.css';
import { Ghost, TriangleAlert } from 'lucide-react';
import { useCallback, useRef, useSyncExternalStore, type ReactNode } from 'react';
import type { Subject } from '../../src-shared/requests.js';
import { useQueue } from './current-queue.js';
import { thumbnailKey } from './queue.js';
import { useOnScreen } from './use-on-screen.js';

const NOTHING_DRAWN = 'Nothing is drawn';

/** A small picture of a subject. It is square, and as wide as its parent. It asks for nothing while off screen. */
export function Thumbnail({ subject }: { subject: Subject }): ReactNode {
  const element = useRef<HTMLSpanElement>(null);
  const rank = useOnScreen(element);
  const { queue } = useQueue();
  const key = thumbnailKey(subject);
  const subscribe = useCallback(
    (onResult: () => void) => (queue && rank !== undefined ? queue.want(key, rank, onResult) : () => undefined),
    [queue, key, rank],
  );
  const result = useSyncExternalStore(subscribe, () => queue?.resultFor(key));
  const remark = result?.kind === 'failure' ? result.reason : result?.kind === 'blank' ? NOTHING_DRAWN : undefined;
  return (
    <span ref={element} className="thumbnail" data-state={result?.kind ?? 'waiting'} title={remark}>
      {result?.kind === 'picture' && <img src={result.url} alt="" draggable={false} />}
      {result?.kind === 'failure' && <TriangleAlert aria-label={remark} />}
      {result?.kind === 'blank' && <Ghost aria-label={remark} />}
    </span>
  );
}
