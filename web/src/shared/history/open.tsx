/** The replay and the exports are separate bundles, fetched when they are first opened. */
import type { VNode } from "preact";
import { errorNotice } from "../base/errorNotice";
import { lastControl, markBusy } from "../base/input";
import { encounter } from "../net/store";
import { openDialog } from "../ui/Dialog";
import { withForms } from "../ui/lazy";

export async function openLoaded(load: () => Promise<VNode>) {
  const cause = lastControl();
  const release = markBusy(cause);
  try {
    openDialog(await withForms(load()));
  } catch {
    // A browser remembers a module that failed to load, so only a reload fetches it again.
    const remedies = [{ label: "Reload", take: () => location.reload() }];
    errorNotice.value = { message: "That did not load. Check the connection, then reload.", cause, remedies };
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
