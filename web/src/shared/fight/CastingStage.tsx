import { ArrowRight, Ellipsis, HeartPulse, type IconNode, X, Zap } from "lucide";
import type { LogLine } from "../../generated/protocol";
import { capital, listed, titled } from "../base/words";
import { Icon } from "../ui/Icon";
import { Interruptions, Results, Rolls, Saves } from "./stageParts";
import { Name } from "./vitals";

/** What came of one ray, or of the darts or the healing that one target got. */
interface Outcome {
  name: string;
  look: "struck" | "missed" | "healed" | "awaited";
  words: string;
  amount: string;
}

const ICONS: Record<Outcome["look"], IconNode> = {
  struck: Zap,
  missed: X,
  healed: HeartPulse,
  awaited: Ellipsis,
};

const sumOf = (lines: LogLine[]) => lines.reduce((sum, { total }) => sum + (total ?? 0), 0);

function rayOutcome({ subject, target = "" }: LogLine, lines: LogLine[]): Outcome {
  const own = lines.filter((line) => line.subject === subject);
  const verdict = own.filter(({ kind }) => kind === "verdict").pop();
  const damage = sumOf(own.filter(({ kind }) => kind === "damage"));
  const rolled = typeof verdict?.total === "number" ? ` with ${verdict.total}` : "";
  return {
    name: target,
    look: !verdict ? "awaited" : verdict.outcome?.endsWith("hit") ? "struck" : "missed",
    words: verdict?.outcome ? titled(verdict.outcome) + rolled : "",
    amount: damage ? `−${damage}` : "",
  };
}

/** Damage and healing that no roll to hit and no save decided, by target. */
function plainOutcomes(lines: LogLine[], kind: "damage" | "healing"): Outcome[] {
  const own = lines.filter((line) => line.kind === kind && line.target);
  return [...new Set(own.map(({ target = "" }) => target))].map((name) => {
    const got = own.filter(({ target }) => target === name);
    const sum = sumOf(got);
    return {
      name,
      look: kind === "damage" ? "struck" : "healed",
      words: got.length > 1 ? got.map(({ total }) => total).join(" + ") : kind === "healing" ? "healed" : "",
      amount: sum ? `${kind === "damage" ? "−" : "+"}${sum}` : "",
    };
  });
}

/** One line for each effect that was laid, with all who bear it. */
function effectsLaid(lines: LogLine[]): LogLine[] {
  const laid = lines.filter(({ kind, title }) => kind === "condition" && title && title !== "concentrating");
  return [...new Set(laid.map(({ title = "" }) => title))].map((title) => {
    const bearers = laid.filter((line) => line.title === title).map(({ target = "" }) => target);
    return { kind: "condition", text: `${capital(title)}: ${listed([...new Set(bearers)], 4)}` };
  });
}

function Outcomes({ outcomes, most }: { outcomes: Outcome[]; most: number }) {
  if (!outcomes.length) return null;
  return (
    <ul class="stage-saves">
      {outcomes.slice(0, most).map(({ name, look, words, amount }, index) => (
        <li key={index} class={look}>
          <Icon of={ICONS[look]} />
          <Name name={name} />
          <span>{words}</span>
          <b>{amount}</b>
        </li>
      ))}
      {outcomes.length > most && <li class="more">and {outcomes.length - most} more</li>}
    </ul>
  );
}

/** Who casts or uses what at whom, and what comes of it. */
export function CastingStage({ opening, lines, most }: { opening: LogLine; lines: LogLine[]; most: number }) {
  const rays = lines.filter(({ kind }) => kind === "attack");
  const call = lines.find(({ kind, weapon }) => kind === "saves" && weapon === opening.weapon);
  const about = (line?: LogLine) => (line ? lines.filter(({ subject }) => subject === line.subject) : []);
  const decided = [...rays, call].flatMap(about);
  const others = lines.filter((line) => !decided.includes(line));
  const outcomes = [
    ...(rays.length > 1 ? rays.map((ray) => rayOutcome(ray, lines)) : []),
    ...plainOutcomes(others, "damage"),
    ...plainOutcomes(lines, "healing"),
  ];
  const only = rays.length === 1 ? about(rays[0]) : [];
  // An entry's own notes follow its opening line, where a line about its cost would start with the user.
  const notes = lines
    .slice(1, 2)
    .filter(({ kind, text }) => kind === "note" && !text.startsWith(opening.actor ?? ""));
  const results = [
    ...notes,
    ...only.filter(({ kind }) => kind === "damage"),
    ...lines.filter(({ kind, title }) => kind === "condition" && !title),
    ...effectsLaid(lines),
  ];
  return (
    <div class="stage casting" key={opening.text}>
      <div class="stage-title">
        <strong>{opening.actor}</strong>
        {opening.target && opening.target !== opening.actor && (
          <>
            <Icon of={ArrowRight} />
            <strong>{opening.target}</strong>
          </>
        )}
      </div>
      <p class="stage-spell">
        {opening.weapon} <small>{[opening.title, call?.title].filter(Boolean).join(" · ")}</small>
      </p>
      <Interruptions lines={lines} />
      <Rolls lines={only.length ? only : about(call)} />
      {call && <Saves lines={about(call)} most={most} />}
      <Outcomes outcomes={outcomes} most={most} />
      <Results lines={results.slice(-Math.max(2, Math.floor(most / 2)))} />
    </div>
  );
}
