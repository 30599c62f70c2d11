import type { CombatantView, Gauge, TurnView } from "../../generated/protocol";
import { capital, classes } from "../base/words";
import { Portrait } from "../ui/Portrait";
import { amountOf, ConditionChip, conditionWords, Health, HealthBar, Name, rowPools } from "./vitals";

interface Props {
  rows: readonly CombatantView[];
  turn: TurnView;
  /** Adds each condition's note and time left, which are too small to read across a room. */
  detailed?: boolean;
}

interface Chip {
  text: string;
  amount?: string;
  look?: string | false;
}

const gaugeChip = (gauge: Gauge): Chip => ({
  text: capital(gauge.label),
  amount: amountOf(gauge),
  look: gauge.value === 0 && "drained",
});

/** The chips that matter most to the next attack come first, since the last may not fit. */
function chipsOf(row: CombatantView, detailed?: boolean): Chip[] {
  const pools = rowPools(row);
  return [
    ...(row.delaying ? [{ text: "Delaying" }] : []),
    ...conditionWords(detailed ? [] : row.conditions).map((text) => ({ text, look: "condition" })),
    ...[...pools.filter((pool) => !pool.spendable), ...row.loaded].map(gaugeChip),
    ...pools.filter((pool) => pool.spendable).map(gaugeChip),
    ...row.supplies.map(gaugeChip),
    // Armour classes are shown only where a combatant has several.
    ...(row.armor.length > 1 ? row.armor : []).map(({ label, value }) => ({ text: label, amount: value })),
  ];
}

export function Chips({ row, detailed }: { row: CombatantView; detailed?: boolean }) {
  const chips = chipsOf(row, detailed);
  if (!chips.length && !row.conditions.length) return null;
  return (
    <span class="roster-chips">
      {detailed && row.conditions.map((each) => <ConditionChip key={each.id} condition={each} />)}
      {chips.map(({ text, amount, look }, index) => (
        <span key={index} class={classes("chip", look)}>
          <span class="chip-text">{text}</span>
          {amount && <b>{amount}</b>}
        </span>
      ))}
    </span>
  );
}

/** The initiative order as the players see it, with no controls. */
export function Roster({ rows, turn, detailed }: Props) {
  return (
    <ol class="roster" aria-label="Initiative order">
      {rows.map((row) => (
        <li
          key={row.id}
          class={classes(row.side, row.defeated && "defeated")}
          aria-current={turn.acting.includes(row.id) || undefined}
        >
          <Portrait of={row} />
          <span class="roster-name">
            <Name name={row.name} />
            {turn.next.includes(row.id) && <span class="tag">Next</span>}
          </span>
          <span class="roster-health">
            <Health row={row} />
            <HealthBar row={row} />
          </span>
          <Chips row={row} detailed={detailed} />
        </li>
      ))}
    </ol>
  );
}
