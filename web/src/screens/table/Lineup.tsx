import type { CombatantView, TurnView } from "../../generated/protocol";
import { classes, titled } from "../../shared/base/words";
import { groupedBy, numberOf, stemOf } from "../../shared/fight/alike";
import { Chips } from "../../shared/fight/Roster";
import { conditionWords, Health, HealthBar, healthText, Name } from "../../shared/fight/vitals";
import { Portrait } from "../../shared/ui/Portrait";
import type { Card, Layout } from "./cards";
import { Fitted, firstFitting, fitsAtScale, scaleToFit } from "./fitting";

const MOST_PIPS = 60;
/** In rem. The chips of gauges give way, a few at a time, before the letters get smaller than this. */
const READABLE = 1.6;
const MOST_GAUGES = [Infinity, 6, 4, 2, 1, 0];

const sizeOf = (element: Element) => Number.parseFloat(getComputedStyle(element).fontSize);

function showGauges(box: HTMLElement, most = 0) {
  for (const chips of box.querySelectorAll<HTMLElement>(".roster-chips")) {
    const gauges = [...chips.querySelectorAll<HTMLElement>(".chip:not(.condition)")];
    for (const [at, chip] of gauges.entries()) chip.hidden = at >= most;
    chips.dataset.more = gauges.length > most ? `+${gauges.length - most}` : "";
  }
}

function fit(box: HTMLElement) {
  const readable = Math.min(1, (READABLE * sizeOf(document.documentElement)) / sizeOf(box));
  box.dataset.names = "wrapped";
  const step = firstFitting(box, "chips", MOST_GAUGES.length - 1, (step) => {
    showGauges(box, MOST_GAUGES[step]);
    return fitsAtScale(box, readable);
  });
  showGauges(box, MOST_GAUGES[step]);
  scaleToFit(box);
}

function stateOf(row: CombatantView): string {
  if (row.defeated) return row.health === "dead" ? "Dead" : "Down";
  return row.hit_points !== null ? healthText(row) : row.health ? titled(row.health) : "Standing";
}

/** Each member of a group by its number, under its health and under each of its conditions. */
function Members({ card: { name, rows }, turn }: { card: Card; turn: TurnView }) {
  const hasPips = rows.length <= MOST_PIPS && rows.every((row) => stemOf(row.name) === name);
  const sorted = [...rows].sort((a, b) => (numberOf(a.name) ?? 0) - (numberOf(b.name) ?? 0));
  const states = [...sorted.filter((row) => !row.defeated), ...sorted.filter((row) => row.defeated)].map(
    (row) => ({
      row,
      label: hasPips ? stateOf(row) : stateOf({ ...row, hit_points: null }),
      look: row.defeated ? "dead" : row.health,
    }),
  );
  const conditions = sorted
    .filter((row) => !row.defeated)
    .flatMap((row) => conditionWords(row.conditions).map((label) => ({ row, label, look: "afflicted" })));
  return (
    <span class="members">
      {groupedBy([...states, ...conditions], ({ label }) => label).map((alike) => (
        <span key={alike[0].label} class={classes("alike", alike[0].look)}>
          <span class="health">{alike[0].label}</span>
          {hasPips ? (
            alike.map(({ row }) => (
              <b key={row.id} class={classes("pip", turn.acting.includes(row.id) && "acting")}>
                {numberOf(row.name) ?? "•"}
              </b>
            ))
          ) : (
            <b class="health">×{alike.length}</b>
          )}
        </span>
      ))}
    </span>
  );
}

function CombatantCard({ card, turn }: { card: Card; turn: TurnView }) {
  const { name, rows, places } = card;
  const face = rows.find((row) => !row.defeated) ?? rows[0];
  const isGroup = rows.length > 1;
  const hasOneOf = (ids: readonly string[]) => rows.some(({ id }) => ids.includes(id));
  return (
    <li
      class={classes(
        "tv-card",
        face.side,
        face.defeated && "defeated",
        !isGroup && !face.defeated && face.health === "down" && "dying",
      )}
      style={{ gridRow: `span ${places}` }}
      aria-current={hasOneOf(turn.acting) || undefined}
    >
      <span class="tv-card-face">
        <Portrait of={face} />
        {isGroup && <b class="health">×{rows.length}</b>}
      </span>
      <span class="tv-card-words">
        <span class="tv-card-name">
          <Name name={name} />
          {hasOneOf(turn.next) && !hasOneOf(turn.acting) && <span class="tag">Next</span>}
        </span>
        {isGroup ? <Members card={card} turn={turn} /> : <Health row={face} />}
        {!isGroup && <Chips row={face} />}
      </span>
      {!isGroup && <HealthBar row={face} />}
    </li>
  );
}

export function Lineup({ layout: { cards, columns, depth }, turn }: { layout: Layout; turn: TurnView }) {
  return (
    <Fitted class="tv-order" fit={fit}>
      <ol aria-label="Initiative order" style={{ "--depth": depth, "--columns": columns }}>
        {cards.map((card) => (
          <CombatantCard key={card.rows[0].id} card={card} turn={turn} />
        ))}
      </ol>
    </Fitted>
  );
}
