import { useEffect, useRef, useState } from 'react';
import type { Input, Method, Output } from '../../src-shared/api.js';
import { messageOf } from '../../src-shared/bytes/format-error.js';
import { call } from '../workbench.js';
import { useSource } from './source.js';

export interface Answer<Value> {
  /** While a new request is under way, these are still the last one's. */
  readonly value?: Value;
  readonly error?: string;
  readonly isLoading: boolean;
}

/**
 * Loads whenever `key` changes, or the files on disk do. One load runs at a time and only the latest waits, so that a
 * held arrow key does not queue up work. `load` gets the last value, in case a part of it still serves.
 */
export function useLoad<Value>(key: unknown, load: (last?: Value) => Promise<Value>): Answer<Value> {
  const revision = useSource((state) => state.session?.revision);
  const wanted = JSON.stringify([key, revision]);
  const [answer, setAnswer] = useState<{ key?: string; value?: Value; error?: string }>({});
  const latest = useRef(() => load());
  const queue = useRef<Promise<void>>(Promise.resolve());

  useEffect(() => {
    latest.current = () => load(answer.value);
  });
  useEffect(() => {
    let isWanted = true;
    const run = async (): Promise<void> => {
      if (!isWanted) return;
      try {
        const value = await latest.current();
        if (isWanted) setAnswer({ key: wanted, value });
      } catch (error) {
        if (isWanted) setAnswer({ key: wanted, error: messageOf(error) });
      }
    };
    queue.current = queue.current.then(run);
    return () => {
      isWanted = false;
    };
  }, [wanted]);

  return { value: answer.value, error: answer.error, isLoading: answer.key !== wanted };
}

export function useRequest<Name extends Method>(method: Name, input: Input<Name>): Answer<Output<Name>> {
  return useLoad([method, input], () => call(method, input));
}
