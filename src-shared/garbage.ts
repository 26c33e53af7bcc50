const QUIET_MILLISECONDS = 600;
/** V8 by itself waits for 64 MB of dead buffers, in each thread. */
const MOST_GROWTH_BYTES = 3_000_000;
/** Work goes on for this many times as long as a collection took, so that a long job is not mostly collecting. */
const WORK_PER_COLLECTION = 2;

/** What a host lends of one thread's garbage collector. */
export interface Heap {
  /** Objects and buffers, live or dead. */
  bytesHeld(): number;
  /** A thorough collection may also empty the host's own caches. */
  collect(isThorough: boolean): void;
}

/** Returns a function to call after each piece of work. It collects as garbage piles up, and once the work pauses. */
export function tidierOf(heap: Heap | undefined): () => void {
  if (!heap) return () => undefined;
  let soon: ReturnType<typeof setTimeout> | undefined;
  let quiet: ReturnType<typeof setTimeout> | undefined;
  /** What is taken to be live. */
  let usual = Infinity;
  let restsUntil = 0;

  const look = (): void => {
    soon = undefined;
    const before = heap.bytesHeld();
    usual = Math.min(usual, before);
    if (before <= usual + MOST_GROWTH_BYTES) return;
    const start = performance.now();
    heap.collect(false);
    restsUntil = performance.now() + (performance.now() - start) * WORK_PER_COLLECTION;
    // What survives may be about to die, as a Scene does that is being replaced, so it counts only by degrees.
    const after = heap.bytesHeld();
    usual = Math.max(Math.min(after, usual + MOST_GROWTH_BYTES / 3), after - MOST_GROWTH_BYTES * 2);
  };
  const settle = (): void => {
    heap.collect(true);
    usual = heap.bytesHeld();
  };
  return () => {
    // Not at once, while the work's result is still in hand.
    soon ??= setTimeout(look, Math.max(0, restsUntil - performance.now()));
    clearTimeout(quiet);
    quiet = setTimeout(settle, QUIET_MILLISECONDS);
  };
}
