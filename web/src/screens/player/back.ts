/** The browser's Back steps back within the page, so that a swipe at the screen's edge never leaves the game. */
import { useEffect, useRef } from "preact/hooks";

const depth = (): number => history.state?.depth ?? 0;

/**
 * Keeps a history entry for each of the `steps` that Back could take, and one to spare. Entries are added as
 * the steps are taken, because a browser skips those that are added with no tap.
 */
export function useBack(steps: number, stepBack: () => void): void {
  const latest = useRef({ steps, stepBack, at: depth() });
  Object.assign(latest.current, { steps, stepBack });

  function topUp() {
    while (depth() <= latest.current.steps) history.pushState({ depth: depth() + 1 }, "");
    latest.current.at = depth();
  }

  useEffect(topUp, [steps]);
  useEffect(() => {
    function moved() {
      const now = latest.current;
      if (depth() < now.at && now.steps > 0) {
        now.steps -= 1;
        now.stepBack();
      }
      topUp();
    }
    addEventListener("popstate", moved);
    return () => removeEventListener("popstate", moved);
  }, []);
}
