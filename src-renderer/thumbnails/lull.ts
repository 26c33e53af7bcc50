const QUIET_MILLISECONDS = 150;
/** A playing animation may leave no idle time at all. */
const LONGEST_IDLE_WAIT_MILLISECONDS = 100;

let lastInput = -Infinity;

function noteInput(event: Event): void {
  if (event instanceof PointerEvent && event.buttons === 0) return;
  lastInput = performance.now();
}

for (const type of ['scroll', 'wheel', 'keydown', 'pointerdown', 'pointermove']) {
  addEventListener(type, noteInput, { capture: true, passive: true });
}

function remaining(): number {
  const isPreviewLoading = document.querySelector('.stage-frame[aria-busy=true]') !== null;
  return isPreviewLoading ? QUIET_MILLISECONDS : lastInput + QUIET_MILLISECONDS - performance.now();
}

/** Resolves once the user is not scrolling, typing, dragging or waiting for a preview, and the page is idle. */
export async function lull(): Promise<void> {
  do {
    await new Promise((resolve) => setTimeout(resolve, remaining()));
    // Safari has no idle callbacks.
    if (typeof requestIdleCallback !== 'function') continue;
    await new Promise((resolve) => requestIdleCallback(resolve, { timeout: LONGEST_IDLE_WAIT_MILLISECONDS }));
  } while (remaining() > 0);
}
