/** Lays a story's lines out for the stage: who does what, and then each thing that came of it. */
import type { LogLine } from "../../generated/protocol";
import { capital } from "../base/words";
import { groupedBy } from "./alike";

/** With more fates than this under one caption, those that came out the same share a row. */
const MOST_APART = 4;

/** What came of one step for one combatant, or for several alike. */
export interface Fate {
  names: string[];
  subject?: string;
  outcome?: LogLine["outcome"];
  total?: number | null;
  /** What passed a save in place of its roll. */
  by?: string;
  damage: LogLine[];
  healing: LogLine[];
  conditions: LogLine[];
}

/** A `caption` is the line that began it: a call for saves, a reaction, another attack, a roll of its own. */
export interface Beat {
  caption?: LogLine;
  rolls: LogLine[];
  fates: Fate[];
}

export interface Story {
  opening?: LogLine;
  /** What the opening's actor went on to use, such as a rider. */
  additions: string[];
  /** The defences and reactions that came before the verdict. */
  defenses: LogLine[];
  /** The first has no caption, and holds the opening's own rolls. */
  beats: [Beat, ...Beat[]];
}

export const sumOf = (lines: readonly LogLine[]) => lines.reduce((sum, { total }) => sum + (total ?? 0), 0);

export function conditionLabel({ title = "", result }: LogLine): string {
  return result ? `${capital(title)} ${result}` : capital(title);
}

function merged(fates: Fate[]): Fate[] {
  const alike = groupedBy([...fates.entries()], ([at, { outcome, damage, healing, conditions }]) => {
    const staysApart = fates.length <= MOST_APART && (outcome || damage.length || healing.length);
    const amounts = [...damage, ...healing].map(({ kind, total, result }) => [kind, total, result]);
    const isRay = outcome?.includes("hit") || outcome?.includes("miss");
    return staysApart || isRay ? `${at}` : JSON.stringify([outcome, amounts, conditions.map(conditionLabel)]);
  });
  return alike.map(([[, first], ...rest]) =>
    rest.length
      ? { ...first, total: null, by: "", names: [...first.names, ...rest.flatMap(([, { names }]) => names)] }
      : first,
  );
}

/** The one attack whose dice take the middle of the stage. Several rays get a row each instead. */
function mainAttack(opening: LogLine | undefined, lines: readonly LogLine[]): LogLine | undefined {
  if (!opening || opening.kind === "attack") return opening;
  const own = lines.filter(({ kind, actor }) => kind === "attack" && actor === opening.actor);
  return own.length === 1 ? own[0] : undefined;
}

/** A named save with no actor comes between the steps of another, so no new condition belongs under it. */
function isAside({ caption }: Beat): boolean {
  return caption?.kind === "saves" && !caption.actor && !caption.title?.startsWith(caption.weapon ?? "");
}

/** What somebody did to begin the story. One that begins with damage or a save has no such line. */
export function openingOf(lines: readonly LogLine[]): LogLine | undefined {
  const first = lines.find(({ kind }) => ["attack", "use", "reaction", "damage", "saves"].includes(kind));
  return first?.kind === "damage" || first?.kind === "saves" ? undefined : first;
}

export function storyOf(lines: readonly LogLine[]): Story {
  const opening = openingOf(lines);
  const main = mainAttack(opening, lines);
  const first: Beat = { rolls: [], fates: [] };
  const story: Story = { opening, additions: [], defenses: [], beats: [first] };
  const bySubject = new Map<string | undefined, Beat>(main ? [[main.subject, first]] : []);
  let [latest, forced] = [first, first];

  function begin(caption: LogLine) {
    latest = { caption, rolls: [], fates: [] };
    story.beats.push(latest);
    return latest;
  }

  /** A line with no subject, such as a condition, joins its target's latest row. */
  function fateOf({ kind, subject, target = "", result }: LogLine): Fate {
    const isLaid = kind === "condition" && !result;
    latest = bySubject.get(subject) ?? latest;
    if (subject && !isAside(latest)) forced = latest;
    const { fates } = isLaid && isAside(latest) ? forced : latest;
    const own = fates.filter((one) => one.names[0] === target && (!subject || one.subject === subject));
    const fate = own.pop() ?? { names: [target], subject, damage: [], healing: [], conditions: [] };
    if (!fates.includes(fate)) fates.push(fate);
    return fate;
  }

  for (const line of lines) {
    const { kind, subject, outcome, total } = line;
    const isUndecided = !!main && latest === first && !first.rolls.some((one) => one.kind === "verdict");
    if (kind === "healing" && line.dice?.length && !latest.rolls.length) latest.rolls.push(line);
    if (line === opening || line === main || kind === "drama") continue;
    if (kind === "use" && line.actor === opening?.actor) story.additions.push(line.weapon ?? "");
    else if (kind === "attack") {
      const isRay = opening?.kind === "use" && line.actor === opening.actor;
      bySubject.set(subject, isRay ? first : begin(line));
      fateOf(line);
    } else if (kind === "saves") bySubject.set(subject, begin(line));
    else if (kind === "save" || (kind === "verdict" && subject !== main?.subject)) {
      const target = line.target ?? lines.find((one) => one.subject === subject)?.target;
      Object.assign(fateOf({ ...line, target }), { outcome, total, by: kind === "save" ? line.result : "" });
    } else if (kind === "damage" || kind === "healing") fateOf(line)[kind].push(line);
    else if (kind === "condition" && line.target) fateOf(line).conditions.push(line);
    else if (kind === "roll" && !subject) {
      // The row below says what a roll for an amount came to.
      if (line.result || !opening) begin(line).rolls.push(line);
    } else if (kind === "roll" || kind === "verdict" || kind === "damage-roll") {
      const beat = bySubject.get(subject);
      if (subject === main?.subject || beat?.caption?.kind === "saves") beat?.rolls.push(line);
    } else if (isUndecided) story.defenses.push(line);
    else begin(line);
  }
  for (const beat of story.beats) beat.fates = merged(beat.fates);
  return story;
}
