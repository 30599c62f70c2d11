import { ArrowRight, Check, Shield, X } from "lucide";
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

function Saves({ lines, most }: { lines: LogLine[]; most: number }) {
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

/** The headline of a call for saves leaves out several targets, since each gets a line below. */
function headline({ kind, text, actor, target }: LogLine): string {
  if (kind !== "saves" || !target?.includes(" and ")) return text;
  return text.split(` for ${target}`).join(actor ? ` against ${actor}` : "");
}

export function Verdict({ outcome }: { outcome: string }) {
  return <strong class={classes("verdict", outcome)}>{titled(outcome)}</strong>;
}

/** An attack or a call for saves, step by step as it happens. */
export function Stage({ lines, mostResults }: { lines: LogLine[]; mostResults: number }) {
  const all = (kind: LogLine["kind"]) => lines.filter((line) => line.kind === kind);
  const [opening] = lines;
  if (!opening) return null;
  // A verdict that follows its roll at once holds the dice, and there is no separate roll line.
  const roll = all("verdict").pop() ?? all("roll").pop();
  const outcome = lines.filter((line) => line.outcome && line.kind !== "save").pop()?.outcome;
  const onSaves = opening.kind === "saves";
  const results = lines.filter((line) =>
    (onSaves ? ["condition"] : ["damage", "healing", "condition", "note"]).includes(line.kind),
  );
  return (
    <div class={classes("stage", onSaves && "on-saves")} key={opening.subject}>
      {opening.kind === "attack" && opening.actor && opening.target ? (
        <div class="stage-title">
          <strong>{opening.actor}</strong>
          <Icon of={ArrowRight} />
          <strong>{opening.target}</strong>
          <small>{opening.weapon}</small>
        </div>
      ) : (
        <p class="stage-call">{headline(opening)}</p>
      )}
      {all("defense").map((line, index) => (
        <p key={index} class="stage-defense">
          <Icon of={Shield} /> {line.text}
        </p>
      ))}
      <div class="stage-rolls">
        {roll && <Rolled label="Attack" line={roll} />}
        {outcome && <Verdict key={outcome} outcome={outcome} />}
        {all("damage-roll")
          .slice(-2)
          .map((line, index) => (
            <Rolled key={index} label="Damage" line={line} />
          ))}
      </div>
      {all("save").length > 0 && <Saves lines={lines} most={mostResults} />}
      {results.slice(-2).map((line, index) => (
        <p key={index} class={`stage-result is-${line.kind}`}>
          {line.text}
        </p>
      ))}
    </div>
  );
}
