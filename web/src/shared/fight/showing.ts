import { computed, effect } from "@preact/signals";
import { postFight } from "../net/fights";
import { atTable, attempt, attempted } from "../net/http";
import { watch } from "../net/live";
import { encounter, table } from "../net/store";
import { thenClose } from "../ui/Dialog";

/** The fight that the players have, which need not be the one on this console. */
export const showing = computed(() => table.value?.encounters?.find((fight) => fight.showing));

export async function show(id: string): Promise<void> {
  const { taken } = thenClose();
  if (!(await attempt("PUT", atTable("showing"), { encounter: id }))) return;
  watch(null);
  taken();
}

/** Makes a fight and shows it. Returns whether it was made, once this console has received it. */
export async function createFight(body: object): Promise<boolean> {
  const made = await attempted(() => postFight(atTable("encounters"), body));
  if (!made) return false;
  let stop = () => {};
  await new Promise<void>((arrived) => {
    stop = effect(() => void (encounter.value === made && arrived()));
  });
  stop();
  return true;
}

/** Adds a fight to the table and opens it on this console. Returns whether it was added. */
export async function addFight(path: string, body: object | undefined, shown: boolean): Promise<boolean> {
  const { taken } = thenClose();
  const id = await attempted(() => postFight(atTable(shown ? path : `${path}?show=false`), body));
  if (!id) return false;
  watch(shown ? null : id);
  taken();
  return true;
}
