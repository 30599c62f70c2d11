import { useEffect, useState } from "preact/hooks";

const SETTLE_MS = 300;

/** False for a moment after `shown` changes: it may appear under a thumb that is on its way elsewhere. */
export function useSettled(shown: unknown, wait = SETTLE_MS): boolean {
  const [settled, setSettled] = useState<unknown>();
  useEffect(() => {
    const timer = setTimeout(() => setSettled(shown), shown ? wait : 0);
    return () => clearTimeout(timer);
  }, [shown]);
  return settled === shown;
}
