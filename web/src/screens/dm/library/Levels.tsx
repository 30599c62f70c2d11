import type { CombatantView, StatBlock } from "../../../generated/protocol";
import { atEncounter } from "../../../shared/net/http";
import { send } from "../../../shared/net/outbox";
import { rows, view } from "../../../shared/net/store";
import { useFetched } from "../../../shared/net/useLoaded";
import { Button } from "../../../shared/ui/Button";
import { closeDialog, Dialog } from "../../../shared/ui/Dialog";
import { LiveField } from "../../../shared/ui/fields";

export const characters = () => rows.value.filter(({ side }) => side === "players");

function Level({ row: { id, name }, first }: { row: CombatantView; first: boolean }) {
  const path = atEncounter(`combatants/${encodeURIComponent(id)}`);
  const { data } = useFetched<StatBlock>(path, view.value?.position);
  return (
    <LiveField
      label={name}
      value={`${data?.creature.level ?? ""}`}
      first={first}
      onCommit={(value) => send({ type: "set", target: id, field: "level", value })}
    />
  );
}

/** A character needs only a name to play, but a level for the fight to be rated. */
export function Levels({ onDone = closeDialog }: { onDone?(): void }) {
  return (
    <Dialog title="The party's levels" size="small" onClose={onDone}>
      <div class="pair">
        {characters().map((row, index) => (
          <Level key={row.id} row={row} first={!index} />
        ))}
      </div>
      <Button tone="primary" onClick={onDone}>
        Done
      </Button>
    </Dialog>
  );
}
