import { CloudFog, LogIn, Pencil, Trash2, UserPlus, Users } from "lucide";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { CombatantView, TurnView } from "../../generated/protocol";
import { classes, counted } from "../../shared/base/words";
import { type Aiming, aiming, isShared } from "../../shared/fight/aim";
import { SceneEffects } from "../../shared/fight/SceneEffects";
import { namesOf } from "../../shared/fight/turn";
import { send } from "../../shared/net/outbox";
import { present, rows, rowsOf } from "../../shared/net/store";
import { Button } from "../../shared/ui/Button";
import { openDialog } from "../../shared/ui/Dialog";
import { Section } from "../../shared/ui/fields";
import { Empty } from "../../shared/ui/Page";
import { Portrait } from "../../shared/ui/Portrait";
import { AddForm } from "./dialogs/AddForm";
import { EditForm } from "./dialogs/EditForm";
import { SceneForm } from "./dialogs/SceneForm";
import { ForecastStrip } from "./forecast/ForecastStrip";
import { Difficulty } from "./library/Difficulty";
import { LibraryButton, openLibrary } from "./library/Library";
import { OrderRow } from "./OrderRow";
import { drag } from "./reorder";
import { targetsOnEnter } from "./selection/aimed";

function Reinforcements({ waiting }: { waiting: CombatantView[] }) {
  return (
    <Section title="Reinforcements">
      <ul class="stack tight">
        {waiting.map((row) => (
          <li key={row.id} class="item">
            <Portrait of={row} />
            <span class="grow">{row.name}</span>
            <Button
              icon={LogIn}
              label={`Bring in ${row.name}`}
              onClick={() => send({ type: "add", name: row.id })}
            >
              Bring in
            </Button>
            <Button
              icon={Pencil}
              label={`Edit ${row.name}`}
              tone="quiet"
              onClick={() => openDialog(<EditForm id={row.id} />)}
            />
            <Button
              icon={Trash2}
              label={`Remove ${row.name}`}
              tone="quiet"
              onClick={() => send({ type: "remove", targets: [row.id] })}
            />
          </li>
        ))}
      </ul>
    </Section>
  );
}

function aimHint(now: Aiming): string {
  const { weapon } = now;
  if (weapon.targets === "none") return `Enter uses ${weapon.name}`;
  if (isShared(now)) return `Pick one target, or share out ${now.use?.times}, then press Enter`;
  const meant = rowsOf(targetsOnEnter(now));
  const whom = meant.length > 1 ? counted(meant.length, "target") : namesOf(meant);
  if (weapon.targets === "foes")
    return whom ? `Space picks. Enter for ${whom}` : "Pick the targets, then press Enter";
  return whom ? `Pick a target, or press Enter for ${whom}` : `Pick a target for ${weapon.name}`;
}

export function Order({ turn }: { turn: TurnView }) {
  const list = useRef<HTMLOListElement>(null);
  const waiting = rows.value.filter((row) => row.waiting);
  const add = () => openDialog(<AddForm />);

  // A row that the browser moves loses the focus, which someone reordering by keyboard still needs.
  const focused = document.activeElement;
  useLayoutEffect(() => {
    const lost = document.activeElement === document.body && list.current?.contains(focused);
    if (lost) (focused as HTMLElement).focus({ preventScroll: true });
  });

  return (
    <section class="pane order-pane" aria-label="Initiative order">
      <div class="pane-head">
        <h2 class="caption">Initiative</h2>
        <span class={aiming.value ? "grow aim-hint warning" : "grow cut hint"}>
          {aiming.value ? aimHint(aiming.value) : counted(present.value.length, "combatant")}
        </span>
        <Button icon={CloudFog} tone="quiet" shortcut="G" onClick={() => openDialog(<SceneForm />)}>
          Scene
        </Button>
        {/* The library button gives way to the hint while an attack is aimed. */}
        {!aiming.value && <LibraryButton />}
        <Button icon={UserPlus} tone="quiet" shortcut="A" onClick={add}>
          Add
        </Button>
      </div>
      <SceneEffects />
      <div class="scrolls stack">
        <ol
          ref={list}
          class={classes("order", aiming.value && "aiming", drag.value?.before === null && "drop-last")}
        >
          {present.value.map((row) => (
            <OrderRow
              key={row.id}
              row={row}
              acting={turn.acting.includes(row.id)}
              next={turn.next.includes(row.id)}
            />
          ))}
        </ol>
        {!present.value.length && (
          <Empty icon={Users} title="Nobody is in this fight yet">
            <p>Take foes from the library, and add the party. A player character needs only a name.</p>
            <Button tone="primary" onClick={openLibrary}>
              Open the library
            </Button>
            <Button onClick={add}>Add a combatant</Button>
          </Empty>
        )}
        {waiting.length > 0 && <Reinforcements waiting={waiting} />}
      </div>
      {turn.phase === "preparing" && present.value.length > 0 && <Difficulty />}
      <ForecastStrip turn={turn} />
    </section>
  );
}
