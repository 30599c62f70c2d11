import { X } from "lucide";
import type { CombatantView } from "../../generated/protocol";
import { Features, Lasting, Muted, Riders, StandardActions } from "../../shared/fight/Features";
import { Moves } from "../../shared/fight/Moves";
import { Spells } from "../../shared/fight/Spells";
import { Conditions, Counters, SaveBonuses } from "../../shared/fight/sheet";
import { ConcentrateButton } from "../../shared/fight/TurnButtons";
import { namesOf } from "../../shared/fight/turn";
import { ExtraDamageButton, Weapons } from "../../shared/fight/Weapons";
import { Button } from "../../shared/ui/Button";
import { Section } from "../../shared/ui/fields";
import { actionsFor } from "./actions";
import { LastTargets, lastTargets } from "./LastTargets";
import { SheetButton } from "./library/CombatantSheet";
import { Nameplate } from "./Nameplate";
import { Reminders } from "./Reminders";
import { actor, select, selected, selectedIds } from "./selection/selection";

const MOST_NAMES = 8;
const COMMON = 3;

function Actions({ rows }: { rows: CombatantView[] }) {
  const buttons = actionsFor(rows).map((action, index) => (
    <Button
      key={action.key}
      icon={action.icon}
      tone={index < COMMON ? undefined : "quiet"}
      onClick={() => action.run(selectedIds.value, rows)}
    >
      {action.label(rows)}
    </Button>
  ));
  return (
    <div class="actions">
      <div>{buttons.slice(0, COMMON)}</div>
      <div class="rare">{buttons.slice(COMMON)}</div>
    </div>
  );
}

function Sheet({ row }: { row: CombatantView }) {
  return (
    <>
      <Nameplate row={row} inFull />
      <Actions rows={[row]} />
      {row.conditions.length > 0 && (
        <div class="row">
          <Conditions row={row} />
        </div>
      )}
      <SaveBonuses row={row} />
      <Counters row={row} />
      {row.id !== actor.value?.id && (
        <>
          <Reminders key={row.id} row={row} />
          <Section title="Out of turn">
            <Lasting actor={row} />
            <Weapons actor={row} />
            <Riders actor={row} />
            <ExtraDamageButton actor={row} />
            <Moves actor={row} />
            <ConcentrateButton actor={row} />
          </Section>
          <Features actor={row} />
          <Spells actor={row} />
          <StandardActions actor={row} />
          <Muted actor={row} />
        </>
      )}
    </>
  );
}

export function TargetPane() {
  const rows = selected.value;
  const [first] = rows;
  const last = first ? 0 : lastTargets.value.length;
  return (
    <section class="pane target-pane" aria-label="Selected">
      <div class="pane-head">
        <h2 class="caption grow">{last > 1 ? "Last targets" : last ? "Last target" : "Selected"}</h2>
        {first && rows.length === 1 && <SheetButton row={first} />}
        {first && <Button icon={X} label="Select nobody" tone="quiet" onClick={() => select([])} />}
      </div>
      <div class="scrolls stack">
        {last > 0 && <LastTargets />}
        {!first && !last && (
          <p class="hint">Click a name for its sheet. Tick several for an area or a condition.</p>
        )}
        {first && rows.length === 1 && <Sheet row={first} />}
        {rows.length > 1 && (
          <>
            <div class="title">
              <h3>{rows.length} selected</h3>
            </div>
            <Actions rows={rows} />
            <p class="hint">{namesOf(rows, MOST_NAMES)}</p>
          </>
        )}
      </div>
    </section>
  );
}
