/** Kinds of ammunition: what is left of each, and which one to fire or to load. */
import type { AmmoChoice, AttackButton, Gauge, Row } from "../generated/protocol";
import { send } from "../net/outbox";
import { rowOf } from "../net/store";
import { Dialog, openDialog, thenClose } from "../ui/Dialog";
import { Offer } from "../ui/Offer";
import { titled } from "../ui/words";

export function loadOf(actor: Row, weapon: AttackButton): Gauge | undefined {
  return actor.loaded.find(({ name }) => name === weapon.name);
}

/** What follows a colon is carried by the shot, and is no supply of its own. */
function left(actor: Row, value: string): number | undefined {
  return actor.supplies.find(({ name }) => name === value.split(":")[0])?.value;
}

export function stockLabel(actor: Row, { value, label }: Pick<AmmoChoice, "value" | "label">): string {
  const count = left(actor, value);
  return count === undefined ? titled(label) : `${titled(label)} (${count})`;
}

/** Its usual supply is out, but it can still fire another. */
export function needsOtherKind(actor: Row, weapon: AttackButton): boolean {
  const out = !loadOf(actor, weapon) && left(actor, weapon.ammo) === 0;
  return out && weapon.ammunition.some(({ value }) => left(actor, value));
}

function loadable({ ammunition }: AttackButton): AmmoChoice[] {
  return ammunition.filter(({ value }) => !value.includes(":"));
}

function Load({ actor: opened, weapon }: { actor: Row; weapon: AttackButton }) {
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

/** Asks for the kind only where there is a choice. */
export function reload(actor: Row, weapon: AttackButton): void {
  const kinds = loadable(weapon).filter(({ value }) => left(actor, value) !== 0);
  if (kinds.length > 1) openDialog(<Load actor={actor} weapon={weapon} />);
  else send({ type: "reload", actor: actor.id, weapon: weapon.name, ammo: kinds[0]?.value });
}
