import type { Die } from "../../generated/protocol";
import { classes } from "../base/words";

const SHAPES: Record<number, string> = {
  4: "20,2 39,36 1,36",
  6: "4,4 36,4 36,36 4,36",
  8: "20,1 39,20 20,39 1,20",
  10: "20,1 38,17 38,25 20,39 2,25 2,17",
  12: "20,1 39,15 32,38 8,38 1,15",
};
const ROUNDEST = "20,1 37,10.5 37,29.5 20,39 3,29.5 3,10.5";

/** A die with no face is still to be rolled. */
type Shown = Omit<Die, "face"> & { face?: number; due?: boolean };

function DieFace({ sides, face, dropped, role, cancelled, due }: Shown) {
  const fate = cancelled ? ", cancelled" : dropped ? ", dropped" : "";
  return (
    <svg
      class={classes("die", fate && "dropped", cancelled && "cancelled", !face && "blank", due && "due")}
      viewBox="0 0 40 40"
      role="img"
      aria-label={`${role ?? ""} d${sides}: ${face ?? "not rolled"}${fate}`.trim()}
    >
      <polygon points={SHAPES[sides] ?? ROUNDEST} />
      {cancelled && <path d="M5 35 35 5" />}
      <text x="20" y={sides === 4 ? 26 : 21}>
        {face ?? `d${sides}`}
      </text>
    </svg>
  );
}

function byRole(dice: readonly Shown[]): Shown[][] {
  const runs: Shown[][] = [];
  for (const die of dice) {
    const last = runs[runs.length - 1];
    if (last && last[0]?.role === die.role) last.push(die);
    else runs.push([die]);
  }
  return runs;
}

export function Dice({ dice, most }: { dice: readonly Shown[]; most: number }) {
  const faces = (run: Shown[]) => run.map((die, index) => <DieFace key={index} {...die} />);
  // The die that counts must show, however many were rolled before it.
  const shown = dice.filter((die, at) => at < most || (die.role && die.face && !die.dropped));
  return (
    <span class="dice">
      {byRole(shown).map((run, index) =>
        run[0]?.role ? (
          <span key={index} class="dice-role">
            <span>{faces(run)}</span>
            <small aria-hidden="true">{run[0].role}</small>
          </span>
        ) : (
          faces(run)
        ),
      )}
      {dice.length > shown.length && <small>and {dice.length - shown.length} more</small>}
    </span>
  );
}
