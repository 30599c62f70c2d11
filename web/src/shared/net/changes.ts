import type { Changes, CombatantView, LogEntry, View } from "../../generated/protocol";

export function mergeLog(log: readonly LogEntry[], more: readonly LogEntry[]): LogEntry[] {
  const byPosition = new Map([...log, ...more].map((entry) => [entry.position, entry]));
  return [...byPosition.values()].sort((a, b) => a.position - b.position);
}

function changedRows(
  before: readonly CombatantView[],
  { combatants, order }: Changes,
): readonly CombatantView[] {
  if (!combatants && !order) return before;
  const byId = new Map(before.map((row) => [row.id, row]));
  for (const fields of combatants ?? []) {
    const id = fields.id as string;
    byId.set(id, { ...byId.get(id), ...fields } as CombatantView);
  }
  return order ? order.flatMap((id) => byId.get(id) ?? []) : [...byId.values()];
}

function changedLog(before: readonly LogEntry[], changes: Changes): readonly LogEntry[] {
  const { log = [], struck = [], restored = [], retracted = [], corrected = [], uncorrected = [] } = changes;
  const kept = before
    .filter((entry) => !retracted.includes(entry.position))
    .map((entry) => {
      if (struck.includes(entry.position)) return { ...entry, undone: true };
      return restored.includes(entry.position) ? { ...entry, undone: false } : entry;
    });
  return mergeLog(kept, log).map((entry) => {
    if (corrected.includes(entry.position)) return { ...entry, corrected: true };
    return uncorrected.includes(entry.position) ? { ...entry, corrected: false } : entry;
  });
}

/** Unchanged rows and entries keep their identity, so that Preact does not draw them again. */
export function applyChanges(view: View, position: number, changes: Changes): View {
  return {
    ...view,
    position,
    name: changes.name ?? view.name,
    settings: changes.settings ?? view.settings,
    turn: changes.turn ?? view.turn,
    scene: changes.scene ?? view.scene,
    standard: changes.standard ?? view.standard,
    prompts: changes.prompts ?? view.prompts,
    history: changes.history ?? view.history,
    combatants: changedRows(view.combatants, changes),
    log: changedLog(view.log, changes),
  };
}
