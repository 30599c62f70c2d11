/** The spells that this device lists first for a creature: those with a star, then those last cast. */
import { signal } from "@preact/signals";
import type { CombatantView, EntryButton } from "../../generated/protocol";
import { onDevice } from "../base/storage";
import { toggled } from "../base/words";

const MOST_RECENT = 4;

interface Kept {
  starred: string[];
  recent: string[];
}

const everyone = signal(onDevice.read<Record<string, Kept>>("favourites", {}));

// Mage 1 and Mage 2 share their favourites. The prefix keeps a name from meeting a built-in property.
const keyOf = ({ name }: CombatantView) => `of ${name.replace(/ \d+$/, "")}`;
const keptFor = (row: CombatantView): Kept => everyone.value[keyOf(row)] ?? { starred: [], recent: [] };

function keep(row: CombatantView, change: Partial<Kept>) {
  everyone.value = { ...everyone.value, [keyOf(row)]: { ...keptFor(row), ...change } };
  onDevice.write("favourites", everyone.value);
}

export function isStarred(row: CombatantView, spell: string): boolean {
  return keptFor(row).starred.includes(spell);
}

export function toggleStar(row: CombatantView, spell: string): void {
  keep(row, { starred: toggled(keptFor(row).starred, spell) });
}

export function noteCast(row: CombatantView, spell: string): void {
  const earlier = keptFor(row).recent.filter((name) => name !== spell);
  keep(row, { recent: [spell, ...earlier].slice(0, MOST_RECENT) });
}

/** Each group keeps the order of the spell list, so that casting a favourite again moves no button. */
export function favouritesOf(row: CombatantView): EntryButton[] {
  const { starred, recent } = keptFor(row);
  return [
    ...row.spells.filter(({ name }) => starred.includes(name)),
    ...row.spells.filter(({ name }) => recent.includes(name) && !starred.includes(name)),
  ];
}
