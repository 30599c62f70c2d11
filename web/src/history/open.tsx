/** The replay and the exports are downloads of their own, fetched when they are first asked for. */
import type { VNode } from "preact";
import { encounter } from "../net/store";
import { trouble } from "../net/trouble";
import { openDialog } from "../ui/Dialog";
import { lastControl, markBusy } from "../ui/input";

async function openLoaded(load: () => Promise<VNode>) {
  const cause = lastControl();
  const release = markBusy(cause);
  try {
    openDialog(await load());
  } catch {
    // A browser remembers a module that failed to load, so only a reload fetches it again.
    const ways = [{ label: "Reload", take: () => location.reload() }];
    trouble.value = { message: "That did not load. Check the connection, then reload.", cause, ways };
  } finally {
    release();
  }
}

/** With no `at`, a fight that is over opens at its beginning, and any other at its latest moment. */
export function openReplay(fight = encounter.value, at?: number): void {
  if (!fight) return;
  openLoaded(async () => {
    const { Replay } = await import("./Replay");
    return <Replay fight={fight} from={at} />;
  });
}

export function openExports(fight = encounter.value): void {
  if (!fight) return;
  openLoaded(async () => {
    const { Exports } = await import("./Exports");
    return <Exports fight={fight} />;
  });
}
