import { useEffect, useState, type RefObject } from 'react';

const listeners = new WeakMap<Element, (rank: number | undefined) => void>();
let lastRank = 0;

const observer = new IntersectionObserver((entries) => {
  lastRank += entries.length;
  const inReadingOrder = entries.toSorted(
    ({ boundingClientRect: a, time }, { boundingClientRect: b, time: other }) =>
      time - other || a.top - b.top || a.left - b.left,
  );
  for (const [at, { target, isIntersecting }] of inReadingOrder.entries()) {
    listeners.get(target)?.(isIntersecting ? lastRank - at : undefined);
  }
});

/**
 * Undefined while an element is off screen, and otherwise its rank. What came into view last ranks highest, since that
 * is where the user is looking; what came together ranks in reading order.
 */
export function useOnScreen(element: RefObject<Element | null>): number | undefined {
  const [rank, setRank] = useState<number>();
  useEffect(() => {
    const target = element.current!;
    listeners.set(target, setRank);
    observer.observe(target);
    return () => observer.unobserve(target);
  }, [element]);
  return rank;
}
