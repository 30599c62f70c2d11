/** Picks the log lines that the stage shows, from the end of the log. */
import type { LogEntry, LogLine } from "../../generated/protocol";

const LOOK_BACK = 40;
const OPENS_THE_STAGE = ["turn", "round", "use", "correction"];

const standing = (log: readonly LogEntry[]) => log.slice(-LOOK_BACK).filter((entry) => !entry.undone);

/** The lines of this turn's latest attack, call for saves or other use of a weapon, oldest first. */
export function stageLines(log: readonly LogEntry[]): LogLine[] {
  const entries = standing(log);
  const lines = entries.flatMap((entry) => entry.lines).filter((line) => line.kind !== "flag");
  const latest = [...lines].reverse().find((line) => line.subject || OPENS_THE_STAGE.includes(line.kind));
  if (latest?.subject) return lines.filter((line) => line.subject === latest.subject);
  if (latest?.kind !== "use") return [];
  // Healing that waited for real dice comes in a later entry.
  const own = entries.find((entry) => entry.lines.includes(latest))?.lines ?? [];
  return lines.slice(lines.indexOf(latest)).filter((line) => own.includes(line) || line.kind === "healing");
}

/** The drama line to show. It lasts while its attack is resolved, and any other action ends it. */
export function currentDrama(log: readonly LogEntry[]): LogLine | undefined {
  const drama = stageLines(log)
    .filter((line) => line.kind === "drama")
    .pop();
  const last = standing(log).pop();
  return drama && last?.lines.some((line) => line.subject === drama.subject) ? drama : undefined;
}
