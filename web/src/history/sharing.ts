/** The replay on the table screens. One queue carries it, so that its end is never overtaken. */
import { signal } from "@preact/signals";
import type { ShowReplay } from "../generated/protocol";
import { atTable, attempt } from "../net/http";
import { coalesced } from "./coalesce";

/** Whether this tab's replay is the one that the table screens follow. */
export const sharing = signal(false);

/** While a request is under way, the table frame may be behind. */
export const settling = signal(false);

export const showOnTable = coalesced(async (moment: ShowReplay) => {
  settling.value = true;
  if (!(await attempt("PUT", atTable("replay"), moment))) sharing.value = false;
  settling.value = false;
});
