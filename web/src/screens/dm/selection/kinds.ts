import type { CombatantView } from "../../../generated/protocol";

/** All but the players' characters, by kind: Goblin 1 and Goblin 2 are two of Goblin. */
export function byKind(rows: readonly CombatantView[]): [kind: string, rows: CombatantView[]][] {
  const kinds = new Map<string, CombatantView[]>();
  for (const row of rows.filter(({ side }) => side !== "players")) {
    const kind = row.name.replace(/ \d+$/, "");
    kinds.set(kind, [...(kinds.get(kind) ?? []), row]);
  }
  return [...kinds];
}
