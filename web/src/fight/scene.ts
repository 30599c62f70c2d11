import type { Entry, Line } from "../generated/protocol";

const LOOK_BACK = 40;

/** The lines of the latest attack or call for saves of this turn, oldest first. */
export function latestScene(log: readonly Entry[]): Line[] {
  const lines = log.slice(-LOOK_BACK).flatMap((entry) => (entry.undone ? [] : entry.lines));
  const latest = [...lines]
    .reverse()
    .find((line) => line.subject || line.kind === "turn" || line.kind === "round");
  return latest?.subject
    ? lines.filter((line) => line.subject === latest.subject && line.kind !== "flag")
    : [];
}
