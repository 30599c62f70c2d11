import { useSignal } from "@preact/signals";
import { BookCheck, BookOpen, BookPlus } from "lucide";
import type { AttackButton, CombatantView, LibraryRow, Sheet } from "../../../generated/protocol";
import { aimEntry, takeAim } from "../../../shared/fight/aim";
import { atEncounter } from "../../../shared/net/http";
import { send } from "../../../shared/net/outbox";
import { encounter, rowOf, view } from "../../../shared/net/store";
import { randomId } from "../../../shared/net/tokens";
import { useFetched } from "../../../shared/net/useLoaded";
import { Button } from "../../../shared/ui/Button";
import { closeDialog, Dialog, openDialog, thenClose } from "../../../shared/ui/Dialog";
import { selectedIds } from "../selection/selection";
import { atEntry, changeEntry } from "./api";
import { openLibrary } from "./Library";
import { StatBlock } from "./StatBlock";

function SaveToLibrary({ id }: { id: string }) {
  const kept = useSignal<LibraryRow | undefined>(undefined);

  async function keep() {
    const body = { encounter: encounter.value, combatant: id };
    kept.value = (await changeEntry("PUT", atEntry(randomId()), body))?.row;
  }

  const row = kept.value;
  return (
    <Button icon={row ? BookCheck : BookPlus} onClick={row ? () => openLibrary({ at: "search", row }) : keep}>
      {row ? "Saved: open it in the library" : "Save to the library"}
    </Button>
  );
}

/** A combatant's stat block. Unlike the library's, its buttons act in the fight. */
function CombatantSheet({ id }: { id: string }) {
  const row = rowOf(id);
  const path = row ? atEncounter(`combatants/${encodeURIComponent(id)}/sheet`) : null;
  const { data, failure } = useFetched<Sheet>(path, view.value?.position);

  function aim(attack: AttackButton) {
    if (row) takeAim(row, attack, attack.targets === "foes" ? selectedIds.value : []);
    closeDialog();
  }

  function aimNamed(name: string) {
    const entry = row && [...row.spells, ...row.features].find((one) => one.name === name);
    if (row && entry) aimEntry(row, entry, selectedIds.value);
    closeDialog();
  }

  return (
    <Dialog title="Stat block" size="wide">
      {data ? (
        <StatBlock
          block={{ ...data.block, name: row?.name ?? data.block.name }}
          onAttack={aim}
          onEntry={aimNamed}
          onSave={({ roll }) => send({ type: "roll", actor: id, expression: roll }, thenClose())}
        >
          <SaveToLibrary id={id} />
        </StatBlock>
      ) : (
        <p class="hint">{row ? (failure?.message ?? "Opening…") : "This combatant has left the fight."}</p>
      )}
    </Dialog>
  );
}

export function openSheet(row: CombatantView | undefined): void {
  if (row) openDialog(<CombatantSheet id={row.id} />);
}

export function SheetButton({ row }: { row: CombatantView }) {
  return (
    <Button
      icon={BookOpen}
      label={`Stat block of ${row.name}`}
      tone="quiet"
      shortcut="I"
      onClick={() => openSheet(row)}
    />
  );
}
