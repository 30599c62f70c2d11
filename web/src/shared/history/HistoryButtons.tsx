import { Download, History } from "lucide";
import { Button } from "../ui/Button";
import { openExports, openReplay } from "./open";

/** The Replay and Export buttons beside the log. */
export function HistoryButtons() {
  return (
    <div class="look-back">
      <Button icon={History} tone="quiet" onClick={() => openReplay()}>
        Replay
      </Button>
      <Button icon={Download} tone="quiet" onClick={() => openExports()}>
        Export
      </Button>
    </div>
  );
}
