import { useEffect, useRef, useState } from 'react';
import { messageOf } from '../../src-shared/bytes/format-error.js';

/** How long the settings must rest before a draft is drawn again in full. */
const REST_MILLISECONDS = 350;

export interface Drawing<Value> {
  readonly value?: Value;
  readonly error?: string;
  /** The value is not yet the last word on the present settings. */
  readonly isBusy: boolean;
}

/**
 * Draws whenever `draft` changes, and then with `final` once it stops changing. One drawing runs at a time and only
 * the latest waits. Each is shown even if it is out of date by then, so that the picture follows a drag.
 */
export function useDrawing<Value>(draft: () => Promise<Value>, final?: () => Promise<Value>): Drawing<Value> {
  const [drawn, setDrawn] = useState<{ by?: unknown; value?: Value; error?: string }>({});
  const queue = useRef<Promise<void>>(Promise.resolve());

  useEffect(() => {
    let isWanted = true;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const enqueue = (draw: () => Promise<Value>): Promise<void> =>
      (queue.current = queue.current.then(async () => {
        // Waiting input comes first, as it may make this drawing needless.
        await new Promise((resolve) => setTimeout(resolve));
        if (!isWanted) return;
        const result = await draw().then(
          (value) => ({ value }),
          (error: unknown) => ({ error: messageOf(error) }),
        );
        setDrawn({ by: draw, ...result });
      }));
    const finishLater = (): void => {
      if (final && isWanted) timer = setTimeout(() => void enqueue(final), REST_MILLISECONDS);
    };
    void enqueue(draft).then(finishLater);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [draft, final]);

  return { value: drawn.value, error: drawn.error, isBusy: drawn.by !== (final ?? draft) };
}
