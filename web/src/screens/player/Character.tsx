import { Plus } from "lucide";
import type { CombatantView } from "../../generated/protocol";
import { capital } from "../../shared/base/words";
import { isOffTurn } from "../../shared/fight/aim";
import { ConditionForm } from "../../shared/fight/ConditionForm";
import { Features, Lasting, Muted, StandardActions, StandingFeatures } from "../../shared/fight/Features";
import { Figures } from "../../shared/fight/Figure";
import { changeHitPoints } from "../../shared/fight/HitPoints";
import { Moves } from "../../shared/fight/Moves";
import { Favourites, Spells } from "../../shared/fight/Spells";
import { Conditions, Counters, Economy, SaveBonuses, Traits } from "../../shared/fight/sheet";
import { GaugeChip, Health, HealthBar, healthName, healthText, poolsOf } from "../../shared/fight/vitals";
import { Weapons } from "../../shared/fight/Weapons";
import { Button } from "../../shared/ui/Button";
import { openDialog } from "../../shared/ui/Dialog";
import { Section } from "../../shared/ui/fields";
import { PortraitButton } from "../../shared/ui/PortraitButton";

export function Character({ row }: { row: CombatantView }) {
  return (
    <>
      <section class="my-card stack tight" aria-label="Health">
        <div class="title">
          <PortraitButton row={row} />
          <h2 class="grow">{row.name}</h2>
          <button
            type="button"
            class="my-health"
            aria-label={`${capital(healthName())}: ${healthText(row)}. Take damage or heal`}
            onClick={() => changeHitPoints([row.id])}
          >
            {row.hit_points === null ? "No HP" : <Health row={row} />}
          </button>
        </div>
        <HealthBar row={row} />
        <div class="row">
          <Figures figures={row.armor} />
          {poolsOf(row)
            .filter((pool) => !pool.spendable)
            .map((pool) => (
              <GaugeChip key={pool.name} gauge={pool} />
            ))}
          <Button
            icon={Plus}
            tone="quiet"
            class="add"
            onClick={() => openDialog(<ConditionForm targets={[row.id]} />)}
          >
            Condition
          </Button>
        </div>
        <div class="row borne">
          <Conditions row={row} apart />
        </div>
        <Economy row={row} />
      </section>
      <Lasting actor={row} />
      <Favourites actor={row} />
      <Section title={isOffTurn(row) ? "Attacks: reactions only" : "Attacks"}>
        <Weapons actor={row} />
        <Moves actor={row} />
      </Section>
      <Features actor={row} />
      <Spells actor={row} />
      <StandardActions actor={row} />
      <Muted actor={row} />
      <Counters row={row} spendable />
      <SaveBonuses row={row} />
      <StandingFeatures actor={row} />
      <Traits row={row} />
    </>
  );
}
