/** Parts of a combatant's sheet, for whoever runs it. */
import { Minus, Plus } from "lucide";
import type { CombatantView, ConditionView, Gauge } from "../../generated/protocol";
import { capital, classes, titled } from "../base/words";
import { pending, send } from "../net/outbox";
import { isDm, view } from "../net/store";
import { Button } from "../ui/Button";
import { Section } from "../ui/fields";
import { Figures } from "./Figure";
import { ConditionChip, GaugeAmount, poolsOf } from "./vitals";

const ECONOMY = [
  ["action", "Action"],
  ["bonus-action", "Bonus"],
  ["reaction", "Reaction"],
  ["interaction", "Item"],
] as const;

export function Economy({ row }: { row: CombatantView }) {
  if (view.value?.turn.phase !== "running") return null;
  return (
    <ul class="economy" aria-label="Left this turn">
      {ECONOMY.map(([name, label]) => {
        const more = name === "action" && row.attacks_left > 0;
        const spent = row.spent.includes(name) && !more;
        return (
          <li key={name} class={classes(spent && "spent")} title={titled(name)}>
            {more ? `${row.attacks_left} more` : label}
            {spent && <span class="unseen"> spent</span>}
          </li>
        );
      })}
    </ul>
  );
}

export const isConcentration = ({ name }: ConditionView) => name === "concentrating";

/** Where the concentration is shown `apart`, it gets no chip. */
export function Conditions({ row, apart }: { row: CombatantView; apart?: boolean }) {
  return (
    <>
      {row.conditions
        .filter((one) => !(apart && isConcentration(one)))
        .map((condition) => (
          <ConditionChip
            key={condition.id}
            condition={condition}
            onClear={() => send({ type: "clear", targets: [row.id], name: condition.id })}
          />
        ))}
    </>
  );
}

/** The value that a counter will have once the commands in the outbox are applied. */
function awaited(row: CombatantView, { name, value }: Gauge): number {
  return pending.value.reduce((held, { frame: { command } }) => {
    if (command?.type === "spend" && command.actor === row.id && command.counter === name) return held - 1;
    const sets = command?.type === "set" && command.target === row.id && command.field === name;
    return sets ? Number(command.value) : held;
  }, value);
}

/** With `spendable`, only the counters that can be spent: the others are drawn beside the health. */
export function Counters({ row, spendable }: { row: CombatantView; spendable?: boolean }) {
  const gauges = [...poolsOf(row), ...row.supplies].filter((gauge) => gauge.spendable || !spendable);
  const folded = gauges.filter(({ of_entries }) => of_entries);
  return (
    <>
      <CounterList row={row} title="Counters" gauges={gauges.filter(({ of_entries }) => !of_entries)} />
      {folded.length > 0 && (
        <details>
          <summary>Slots and uses, by hand</summary>
          <CounterList row={row} title="Slots and uses" gauges={folded} />
        </details>
      )}
    </>
  );
}

function CounterList({ row, title, gauges }: { row: CombatantView; title: string; gauges: Gauge[] }) {
  const slow = pending.value.some(({ listed }) => listed);
  if (!gauges.length) return null;
  return (
    <ul class="counters" aria-label={`${title} of ${row.name}`}>
      {gauges.map((gauge) => (
        <li key={gauge.name}>
          <span class="cut">
            {capital(gauge.label)}
            {slow && awaited(row, gauge) !== gauge.value && <small> → {awaited(row, gauge)}</small>}
          </span>
          <GaugeAmount gauge={gauge} />
          {gauge.spendable && (
            <Button
              icon={Minus}
              label={`Spend ${gauge.label}`}
              repeatable
              disabled={awaited(row, gauge) <= 0}
              onClick={() => send({ type: "spend", actor: row.id, counter: gauge.name })}
            />
          )}
          {gauge.spendable && isDm.value && (
            <Button
              icon={Plus}
              label={`Give back ${gauge.label}`}
              repeatable
              disabled={awaited(row, gauge) === gauge.maximum}
              onClick={() =>
                send({ type: "set", target: row.id, field: gauge.name, value: awaited(row, gauge) + 1 })
              }
            />
          )}
        </li>
      ))}
    </ul>
  );
}

export function SaveBonuses({ row }: { row: CombatantView }) {
  if (!row.saves.length) return null;
  return (
    <Section title="Saves">
      <div class="thirds close">
        <Figures figures={row.saves} />
      </div>
    </Section>
  );
}

export function Traits({ row }: { row: CombatantView }) {
  if (!row.traits.length) return null;
  return (
    <dl class="traits">
      {row.traits.map(({ label, amount }) => (
        <div key={label}>
          <dt>{label}</dt> <dd>{amount}</dd>
        </div>
      ))}
    </dl>
  );
}
