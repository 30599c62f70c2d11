import { useSignal } from "@preact/signals";
import type { CombatantView, Detail } from "../../../generated/protocol";
import { capital, wholeNumber } from "../../../shared/base/words";
import { send } from "../../../shared/net/outbox";
import { view } from "../../../shared/net/store";
import { Dialog, thenClose } from "../../../shared/ui/Dialog";
import { Form, Section, TextField } from "../../../shared/ui/fields";
import { Offer } from "../../../shared/ui/Offer";

/** Offers the rule system's weapons, and more of a combatant's supplies. A tap gives the item. */
export function EquipForm({ row }: { row: CombatantView }) {
  const { armory = [], ammunition = [] } = view.value?.rules ?? {};
  const search = useSignal("");
  const count = useSignal("");
  const stock = (supply: string) => {
    const left = row.supplies.find(({ name }) => name === supply)?.value;
    return left === undefined ? "Not among its supplies" : `${left} left`;
  };
  const supplies = new Set([...row.supplies.map(({ name }) => name), ...row.attacks.map(({ ammo }) => ammo)]);
  const carried = [...supplies]
    .filter((name) => name && !ammunition.some(({ label }) => label === name))
    .map((label) => ({ label, amount: stock(label) }));
  const matching = (items: readonly Detail[]) =>
    items.filter(({ label }) => label.toLowerCase().includes(search.value.trim().toLowerCase()));
  const shelves = { Weapons: matching(armory), Ammunition: matching([...carried, ...ammunition]) };
  const [first] = Object.values(shelves).flat();

  function give(item: string) {
    if (!document.querySelector<HTMLFormElement>(".dialog form")?.reportValidity()) return;
    send({ type: "equip", target: row.id, item, count: wholeNumber(count.value) }, thenClose());
  }

  return (
    <Dialog title={`Equip ${row.name}`} size="wide">
      <Form onSubmit={() => search.value.trim() && first && give(first.label)}>
        <div class="pair">
          <TextField label="Find a weapon or ammunition" value={search} first />
          <TextField label="How much ammunition" placeholder="The usual" value={count} number />
        </div>
        {Object.entries(shelves).map(
          ([title, items]) =>
            items.length > 0 && (
              <Section key={title} title={title}>
                <div class="offers">
                  {items.map(({ label, amount }) => (
                    <Offer key={label} name={capital(label)} about={amount} onClick={() => give(label)} />
                  ))}
                </div>
              </Section>
            ),
        )}
        {!first && <p class="hint">The armoury has nothing of that name. Make your own attack under Edit.</p>}
        <input type="submit" hidden />
      </Form>
    </Dialog>
  );
}
