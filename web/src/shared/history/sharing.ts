/** Shares a replay with the table screens. Requests go through one queue, so the last one wins. */
import { signal } from "@preact/signals";
import type { ShowReplay } from "../../generated/protocol";
import { atTable, attempt } from "../net/http";
import { coalesced } from "./coalesce";

/** Whether this tab's replay is the one that the table screens follow. */
export const sharing = signal(false);

/** Whether a request is under way, during which the table frame may be out of date. */
export const settling = signal(false);

export const showOnTable = coalesced(async (moment: ShowReplay) => {
  settling.value = true;
  if (!(await attempt("PUT", atTable("replay"), moment))) sharing.value = false;
  settling.value = false;
});
