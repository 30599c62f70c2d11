import { useComputed } from "@preact/signals";
import { Eye, EyeOff, GripVertical, Zap, ZapOff } from "lucide";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { CombatantView, Figure } from "../../generated/protocol";
import { lastControl } from "../../shared/base/input";
import { capital, classes } from "../../shared/base/words";
import { adjustAim, aiming, isShared, pickTarget } from "../../shared/fight/aim";
import { Figures } from "../../shared/fight/Figure";
import { changeHitPoints } from "../../shared/fight/HitPoints";
import { Conditions } from "../../shared/fight/sheet";
import {
  GaugeChip,
  Health,
  HealthBar,
  healthName,
  healthText,
  Name,
  rowPools,
} from "../../shared/fight/vitals";
import { send } from "../../shared/net/outbox";
import { Button } from "../../shared/ui/Button";
import { openDialog } from "../../shared/ui/Dialog";
import { Icon } from "../../shared/ui/Icon";
import { Portrait } from "../../shared/ui/Portrait";
import { InitiativeForm } from "./dialogs/EditForm";
import { drag, nudge, startDrag } from "./reorder";
import { extendTo, select, selectedIds, toggle } from "./selection/selection";

function visibility(row: CombatantView): string {
  if (row.hidden) return `Reveal ${row.name}`;
  if (row.seen_as === null) return `Hide ${row.name}, whom players will see when the fight starts`;
  return row.seen_as === row.name ? `Hide ${row.name}` : `Hide ${row.name}, seen as ${row.seen_as}`;
}

/** The armour column takes the first figure and any with a breakdown. More would make the row tall. */
const inColumn = (figure: Figure, index: number) => index === 0 || figure.parts.length > 0;

function Chips({ row }: { row: CombatantView }) {
  const gauges = [...rowPools(row), ...row.loaded, ...row.supplies];
  return (
    <div class="row-chips">
      {row.delaying && (
        <Button class="tiny" onClick={() => send({ type: "act", target: row.id })}>
          Delaying: go next
        </Button>
      )}
      <Conditions row={row} />
      {row.armor.map(
        (figure, index) =>
          !inColumn(figure, index) && (
            <span key={figure.label} class="chip">
              {figure.label} <b>{figure.value}</b>
            </span>
          ),
      )}
      {gauges.map((gauge, index) => (
        <GaugeChip key={index} gauge={gauge} />
      ))}
    </div>
  );
}

export function OrderRow({ row, acting, next }: { row: CombatantView; acting: boolean; next: boolean }) {
  const item = useRef<HTMLLIElement>(null);
  // Computed, so that a change of selection draws only the rows that it touches.
  const picked = useComputed(() => {
    const area = aiming.value?.weapon.targets === "foes" && aiming.value.options.picked;
    return (area || selectedIds.value).includes(row.id);
  }).value;
  const dragging = useComputed(
    () =>
      drag.value && (drag.value.id === row.id ? "dragged" : drag.value.before === row.id && "drop-before"),
  ).value;
  const sharing = useComputed(() => !!aiming.value && isShared(aiming.value)).value;
  const reacted = row.spent.includes("reaction");

  useLayoutEffect(() => {
    if (acting) item.current?.scrollIntoView({ block: "nearest" });
  }, [acting]);

  function choose(event: MouseEvent) {
    const now = aiming.value;
    if (now && now.weapon.targets !== "none") pickTarget(now, row.id);
    else if (event.shiftKey) extendTo(row.id);
    else if (event.ctrlKey || event.metaKey) toggle(row.id);
    else select([row.id]);
  }

  function tick() {
    const now = aiming.value;
    if (now && isShared(now) && picked)
      adjustAim({ picked: now.options.picked.filter((id) => id !== row.id) });
    else if (now?.weapon.targets === "foes") pickTarget(now, row.id);
    else toggle(row.id);
  }

  return (
    <li
      ref={item}
      data-row={row.id}
      class={classes("combatant", row.side, picked && "picked", row.defeated && "defeated", dragging)}
      aria-current={acting || undefined}
    >
      <button
        type="button"
        class="grip"
        aria-label={`Move ${row.name}`}
        title="Drag, or press the up and down arrows"
        onPointerDown={(event) => startDrag(row.id, event)}
        onKeyDown={(event) => {
          const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
          if (!step) return;
          event.preventDefault();
          nudge(row.id, step);
        }}
      >
        <Icon of={GripVertical} />
      </button>
      <input type="checkbox" aria-label={`Select ${row.name}`} checked={picked} onChange={tick} />
      <button
        type="button"
        class="initiative"
        aria-label={`Initiative of ${row.name}: ${row.initiative ?? "not rolled"}`}
        onClick={() => openDialog(<InitiativeForm row={row} anchor={lastControl()} />)}
      >
        {row.initiative ?? "–"}
      </button>
      <Portrait of={row} />
      <div class="who">
        <div class="who-line">
          <button
            type="button"
            class="name"
            title={row.name}
            data-repeatable={sharing || undefined}
            onClick={choose}
          >
            <Name name={row.name} />
          </button>
          {row.seen_as && row.seen_as !== row.name && <small>as {row.seen_as}</small>}
          {next && <span class="tag">Next</span>}
        </div>
        <Chips row={row} />
      </div>
      <button
        type="button"
        class="hit-points"
        aria-label={`${capital(healthName())} of ${row.name}: ${healthText(row)}`}
        title="Damage or heal"
        onClick={() => changeHitPoints(picked && !aiming.value ? selectedIds.value : [row.id])}
      >
        {row.hit_points === null ? <small>No HP</small> : <Health row={row} />}
        <HealthBar row={row} />
      </button>
      <div class="armor">
        <Figures figures={row.armor.filter(inColumn)} />
      </div>
      <span
        class={classes("reaction", reacted && "spent")}
        role="img"
        aria-label={reacted ? "Reaction spent" : "Reaction ready"}
        title={reacted ? "Reaction spent" : "Reaction ready"}
      >
        <Icon of={reacted ? ZapOff : Zap} />
      </span>
      <Button
        icon={row.hidden ? EyeOff : Eye}
        label={visibility(row)}
        tone="quiet"
        class={classes("eye", row.hidden && "shut")}
        onClick={() => send({ type: row.hidden ? "reveal" : "hide", targets: [row.id] })}
      />
    </li>
  );
}
