/** Kinds of ammunition: what is left of each, and which one to fire or to load. */
import type { AmmoChoice, AttackButton, CombatantView, Gauge } from "../../generated/protocol";
import { titled } from "../base/words";
import { send } from "../net/outbox";
import { isDm, rowOf } from "../net/store";
import { Button } from "../ui/Button";
import { Dialog, openDialog, thenClose } from "../ui/Dialog";
import { Offer } from "../ui/Offer";

export function loadOf(actor: CombatantView, weapon: AttackButton): Gauge | undefined {
  return actor.loaded.find(({ name }) => name === weapon.name);
}

/** How many are left. Text after a colon names what the shot carries, which is not a supply. */
function left(actor: CombatantView, value: string): number | undefined {
  return actor.supplies.find(({ name }) => name === value.split(":")[0])?.value;
}

export function stockLabel(
  actor: CombatantView,
  { value, label }: Pick<AmmoChoice, "value" | "label">,
): string {
  const count = left(actor, value);
  return count === undefined ? titled(label) : `${titled(label)} (${count})`;
}

/** Whether the weapon's usual ammunition is out while another kind is left. */
export function needsOtherKind(actor: CombatantView, weapon: AttackButton): boolean {
  const out = !loadOf(actor, weapon) && left(actor, weapon.ammo) === 0;
  return out && weapon.ammunition.some(({ value }) => left(actor, value));
}

function loadable({ ammunition }: AttackButton): AmmoChoice[] {
  return ammunition.filter(({ value }) => !value.includes(":"));
}

function Load({ actor: opened, weapon }: { actor: CombatantView; weapon: AttackButton }) {
  const actor = rowOf(opened.id) ?? opened;
  return (
    <Dialog title={`Load ${weapon.name} with`}>
      <div class="stack tight">
        {loadable(weapon).map((kind) => (
          <Offer
            key={kind.value}
            name={stockLabel(actor, kind)}
            about={kind.about}
            onClick={() =>
              send({ type: "reload", actor: actor.id, weapon: weapon.name, ammo: kind.value }, thenClose())
            }
          />
        ))}
      </div>
    </Dialog>
  );
}

function LastReload({ actor, weapon, ammo }: { actor: CombatantView; weapon: AttackButton; ammo?: string }) {
  const supply = ammo ?? weapon.ammo;
  const load = () => send({ type: "reload", actor: actor.id, weapon: weapon.name, ammo }, thenClose());
  return (
    <Dialog title={`Reload ${weapon.name}?`}>
      <p>
        {weapon.name} still holds {loadOf(actor, weapon)?.value}, and this is your last {supply}.
      </p>
      <Button tone="primary" onClick={load}>
        Use the last {supply}
      </Button>
    </Dialog>
  );
}

/** Reloads the weapon. It asks if there are several kinds, or before a player's last goes into a weapon that is not empty. */
export function reload(actor: CombatantView, weapon: AttackButton): void {
  const kinds = loadable(weapon).filter(({ value }) => left(actor, value) !== 0);
  const ammo = kinds[0]?.value;
  const isLast = !isDm.value && weapon.reload === "possible" && left(actor, ammo ?? weapon.ammo) === 1;
  if (kinds.length > 1) openDialog(<Load actor={actor} weapon={weapon} />);
  else if (isLast) openDialog(<LastReload actor={actor} weapon={weapon} ammo={ammo} />);
  else send({ type: "reload", actor: actor.id, weapon: weapon.name, ammo });
}
