import type { Die } from "../generated/protocol";
import { classes } from "../ui/words";

const SHAPES: Record<number, string> = {
  4: "20,2 39,36 1,36",
  6: "4,4 36,4 36,36 4,36",
  8: "20,1 39,20 20,39 1,20",
  10: "20,1 38,17 38,25 20,39 2,25 2,17",
  12: "20,1 39,15 32,38 8,38 1,15",
};
const ROUNDEST = "20,1 37,10.5 37,29.5 20,39 3,29.5 3,10.5";

/** With no face, a die that is still to be rolled. */
export function DieFace({ sides, face, dropped }: Omit<Die, "face"> & { face?: number }) {
  const label = `d${sides}: ${face ?? "not rolled"}${dropped ? ", dropped" : ""}`;
  return (
    <svg
      class={classes("die", dropped && "dropped", !face && "blank")}
      viewBox="0 0 40 40"
      role="img"
      aria-label={label}
    >
      <polygon points={SHAPES[sides] ?? ROUNDEST} />
      <text x="20" y={sides === 4 ? 26 : 21}>
        {face ?? `d${sides}`}
      </text>
    </svg>
  );
}

export function Dice({
  dice,
  most,
}: {
  dice: readonly (Omit<Die, "face"> & { face?: number })[];
  most: number;
}) {
  return (
    <span class="dice">
      {dice.slice(0, most).map((die, index) => (
        <DieFace key={index} {...die} />
      ))}
      {dice.length > most && <small>and {dice.length - most} more</small>}
    </span>
  );
}
