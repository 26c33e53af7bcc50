/** Where the focus goes when nothing replaces its element: the first selector that matches, by the region it was in. */
const SIDEBAR_FALLBACKS = ['#listing', 'nav [role=tab][aria-selected=true]'];
const MAIN_FALLBACKS = ['main', ...SIDEBAR_FALLBACKS];
const PAGE_FALLBACKS = ['.workspace #listing', 'main'];
/** A view is often drawn in steps, and the counterpart of a control may come with a later one. */
const REPLACEMENT_TIMEOUT_MS = 2000;

interface FocusRecord {
  readonly element: HTMLElement;
  readonly fallbacks: readonly string[];
}

function getSignature(element: Element): string {
  const label = element.id || element.ariaLabel || (element.matches('button') ? element.textContent : '');
  return label ? JSON.stringify([element.tagName, element.role, label]) : '';
}

function findReplacement(element: HTMLElement): HTMLElement | undefined {
  const signature = getSignature(element);
  if (!signature) return undefined;
  return [...document.querySelectorAll<HTMLElement>(element.tagName)].find(
    (candidate) => !candidate.matches(':disabled') && getSignature(candidate) === signature,
  );
}

function getFallbacks(element: HTMLElement): string[] {
  if (element.closest('nav')) return SIDEBAR_FALLBACKS;
  return element.closest('.workspace') ? MAIN_FALLBACKS : PAGE_FALLBACKS;
}

/**
 * When the focused element is removed or disabled, a browser moves the focus to the start of the page. This moves it to
 * the element's counterpart in the new view, or else to the region that it was in.
 * @returns A function that stops it.
 */
export function startFocusRecovery(): () => void {
  let focused: FocusRecord | undefined;
  let awaited: { readonly element: HTMLElement; readonly deadline: number } | undefined;

  function recoverFocus(): void {
    if (!focused || document.querySelector('dialog[open]')) return;
    const { element, fallbacks } = focused;
    const isLost = !element.isConnected || element.matches(':disabled');
    if (isLost && document.activeElement !== document.body && document.activeElement !== element) return;
    if (awaited && performance.now() > awaited.deadline) awaited = undefined;
    if (!isLost && !awaited) return;
    const pending = awaited ?? { element, deadline: performance.now() + REPLACEMENT_TIMEOUT_MS };
    const replacement = findReplacement(pending.element);
    if (replacement) return replacement.focus({ preventScroll: true });
    if (!isLost) return;
    const fallback = fallbacks.map((selector) => document.querySelector<HTMLElement>(selector)).find(Boolean);
    if (fallback?.matches('main')) fallback.tabIndex = -1;
    fallback?.focus({ preventScroll: true });
    awaited = pending;
  }

  const lifetime = new AbortController();
  const onFocusIn = ({ target }: FocusEvent): void => {
    if (target instanceof HTMLElement) focused = { element: target, fallbacks: getFallbacks(target) };
    awaited = undefined;
  };
  addEventListener('focusin', onFocusIn, lifetime);
  addEventListener('keydown', () => (awaited = undefined), { capture: true, signal: lifetime.signal });
  addEventListener('pointerdown', () => (awaited = undefined), { capture: true, signal: lifetime.signal });
  const observer = new MutationObserver(recoverFocus);
  observer.observe(document.body, { childList: true, subtree: true, attributeFilter: ['disabled'] });
  return () => {
    lifetime.abort();
    observer.disconnect();
  };
}
