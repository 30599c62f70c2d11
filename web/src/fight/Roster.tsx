import type { VNode } from "preact";
import type { Row, TurnView } from "../generated/protocol";
import { classes } from "../ui/words";
import { amountOf, ConditionChip, GaugeChip, Health, HealthBar, Name, SideMark } from "./vitals";

interface Props {
  rows: readonly Row[];
  turn: TurnView;
  /** About how many letters of chips fit in a row. The chips beyond that are counted. */
  room?: number;
}

const CHIP_PADDING = 3;

function Chips({ row, room }: { row: Row; room: number }) {
  const gauges = [...row.pools.filter((pool) => !pool.spendable), ...row.loaded, ...row.supplies];
  const chips: [text: string, chip: VNode][] = [
    ...row.conditions.map((each): [string, VNode] => [
      each.name,
      <ConditionChip key={each.id} condition={each} />,
    ]),
    ...gauges.map((each, at): [string, VNode] => [
      each.label + amountOf(each),
      <GaugeChip key={at} gauge={each} />,
    ]),
  ];
  if (row.delaying)
    chips.unshift([
      "Delaying",
      <span key="delaying" class="chip">
        Delaying
      </span>,
    ]);
  if (!chips.length) return null;
  let used = 0;
  const shown = chips.filter(([text], index) => {
    used += text.length + CHIP_PADDING;
    return index === 0 || used <= room;
  });
  return (
    <span class="roster-chips">
      {shown.map(([, chip]) => chip)}
      {shown.length < chips.length && <span class="chip more">+{chips.length - shown.length}</span>}
    </span>
  );
}

/** The order as the players see it: to be read, with nothing to press. */
export function Roster({ rows, turn, room = Infinity }: Props) {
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
          <Chips row={row} room={room} />
        </li>
      ))}
    </ol>
  );
}
