import type { CombatantView } from "../../generated/protocol";
import { Figures } from "../../shared/fight/Figure";
import { Health, HealthBar } from "../../shared/fight/vitals";
import { PortraitButton } from "../../shared/ui/PortraitButton";

interface Props {
  row: CombatantView;
  /** Whether the defences are all shown, and open to their parts. */
  inFull?: boolean;
}

/** A combatant's defence and hit points, to read at a glance. */
export function Standing({ row, inFull }: Props) {
  const [armor] = row.armor;
  return (
    <>
      <span class="row spread">
        {inFull ? <Figures figures={row.armor} /> : <small>{armor && `${armor.label} ${armor.value}`}</small>}
        <Health row={row} />
      </span>
      <HealthBar row={row} />
    </>
  );
}

export function Nameplate({ row, inFull }: Props) {
  return (
    <div class="nameplate">
      <PortraitButton row={row} size="3.5rem" />
      <div>
        <h3>{row.name}</h3>
        <Standing row={row} inFull={inFull} />
      </div>
    </div>
  );
}
