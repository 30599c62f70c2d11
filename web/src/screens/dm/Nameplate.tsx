import type { CombatantView } from "../../generated/protocol";
import { Health, HealthBar } from "../../shared/fight/vitals";
import { PortraitButton } from "../../shared/ui/PortraitButton";

/** A combatant's defence and hit points, to read at a glance. Its row has the buttons for them. */
export function Standing({ row }: { row: CombatantView }) {
  const [armor] = row.armor;
  return (
    <>
      <span class="row spread">
        <small>{armor && `${armor.label} ${armor.value}`}</small>
        <Health row={row} />
      </span>
      <HealthBar row={row} />
    </>
  );
}

export function Nameplate({ row }: { row: CombatantView }) {
  return (
    <div class="nameplate">
      <PortraitButton row={row} size="3.5rem" />
      <div>
        <h3>{row.name}</h3>
        <Standing row={row} />
      </div>
    </div>
  );
}
