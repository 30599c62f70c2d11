import { Lock, X } from "lucide";
import type { CombatantView, ConditionView, Gauge } from "../../generated/protocol";
import { capital, classes, titled } from "../base/words";
import { view } from "../net/store";
import { Icon } from "../ui/Icon";

const MOST_PIPS = 6;
const LONGEST_UNIT = 3;

/** What this rule system calls hit points. */
export function healthName(): string {
  return view.value?.rules.hit_points_label ?? "hit points";
}

/** The name for hit points goes beside the number only if it is short enough. */
const unit = () => (healthName().length <= LONGEST_UNIT ? ` ${healthName()}` : "");

/** The bar is drawn only if this audience may see the numbers. */
export function HealthBar({ row }: { row: CombatantView }) {
  if (row.hit_points === null || !row.max_hit_points) return null;
  const temp = row.temp_hit_points ?? 0;
  const whole = Math.max(row.max_hit_points, row.hit_points + temp);
  return (
    <span class={classes("bar", row.health)}>
      <span class="bar-fill" style={{ width: `${(100 * row.hit_points) / whole}%` }} />
      <span class="bar-temp" style={{ width: `${(100 * temp) / whole}%` }} />
    </span>
  );
}

/** Shows the hit points if this audience may see them, else the word for the wounds, else nothing. */
export function Health({ row }: { row: CombatantView }) {
  if (row.hit_points === null) {
    return row.health && <span class={`health in-words ${row.health}`}>{titled(row.health)}</span>;
  }
  return (
    <span class={classes("health", row.health)}>
      <b>{row.hit_points}</b>
      {row.max_hit_points !== null && <small>/{row.max_hit_points}</small>}
      {unit() && <small>{unit()}</small>}
      {!!row.temp_hit_points && <small class="temp"> +{row.temp_hit_points}</small>}
    </span>
  );
}

/** A pool with no maximum is left out while it is empty. */
export function poolsOf(row: CombatantView): Gauge[] {
  return row.pools.filter(({ value, maximum }) => value > 0 || maximum !== 0);
}

/** The pools that a row of the order shows. Slots and uses are beside their spells and features. */
export function rowPools(row: CombatantView): Gauge[] {
  return poolsOf(row).filter(({ of_entries }) => !of_entries);
}

export function amountOf({ value, maximum }: Gauge): string {
  return maximum ? `${value}/${maximum}` : `${value}`;
}

export function GaugeAmount({ gauge, mostPips = MOST_PIPS }: { gauge: Gauge; mostPips?: number }) {
  const { value, maximum } = gauge;
  if (!maximum || maximum > mostPips || value > maximum) return <b>{amountOf(gauge)}</b>;
  return (
    <span class="pips" role="img" aria-label={`${value} of ${maximum}`}>
      {Array.from({ length: maximum }, (_, index) => (
        <i key={index} class={index < value ? "full" : undefined} />
      ))}
    </span>
  );
}

export function GaugeChip({ gauge }: { gauge: Gauge }) {
  return (
    <span class={classes("chip", gauge.value === 0 && "drained")}>
      <span class="chip-text">{capital(gauge.label)}</span>
      <b>{amountOf(gauge)}</b>
    </span>
  );
}

const conditionName = ({ name, level }: ConditionView) =>
  level === null ? capital(name) : `${capital(name)} ${level}`;

/** The conditions' names without their details. Several of one name are counted. */
export function conditionWords(conditions: readonly ConditionView[]): string[] {
  const names = conditions.map(conditionName);
  return [...new Set(names)].map((name) => {
    const count = names.filter((other) => other === name).length;
    return count > 1 ? `${name} ×${count}` : name;
  });
}

export function ConditionChip({ condition, onClear }: { condition: ConditionView; onClear?(): void }) {
  const { name, note, ends, secret } = condition;
  const label = conditionName(condition);
  const detail = [note, ends].filter(Boolean).join(" · ");
  return (
    <span class="chip condition" title={[label, detail, secret && "secret"].filter(Boolean).join(" · ")}>
      {secret && <Icon of={Lock} />}
      <span class="chip-text">
        {label}
        {detail && <small> {detail}</small>}
      </span>
      {onClear && (
        <button type="button" aria-label={`Clear ${name}`} onClick={onClear}>
          <Icon of={X} />
        </button>
      )}
    </span>
  );
}

/** A long name goes on to another line and is never cut. Its number stays with its last word. */
export function Name({ name }: { name: string }) {
  const ending = /\S+( [\d–]+,?)?('s turn)?$/.exec(name)?.[0] ?? "";
  return (
    <span class="numbered">
      {name.slice(0, name.length - ending.length)}
      <span>{ending}</span>
    </span>
  );
}

/** The numbers that `Health` shows, as text for the accessible name of a button around it. */
export function healthText({ hit_points, max_hit_points, temp_hit_points }: CombatantView): string {
  if (hit_points === null) return "No HP";
  const whole = max_hit_points === null ? `${hit_points}` : `${hit_points}/${max_hit_points}`;
  return temp_hit_points ? `${whole}${unit()} +${temp_hit_points}` : whole + unit();
}
