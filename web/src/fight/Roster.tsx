import type { Gauge, Row, TurnView } from "../generated/protocol";
import { capital, classes } from "../ui/words";
import { amountOf, conditionWords, Health, HealthBar, Name, poolsOf, SideMark } from "./vitals";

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

/** What matters most to the next blow comes first, since the last may not fit. */
function chipsOf(row: Row): Chip[] {
  const pools = poolsOf(row);
  return [
    ...(row.delaying ? [{ text: "Delaying" }] : []),
    ...conditionWords(row.conditions).map((text) => ({ text, look: "condition" })),
    ...[...pools.filter((pool) => !pool.spendable), ...row.loaded].map(gaugeChip),
    ...pools.filter((pool) => pool.spendable).map(gaugeChip),
    // One armour class alone is no news to the table.
    ...(row.armor.length > 1 ? row.armor : []).map(({ label, value }) => ({ text: label, amount: value })),
    ...row.supplies.map(gaugeChip),
  ];
}

function Chips({ row }: { row: Row }) {
  const chips = chipsOf(row);
  if (!chips.length) return null;
  return (
    <span class="roster-chips">
      {chips.map(({ text, amount, look }, index) => (
        <span key={index} class={classes("chip", look)}>
          <span class="chip-text">{text}</span>
          {amount && <b>{amount}</b>}
        </span>
      ))}
    </span>
  );
}

/** The order as the players see it: to be read, with nothing to press. */
export function Roster({ rows, turn }: { rows: readonly Row[]; turn: TurnView }) {
  return (
    <ol class="roster" aria-label="Initiative order">
      {rows.map((row) => (
        <li
          key={row.id}
          class={classes(row.side, row.defeated && "defeated")}
          aria-current={turn.acting.includes(row.id) || undefined}
        >
          <SideMark row={row} />
          <span class="roster-name">
            <Name name={row.name} />
            {turn.next.includes(row.id) && <span class="tag">Next</span>}
          </span>
          <span class="roster-health">
            <Health row={row} />
            <HealthBar row={row} />
          </span>
          <Chips row={row} />
        </li>
      ))}
    </ol>
  );
}
