import { MousePointerClick, X } from "lucide";
import type { CombatantView } from "../../generated/protocol";
import {
  Features,
  Lasting,
  Muted,
  Riders,
  StandardActions,
  StandingFeatures,
} from "../../shared/fight/Features";
import { Figures } from "../../shared/fight/Figure";
import { Moves } from "../../shared/fight/Moves";
import { Spells } from "../../shared/fight/Spells";
import { Conditions, Counters, SaveBonuses, Traits } from "../../shared/fight/sheet";
import { ConcentrateButton } from "../../shared/fight/TurnButtons";
import { namesOf } from "../../shared/fight/turn";
import { Health, HealthBar } from "../../shared/fight/vitals";
import { ExtraDamageButton, Weapons } from "../../shared/fight/Weapons";
import { Button } from "../../shared/ui/Button";
import { Section } from "../../shared/ui/fields";
import { Empty } from "../../shared/ui/Page";
import { PortraitButton } from "../../shared/ui/PortraitButton";
import { actionsFor } from "./actions";
import { SheetButton } from "./library/CombatantSheet";
import { actor, select, selected, selectedIds } from "./selection/selection";

const MOST_NAMES = 8;
const COMMON = 3;

function Actions({ rows }: { rows: CombatantView[] }) {
  return (
    <div class="row actions">
      {actionsFor(rows).map((action, index) => (
        <Button
          key={action.key}
          icon={action.icon}
          class={index < COMMON ? "grow" : "grow rare"}
          onClick={() => action.run(selectedIds.value, rows)}
        >
          {action.label(rows)}
        </Button>
      ))}
    </div>
  );
}

function Sheet({ row }: { row: CombatantView }) {
  return (
    <>
      <div class="title">
        <PortraitButton row={row} />
        <h3 class="grow">{row.name}</h3>
        <Health row={row} />
      </div>
      <HealthBar row={row} />
      <Actions rows={[row]} />
      <div class="row">
        <Figures figures={row.armor} />
        <Conditions row={row} />
      </div>
      <SaveBonuses row={row} />
      <Counters row={row} />
      <Traits row={row} />
      {row.id !== actor.value?.id && (
        <>
          <StandingFeatures actor={row} />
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
  return (
    <section class="pane target-pane" aria-label="Selected">
      <div class="pane-head">
        <h2 class="caption grow">Selected</h2>
        {first && rows.length === 1 && <SheetButton row={first} />}
        {first && <Button icon={X} label="Select nobody" tone="quiet" onClick={() => select([])} />}
      </div>
      <div class="scrolls stack">
        {!first && (
          <Empty icon={MousePointerClick} title="Nobody is selected">
            <p>Click a name to see its sheet. Tick several for an area or a shared condition.</p>
          </Empty>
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
