/** The parts that the stages of an attack and of a casting share. */
import { Check, Shield, X, Zap } from "lucide";
import type { LogLine } from "../../generated/protocol";
import { classes, titled } from "../base/words";
import { Icon } from "../ui/Icon";
import { Dice } from "./Dice";
import { Name } from "./vitals";

const MOST_DICE = 10;

function Rolled({ label, line }: { label: string; line: LogLine }) {
  if (!line.dice && line.total === undefined) return null;
  return (
    <div class="stage-roll">
      <small>{label}</small>
      <Dice dice={line.dice ?? []} most={MOST_DICE} />
      <b>{line.total}</b>
    </div>
  );
}

export function Saves({ lines, most }: { lines: LogLine[]; most: number }) {
  const saves = lines.filter((line) => line.kind === "save");
  const taken = (name?: string) =>
    lines.find((line) => line.kind === "damage" && line.target === name)?.total;
  return (
    <ul class="stage-saves">
      {saves.slice(-most).map((line, index) => {
        const name = line.target ?? line.actor;
        const damage = taken(name);
        return (
          <li key={index} class={line.outcome ?? undefined}>
            <Icon of={line.outcome === "passed" ? Check : X} />
            <Name name={name ?? ""} />
            <span>
              {line.outcome}
              {typeof line.total === "number" && <small> with {line.total}</small>}
            </span>
            <b>{damage ? `−${damage}` : ""}</b>
          </li>
        );
      })}
      {saves.length > most && <li class="more">and {saves.length - most} more</li>}
    </ul>
  );
}

export function Verdict({ outcome }: { outcome: string }) {
  return <strong class={classes("verdict", outcome)}>{titled(outcome)}</strong>;
}

/** The dice of one attack, or of the damage that saves are rolled against. */
export function Rolls({ lines }: { lines: LogLine[] }) {
  const all = (kind: LogLine["kind"]) => lines.filter((line) => line.kind === kind);
  // A verdict that follows its roll at once holds the dice, and there is no separate roll line.
  const roll = all("verdict").pop() ?? all("roll").pop();
  const outcome = lines.filter((line) => line.outcome && line.kind !== "save").pop()?.outcome;
  return (
    <div class="stage-rolls">
      {roll && <Rolled label="Attack" line={roll} />}
      {outcome && <Verdict key={outcome} outcome={outcome} />}
      {all("damage-roll")
        .slice(-2)
        .map((line, index) => (
          <Rolled key={index} label="Damage" line={line} />
        ))}
    </div>
  );
}

/** The defences, reactions and riders that came after the opening line. */
export function Interruptions({ lines }: { lines: LogLine[] }) {
  const made = lines.slice(1).filter(({ kind }) => ["defense", "reaction", "use"].includes(kind));
  return (
    <>
      {made.slice(-3).map((line, index) => (
        <p key={index} class="stage-defense">
          <Icon of={line.kind === "defense" ? Shield : Zap} /> {line.text}
        </p>
      ))}
    </>
  );
}

export function Results({ lines }: { lines: LogLine[] }) {
  return (
    <>
      {lines.map((line, index) => (
        <p key={index} class={`stage-result is-${line.kind}`}>
          {line.text}
        </p>
      ))}
    </>
  );
}
