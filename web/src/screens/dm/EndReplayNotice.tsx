import { MonitorX } from "lucide";
import { settling, showOnTable } from "../../shared/history/sharing";
import { encounter, table } from "../../shared/net/store";
import { Button } from "../../shared/ui/Button";
import { dialog } from "../../shared/ui/Dialog";

/** Offers to end a replay that another tab, or a lost request, left on the table screen. */
export function EndReplayNotice() {
  const fight = encounter.value;
  if (!fight || !table.value?.replaying || dialog.value || settling.value) return null;
  return (
    <Button icon={MonitorX} class="stray-replay" onClick={() => showOnTable({ encounter: fight, at: null })}>
      End the replay on the table screen
    </Button>
  );
}
