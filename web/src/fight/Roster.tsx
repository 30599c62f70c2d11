import type { Row, TurnView } from "../generated/protocol";
import { classes } from "../ui/words";
import { ConditionChip, GaugeChip, Health, HealthBar, Name, SideMark } from "./vitals";

interface Props {
  rows: readonly Row[];
  turn: TurnView;
  /** A row shows this many chips, and counts the rest. */
  mostChips?: number;
}

function Chips({ row, most }: { row: Row; most: number }) {
  const chips = [
    ...(row.delaying
      ? [
          <span key="delaying" class="chip">
            Delaying
          </span>,
        ]
      : []),
    ...row.conditions.map((condition) => <ConditionChip key={condition.id} condition={condition} />),
    ...[...row.loaded, ...row.supplies, ...row.pools.filter((pool) => !pool.spendable)].map(
      (gauge, index) => <GaugeChip key={index} gauge={gauge} />,
    ),
  ];
  if (!chips.length) return null;
  return (
    <span class="roster-chips">
      {chips.slice(0, most)}
      {chips.length > most && <span class="chip more">+{chips.length - most}</span>}
    </span>
  );
}

/** The order as the players see it: to be read, with nothing to press. */
export function Roster({ rows, turn, mostChips = Infinity }: Props) {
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
          <Chips row={row} most={mostChips} />
        </li>
      ))}
    </ol>
  );
}
