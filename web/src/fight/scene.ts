/** What is on stage now, read from the end of the log. */
import type { Entry, Line } from "../generated/protocol";

const LOOK_BACK = 40;
const OPENS_A_SCENE = ["turn", "round", "use", "correction"];

const standing = (log: readonly Entry[]) => log.slice(-LOOK_BACK).filter((entry) => !entry.undone);

/** The lines of this turn's latest attack, call for saves or other use of a weapon, oldest first. */
export function latestScene(log: readonly Entry[]): Line[] {
  const entries = standing(log);
  const lines = entries.flatMap((entry) => entry.lines).filter((line) => line.kind !== "flag");
  const latest = [...lines].reverse().find((line) => line.subject || OPENS_A_SCENE.includes(line.kind));
  if (latest?.subject) return lines.filter((line) => line.subject === latest.subject);
  if (latest?.kind !== "use") return [];
  // Healing that waited for real dice comes in a later entry.
  const own = entries.find((entry) => entry.lines.includes(latest))?.lines ?? [];
  return lines.slice(lines.indexOf(latest)).filter((line) => own.includes(line) || line.kind === "healing");
}

/** A drama lasts while the attack that brought it is played out, and ends with anything else. */
export function currentDrama(log: readonly Entry[]): Line | undefined {
  const drama = latestScene(log)
    .filter((line) => line.kind === "drama")
    .pop();
  const last = standing(log).pop();
  return drama && last?.lines.some((line) => line.subject === drama.subject) ? drama : undefined;
}
