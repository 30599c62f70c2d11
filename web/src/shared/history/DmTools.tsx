import { GitBranch } from "lucide";
import { useLayoutEffect, useRef } from "preact/hooks";
import { postFight } from "../net/fights";
import { attempted } from "../net/http";
import { table } from "../net/store";
import { Button } from "../ui/Button";
import { openDialog } from "../ui/Dialog";
import { bound, Switch } from "../ui/fields";
import { NewCopyDialog } from "./NewCopyDialog";
import { sharing, showOnTable } from "./sharing";

function useSharing(fight: string, at: number) {
  const on = sharing.value;
  const replaying = !!table.value?.replaying;
  const wasReplaying = useRef(replaying);

  useLayoutEffect(() => {
    if (on) showOnTable({ encounter: fight, at });
  }, [on, fight, at]);

  useLayoutEffect(
    () => (on ? () => void showOnTable({ encounter: fight, at: null }) : undefined),
    [on, fight],
  );

  // The server ends a shared replay when play moves on. The next step must not share it again.
  useLayoutEffect(() => {
    if (wasReplaying.current && !replaying) sharing.value = false;
    wasReplaying.current = replaying;
  }, [replaying]);

  useLayoutEffect(
    () => () => {
      sharing.value = false;
    },
    [],
  );
}

/** The DM's tools in a replay: showing it on the table screen, and branching. */
export function DmTools({
  fight,
  at,
  onReplay,
}: {
  fight: string;
  at: number;
  onReplay(fight: string): void;
}) {
  useSharing(fight, at);

  async function branch() {
    const id = await attempted(() => postFight(`encounters/${fight}/branches?show=false`, { at }));
    if (!id) return;
    openDialog(
      <NewCopyDialog title="Branch made" fight={id} onReplay={onReplay}>
        It goes on from that moment. The original fight is as it was.
      </NewCopyDialog>,
    );
  }

  return (
    <div class="row replay-tools">
      <Switch label="Show on the table screen" {...bound(sharing)} />
      <Button icon={GitBranch} onClick={branch}>
        Branch from here
      </Button>
    </div>
  );
}
