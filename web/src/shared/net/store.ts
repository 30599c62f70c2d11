import { computed, signal } from "@preact/signals";
import type { CombatantView, TableFrame, View } from "../../generated/protocol";

export const token = signal("");
export const connection = signal<"connecting" | "online" | "offline" | "refused">("connecting");
export const table = signal<TableFrame | null>(null);
export const encounter = signal<string | null>(null);
export const view = signal<View | null>(null);
/** An earlier view that the DM has put on this table screen, over the live one. */
export const replayed = signal<View | null>(null);
export const shown = computed(() => replayed.value ?? view.value);

export const isDm = computed(() => table.value?.role === "dm");
export const rows = computed(() => shown.value?.combatants ?? []);
export const present = computed(() => rows.value.filter((row) => !row.waiting));

export function rowOf(id: string | undefined): CombatantView | undefined {
  return rows.value.find((row) => row.id === id);
}

export function rowsOf(ids: readonly string[]): CombatantView[] {
  return ids.flatMap((id) => rowOf(id) ?? []);
}
