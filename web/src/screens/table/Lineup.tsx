import { useLayoutEffect, useRef } from "preact/hooks";
import type { CombatantView, TurnView } from "../../generated/protocol";
import { Roster } from "../../shared/fight/Roster";

const CHIP_LINES = [3, 2, 1];
/** Lines of text round to whole pixels, so an exact fit can still spill. */
const SLACK = 0.02;

/**
 * Gives every row as many lines of chips as the screen has room for, and counts the chips left out.
 * If even one line each is too much, the letters shrink.
 */
function fit(frame: HTMLElement) {
  frame.style.removeProperty("--shrink");
  const boxes = [...frame.querySelectorAll<HTMLElement>(".roster-chips")];
  const chips = boxes.map((box) => [...box.children] as HTMLElement[]);
  for (const chip of chips.flat()) chip.hidden = false;
  const lines = chips.map((row) => {
    const tops = row.map((chip) => chip.offsetTop);
    return tops.map((top) => [...new Set(tops)].indexOf(top));
  });
  for (const most of CHIP_LINES) {
    boxes.forEach((box, at) => {
      const beyond = chips[at]?.filter((_, index) => (lines[at]?.[index] ?? 0) >= most) ?? [];
      for (const chip of beyond) chip.hidden = true;
      box.dataset.more = beyond.length ? `+${beyond.length}` : "";
    });
    if (frame.scrollHeight <= frame.clientHeight) return;
  }
  frame.style.setProperty("--shrink", `${frame.clientHeight / frame.scrollHeight - SLACK}`);
}

export function Lineup({ rows, turn, columns }: { rows: CombatantView[]; turn: TurnView; columns: number }) {
  const box = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const refit = () => fit(box.current as HTMLElement);
    refit();
    addEventListener("resize", refit);
    return () => removeEventListener("resize", refit);
  });

  return (
    <div ref={box} class="tv-order" style={{ "--rows": Math.ceil(rows.length / columns) || 1 }}>
      <Roster rows={rows} turn={turn} />
    </div>
  );
}
