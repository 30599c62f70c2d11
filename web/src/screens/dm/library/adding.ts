/** How creatures go from the library into the fight that is open. */
import { signal } from "@preact/signals";
import type { LibraryRow } from "../../../generated/protocol";
import { onDevice } from "../../../shared/base/storage";
import { createFight } from "../../../shared/fight/showing";
import { send } from "../../../shared/net/outbox";
import { table, view } from "../../../shared/net/store";
import { thenClose } from "../../../shared/ui/Dialog";
import { note } from "./navigation";

type HitDice = "average" | "rolled";

const chosenDice = signal(onDevice.read<HitDice | null>("hit-dice", null));
export const hidden = signal(false);

/** What each way of joining changes in the creature. */
const JOININGS = { now: undefined, later: { reinforcement: true }, allies: { side: "allies" } };
export const joining = signal<keyof typeof JOININGS>("now");

/** The DM's choice of how hit points are set or, until there is one, the fight's setting. */
export function hitDice(): HitDice {
  return chosenDice.value ?? (view.value?.settings.hit_dice === "rolled" ? "rolled" : "average");
}

export function chooseHitDice(choice: HitDice): void {
  chosenDice.value = choice;
  onDevice.write("hit-dice", choice);
}

export const several = (count: number, name: string) => (count === 1 ? name : `${count} × ${name}`);

/** In a running fight the library closes after adding. While preparing, it stays open for the next pick. */
export async function addToFight(
  row: LibraryRow,
  count: number,
  onward?: () => void,
  close = thenClose().taken,
): Promise<void> {
  if (!view.value) {
    const party = !!table.value?.party?.some(({ ruleset }) => ruleset === row.ruleset);
    if (!(await createFight({ name: "New fight", ruleset: row.ruleset, party }))) return;
  }

  function taken(queued: boolean) {
    if (view.value?.turn.phase !== "preparing") return close();
    onward?.();
    if (queued) {
      note.value = { text: `${several(count, row.name)} will be added when the connection returns.` };
      return;
    }
    const position = view.value.position;
    note.value = {
      text: `Added ${several(count, row.name)}.`,
      // Undo takes back the latest action, so offer it only while this addition is the latest.
      stands: () => view.value?.position === position,
      undo: () => send({ type: "undo" }, { taken: () => (note.value = null) }),
    };
  }

  send(
    {
      type: "add",
      name: row.id,
      library: true,
      count,
      hidden: hidden.value,
      hit_dice: hitDice(),
      creature: JOININGS[joining.value],
    },
    { taken },
  );
}
