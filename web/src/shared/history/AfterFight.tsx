import { ChartLine, Download, History } from "lucide";
import { encounter, isDm, view } from "../net/store";
import { Button } from "../ui/Button";
import { ClosingHash } from "./ClosingHash";
import { download } from "./download";
import { openExports, openReplay } from "./open";

/** The replay and the exports, once the fight is over. The recap is for sharing, so it holds no secret. */
export function AfterFight() {
  const fight = encounter.value;
  if (!fight || view.value?.turn.phase !== "ended") return null;
  return (
    <section class="aftermath stack tight" aria-label="After the fight">
      <Button icon={History} tone="primary" onClick={() => openReplay()}>
        Watch the replay
      </Button>
      <div class="joined">
        <Button icon={ChartLine} onClick={() => download(fight, "html", isDm.value)}>
          Take the recap
        </Button>
        <Button icon={Download} label="Other exports" onClick={() => openExports()} />
      </div>
      <ClosingHash />
    </section>
  );
}
