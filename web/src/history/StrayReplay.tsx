import { MonitorX } from "lucide";
import { encounter, table } from "../net/store";
import { Button } from "../ui/Button";
import { dialog } from "../ui/Dialog";
import { settling, showOnTable } from "./sharing";

/** The way out of a replay that another tab, or a lost request, left on the table screen. */
export function StrayReplay() {
  const fight = encounter.value;
  if (!fight || !table.value?.replaying || dialog.value || settling.value) return null;
  return (
    <Button icon={MonitorX} class="stray-replay" onClick={() => showOnTable({ encounter: fight, at: null })}>
      End the replay on the table screen
    </Button>
  );
}
