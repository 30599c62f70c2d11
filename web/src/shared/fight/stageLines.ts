/** Picks the log lines that the stage shows, from the end of the log. */
import type { LogEntry, LogLine } from "../../generated/protocol";

const LOOK_BACK = 40;
const CLEARS_THE_STAGE = ["turn", "round", "correction"];
const BEGINS_A_SUBJECT = ["attack", "saves"];
/** An entry with none of these, and no subject, is a change by hand and no part of a casting. */
const GOES_ON = ["roll", "healing", "reaction"];

const standing = (log: readonly LogEntry[]) => log.slice(-LOOK_BACK).filter((entry) => !entry.undone);
const isShown = ({ kind }: LogLine) => kind !== "flag" && kind !== "remark";

/** The place of the line that began the latest casting or other use. A rider or a reaction begins none. */
function latestUse(lines: LogLine[]): number {
  const firstOf = (subject?: string) => lines.findIndex((line) => line.subject === subject);
  const interrupts = (at: number) => lines.slice(at).some(({ subject }) => subject && firstOf(subject) < at);
  return lines.map((line, at) => line.kind === "use" && !interrupts(at)).lastIndexOf(true);
}

/** A casting with all that has followed from it, unless something else has taken the stage since. */
function castingLines(entries: LogEntry[], use: LogLine): LogLine[] {
  const found: LogLine[] = [];
  for (const { lines } of entries.slice(entries.findIndex((entry) => entry.lines.includes(use)))) {
    const own = lines.slice(Math.max(0, lines.indexOf(use))).filter(isShown);
    const first = own.find((line) => line === use || line.subject || GOES_ON.includes(line.kind));
    const isAnother = first && BEGINS_A_SUBJECT.includes(first.kind) && first.weapon !== use.weapon;
    if (isAnother || own.some(({ kind }) => CLEARS_THE_STAGE.includes(kind))) return [];
    if (first) found.push(...own);
  }
  return found;
}

/** The lines of this turn's latest attack, casting or call for saves, oldest first. */
export function stageLines(log: readonly LogEntry[]): LogLine[] {
  const entries = standing(log);
  const lines = entries.flatMap((entry) => entry.lines).filter(isShown);
  const use = lines[latestUse(lines)];
  const casting = use ? castingLines(entries, use) : [];
  if (casting.length) return casting;
  const latest = [...lines].reverse().find((line) => line.subject || CLEARS_THE_STAGE.includes(line.kind));
  if (!latest?.subject) return [];
  const since = lines.slice(lines.findIndex((line) => line.subject === latest.subject));
  return since.filter(
    ({ subject, kind }) => subject === latest.subject || kind === "use" || kind === "reaction",
  );
}

/** The drama line to show. It lasts while its attack is resolved, and any other action ends it. */
export function currentDrama(log: readonly LogEntry[]): LogLine | undefined {
  const drama = stageLines(log)
    .filter((line) => line.kind === "drama")
    .pop();
  const last = standing(log).pop();
  return drama && last?.lines.some((line) => line.subject === drama.subject) ? drama : undefined;
}
