import { useEffect, useState } from 'react';

/** True once something has been under way for long enough to be worth showing. */
export function useIsSlow(isBusy: boolean, milliseconds = 200): boolean {
  const [isSlow, setIsSlow] = useState(false);
  useEffect(() => {
    if (!isBusy) return undefined;
    const timer = setTimeout(() => setIsSlow(true), milliseconds);
    return () => {
      clearTimeout(timer);
      setIsSlow(false);
    };
  }, [isBusy, milliseconds]);
  return isSlow;
}
