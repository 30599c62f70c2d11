import { computed, effect } from "@preact/signals";
import type { Created } from "../generated/protocol";
import { atTable, attempt } from "../net/http";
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

/** Makes a fight and shows it. Answers whether it was made, once this console has it. */
export async function createFight(body: object): Promise<boolean> {
  const made: Created | undefined = await (await attempt("POST", atTable("encounters"), body))?.json();
  if (!made) return false;
  let stop = () => {};
  await new Promise<void>((arrived) => {
    stop = effect(() => void (encounter.value === made.id && arrived()));
  });
  stop();
  return true;
}

/** Adds a fight to the table and opens it on this console. Answers whether it was added. */
export async function addFight(path: string, body: object | undefined, shown: boolean): Promise<boolean> {
  const { taken } = thenClose();
  const response = await attempt("POST", atTable(shown ? path : `${path}?show=false`), body);
  if (!response) return false;
  const { id }: Created = await response.json();
  watch(shown ? null : id);
  taken();
  return true;
}
