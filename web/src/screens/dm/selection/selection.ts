import { computed, signal } from "@preact/signals";
import { encounter, present, rowsOf, view } from "../../../shared/net/store";

const chosen = signal<{ encounter: string | null; ids: string[] }>({ encounter: null, ids: [] });
const memberOfGroup = signal("");

export const selected = computed(() =>
  chosen.value.encounter === encounter.value ? rowsOf(chosen.value.ids) : [],
);
export const selectedIds = computed(() => selected.value.map((row) => row.id));

/** The acting combatant whose attacks are shown. A group shares one turn. */
export const actor = computed(() => {
  const acting = rowsOf(view.value?.turn.acting ?? []);
  return (
    acting.find((row) => row.id === memberOfGroup.value) ?? acting.find((row) => !row.defeated) ?? acting[0]
  );
});

export function showActor(id: string): void {
  memberOfGroup.value = id;
}

export function select(ids: string[]): void {
  chosen.value = { encounter: encounter.value, ids };
}

export function toggle(id: string): void {
  const ids = selectedIds.value;
  select(ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id]);
}

export function extendTo(id: string): void {
  const order = present.value.map((row) => row.id);
  const ends = [selectedIds.value[0] ?? id, id].map((end) => order.indexOf(end));
  const range = order.slice(Math.max(0, Math.min(...ends)), Math.max(...ends) + 1);
  select(range[0] === id ? range.reverse() : range);
}

export function stepSelection(step: number, extend: boolean): void {
  const order = present.value.map((row) => row.id);
  const from = order.indexOf(selectedIds.value[selectedIds.value.length - 1] ?? "");
  const id = order[from < 0 ? (step > 0 ? 0 : order.length - 1) : from + step];
  if (!id) return;
  if (extend) extendTo(id);
  else select([id]);
  const name = document.querySelector<HTMLElement>(`[data-row="${CSS.escape(id)}"] .name`);
  name?.focus();
}
