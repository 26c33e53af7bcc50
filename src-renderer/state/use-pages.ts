import { useLoad } from './use-request.js';

/**
 * Keeps loaded the pages that hold items `first` to `last` of a list too long to send whole.
 * After `key` changes, the old list's pages stay until the new ones come, so that typing does not flicker.
 */
export function usePages<Page>(
  key: unknown,
  [first, last]: readonly [number, number],
  pageSize: number,
  load: (offset: number) => Promise<Page>,
): { pages?: ReadonlyMap<number, Page>; error?: string; isLoading: boolean } {
  // A margin on each side loads the next page before it scrolls in.
  const from = Math.max(0, Math.floor((first - pageSize / 4) / pageSize));
  const to = Math.floor((Math.max(first, last) + pageSize / 4) / pageSize);
  const { value, error, isLoading } = useLoad([key, from, to], async () => {
    const numbers = Array.from({ length: to - from + 1 }, (_, step) => from + step);
    return new Map(await Promise.all(numbers.map(async (page) => [page, await load(page * pageSize)] as const)));
  });
  return { pages: value, error, isLoading };
}
