/** Picks the log lines that the stage shows. The server says which lines tell one story. */
import type { LogEntry, LogLine } from "../../generated/protocol";

const LOOK_BACK = 100;
const HEADINGS = ["turn", "round"];
const BOOKKEEPING = ["flag", "remark", "ammunition", "correction", ...HEADINGS];

/** A note is staged only if it is about an attack, a save or something with a name. Initiative has none. */
function isStaged({ kind, subject, title }: LogLine): boolean {
  return kind === "note" || kind === "roll" ? !!(subject || title) : !BOOKKEEPING.includes(kind);
}

const endsTheLastStory = (line: LogLine) =>
  isStaged(line) || line.kind === "correction" || HEADINGS.includes(line.kind);

/** Every line of the story that went on most recently, oldest first. */
function latestStory(log: readonly LogEntry[]): LogLine[] {
  const told = log
    .slice(-LOOK_BACK)
    .filter((entry) => !entry.undone)
    .flatMap(({ lines, position }) => lines.map((line) => ({ line, story: line.story || position })));
  const latest = told.filter(({ line }) => endsTheLastStory(line)).pop();
  return told.filter(({ story }) => story === latest?.story).map(({ line }) => line);
}

/** The latest action, to its end. A correction is staged only if it is played again. */
export function stageLines(log: readonly LogEntry[]): LogLine[] {
  const story = latestStory(log);
  const has = (...kinds: LogLine["kind"][]) => story.some(({ kind }) => kinds.includes(kind));
  return has("correction") && !has("attack", "saves") ? [] : story.filter(isStaged);
}

/** Whether nothing has been staged since the round began. */
export function isNewRound(log: readonly LogEntry[]): boolean {
  return latestStory(log).some(({ kind }) => kind === "round");
}

/** The drama line to show. It lasts while its attack is resolved, and any other action ends it. */
export function currentDrama(log: readonly LogEntry[]): LogLine | undefined {
  const drama = stageLines(log)
    .filter((line) => line.kind === "drama")
    .pop();
  const last = log
    .slice(-LOOK_BACK)
    .filter((entry) => !entry.undone)
    .pop();
  return drama && last?.lines.some((line) => line.subject === drama.subject) ? drama : undefined;
}
