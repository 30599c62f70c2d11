/** The dice, the verdict and the rows of the stage. */
import { Check, HeartCrack, Skull, X } from "lucide";
import type { CombatantView, LogLine } from "../../generated/protocol";
import { classes, titled } from "../base/words";
import { Icon } from "../ui/Icon";
import { Portrait } from "../ui/Portrait";
import { shortened } from "./alike";
import { Dice } from "./Dice";
import { conditionLabel, type Fate, sumOf } from "./stageBeats";
import { Name } from "./vitals";

const MOST_DICE = 10;
const MOST_FACES = 3;
const MOST_KINDS = 12;

/** The combatants on show. A line of the log knows them by name. */
export type Cast = readonly CombatantView[];

export function Faces({ names, cast }: { names: readonly string[]; cast: Cast }) {
  const rows = cast.filter(({ name }) => names.includes(name)).slice(0, MOST_FACES);
  return (
    <span class={classes("faces", rows.length > 1 && "several")}>
      {rows.map((row) => (
        <Portrait key={row.id} of={row} />
      ))}
      {!rows.length && <span class="side portrait unknown" data-initial="?" aria-hidden="true" />}
    </span>
  );
}

export function Verdict({ outcome }: { outcome: string }) {
  return <strong class={classes("verdict", outcome)}>{titled(outcome)}</strong>;
}

function Rolled({ label, lines }: { label?: string; lines: LogLine[] }) {
  const dice = lines.flatMap((line) => line.dice ?? []);
  if (!lines.some(({ total }) => typeof total === "number")) return null;
  return (
    <div class="stage-roll">
      {label && <small>{label}</small>}
      <span>
        <Dice dice={dice} most={MOST_DICE} />
        <b>{sumOf(lines)}</b>
      </span>
    </div>
  );
}

export function Rolls({ lines }: { lines: LogLine[] }) {
  // A verdict that follows its roll at once holds the dice, and there is no separate roll line.
  const roll = lines.filter(({ kind }) => kind === "verdict" || kind === "roll").pop();
  if (!lines.length) return null;
  return (
    <div class="stage-rolls">
      {roll && <Rolled label={roll.subject && "Attack"} lines={[roll]} />}
      {roll?.outcome && <Verdict key={roll.outcome} outcome={roll.outcome} />}
      {roll?.result && <Verdict outcome={roll.result} />}
      <Rolled label="Damage" lines={lines.filter(({ kind }) => kind === "damage-roll")} />
      <Rolled label="Healing" lines={lines.filter(({ kind }) => kind === "healing")} />
    </div>
  );
}

function Outcome({ fate: { outcome, total, by } }: { fate: Fate }) {
  const hasTotal = typeof total === "number";
  if (!outcome) return hasTotal ? <span class="fate-outcome">rolled {total}</span> : null;
  return (
    <span class={classes("fate-outcome", outcome)}>
      <Icon of={outcome === "failed" || outcome.endsWith("miss") ? X : Check} /> {outcome.replace("-", " ")}
      {by ? <small> by {by}</small> : hasTotal && <small> with {total}</small>}
    </span>
  );
}

/** Which of those whom the damage struck are now out of the fight, or down. */
function Fallen({ fate: { names, damage }, cast }: { fate: Fate; cast: Cast }) {
  const struck = damage.length ? cast.filter(({ name }) => names.includes(name)) : [];
  const fallen = struck.filter(({ defeated, health }) => defeated || health === "down");
  if (!fallen.length) return null;
  const isDead = fallen.every(({ health }) => health === "dead");
  return (
    <strong class="fall">
      <Icon of={fallen.every(({ defeated }) => defeated) ? Skull : HeartCrack} />{" "}
      {fallen.length < names.length ? `${fallen.length} down` : isDead ? "Dead" : "Down"}
    </strong>
  );
}

/** One type of damage needs no sum: `fire`, but `8 slashing + 15 radiant`. */
function kindsOf(damage: LogLine[]): string {
  if (damage.length === 1) return damage[0]?.result ?? "";
  const isOneKind = damage.every(({ result }) => result === damage[0]?.result);
  const shown = damage.map(({ total, result = "" }, at) =>
    `${total} ${isOneKind && at < damage.length - 1 ? "" : result}`.trim(),
  );
  return shown.join(" + ");
}

export function FateRow({ fate, cast }: { fate: Fate; cast: Cast }) {
  const { names, damage, healing, conditions } = fate;
  const kinds = shortened(names);
  return (
    <li class="fate">
      <Faces names={names.slice(0, 1)} cast={cast} />
      <span class="fate-words">
        {kinds.slice(0, MOST_KINDS).map((name, at) => (
          <Name key={name} name={at < kinds.length - 1 ? `${name},` : name} />
        ))}
        {kinds.length > MOST_KINDS && <small>and {kinds.length - MOST_KINDS} more</small>}
        <Outcome fate={fate} />
        {conditions.map((line, at) => (
          <span key={at} class={classes("chip", !line.result && "condition")}>
            {conditionLabel(line)}
          </span>
        ))}
        <Fallen fate={fate} cast={cast} />
        {kindsOf(damage) && <small class="fate-kind">{kindsOf(damage)}</small>}
        {healing.length > 0 && <small class="fate-kind">healed</small>}
      </span>
      {damage.length > 0 && <b class="fate-amount lost">{sumOf(damage) ? `−${sumOf(damage)}` : 0}</b>}
      {sumOf(healing) > 0 && <b class="fate-amount gained">+{sumOf(healing)}</b>}
    </li>
  );
}
