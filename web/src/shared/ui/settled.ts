import { useEffect, useState } from "preact/hooks";

const SETTLE_MS = 300;

/** False for a moment after `shown` changes, so that a new control ignores a tap meant for the old. */
export function useSettled(shown: unknown, wait = SETTLE_MS): boolean {
  const [settled, setSettled] = useState<unknown>();
  useEffect(() => {
    const timer = setTimeout(() => setSettled(shown), shown ? wait : 0);
    return () => clearTimeout(timer);
  }, [shown]);
  return settled === shown;
}
