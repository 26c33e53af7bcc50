import v8 from 'node:v8';
import vm from 'node:vm';
import { tidierOf } from '../src-shared/garbage.js';

/**
 * V8 lets each thread keep dead buffers and a pool of freed pages, which in a window that stays open all day adds up
 * to more than our live data. So it is told to be frugal.
 */
export const FRUGAL_FLAGS = [
  '--optimize-for-size --expose-gc --no-concurrent-array-buffer-sweeping',
  // Node's older V8 has no such pools, and would print an error.
  ...(process.versions['electron'] ? ['--no-memory-pool --no-large-page-pool'] : []),
].join(' ');

/** No flag holds back a thread's young generation, which grows to 55 MB in a long job. */
export const FRUGAL_LIMITS = { maxYoungGenerationSizeMb: 6 };

/** Affects the threads that start afterwards. */
export function beFrugal(): void {
  v8.setFlagsFromString(FRUGAL_FLAGS);
}

/** This thread's `tidierOf`. It does nothing unless `beFrugal` has run, so the command line loses no time to it. */
export function threadTidier(): () => void {
  const gc = vm.runInNewContext('globalThis.gc') as (() => void) | undefined;
  return tidierOf(
    gc && {
      bytesHeld() {
        const { used_heap_size: objects, external_memory: buffers } = v8.getHeapStatistics();
        return objects + buffers;
      },
      collect: () => gc(),
    },
  );
}
