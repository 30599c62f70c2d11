import { Eye, Lock, RefreshCw } from "lucide";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { encounter, isDm, rowsOf, table, view } from "../net/store";
import { Button } from "../ui/Button";
import { closeDialog, Dialog, openDialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { DmTools } from "./DmTools";
import { momentTitle, Playback } from "./Playback";
import { type Playhead, playhead, storedFight } from "./playhead";
import { sharing } from "./sharing";

function SharingStatus() {
  const shared = sharing.value;
  const onTable = table.value?.screens
    ? "The table screen follows, without your secrets"
    : "No table screen is connected";
  return (
    <p class="replay-onlookers">
      <Icon of={shared ? Eye : Lock} /> {shared ? onTable : "Only you see this"}
    </p>
  );
}

/** The replay covers the live screen, so it says when the table is waiting for whoever watches it. */
function LiveStatus({ fight, head }: { fight: string; head: Playhead }) {
  const live = view.value;
  const end = head.timeline.value?.position;
  const asked = live?.prompts.some((prompt) => (isDm.value ? prompt.who === "dm" : prompt.mine));
  const acting = !isDm.value && rowsOf(live?.turn.acting ?? []).some((row) => row.mine);
  const movedOn = live && encounter.value === fight && end !== undefined && live.position > end;
  return (
    <div class="row" role="status">
      {movedOn && (
        <Button icon={RefreshCw} tone="quiet" onClick={head.load}>
          Add what happened since
        </Button>
      )}
      {(asked || acting) && (
        <Button tone="primary" onClick={closeDialog}>
          {asked ? "You are asked" : "Your turn"}: back to live
        </Button>
      )}
    </div>
  );
}

const replayBranch = (branch: string) => openDialog(<Replay fight={branch} />);

export function Replay({ fight, from }: { fight: string; from?: number }) {
  const head = useMemo(() => playhead(storedFight(fight), from), [fight, from]);
  useLayoutEffect(head.start, [head]);
  const seen = head.seen.value;
  return (
    <div class="replay">
      <Dialog title={seen?.name ? `Replay: ${seen.name}` : "Replay"}>
        <div class="replay-head">
          <div class="grow">
            <h3 class="cut">{momentTitle(head)}</h3>
            <SharingStatus />
          </div>
          <LiveStatus fight={fight} head={head} />
        </div>
        <Playback head={head}>
          {seen && isDm.value && <DmTools fight={fight} at={seen.position} onReplay={replayBranch} />}
        </Playback>
      </Dialog>
    </div>
  );
}
