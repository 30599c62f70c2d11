import { useSignal } from "@preact/signals";
import type { EntryButton } from "../../../generated/protocol";
import { classes } from "../../../shared/base/words";
import { beginEntry } from "../../../shared/fight/aim";
import { lackOf, standardFor, timingOf } from "../../../shared/fight/entries";
import { isUsedAtWill } from "../../../shared/fight/Features";
import { favouritesOf } from "../../../shared/fight/favourites";
import { rowOf } from "../../../shared/net/store";
import { Key } from "../../../shared/ui/Button";
import { closeDialog, Dialog } from "../../../shared/ui/Dialog";
import { selectedIds } from "../selection/selection";

/** Names that start with the text come first, then those that hold it, then those whose initials spell it. */
function matching(entries: EntryButton[], text: string): EntryButton[] {
  const typed = text.trim().toLowerCase();
  const tests = [
    (name: string) => name.startsWith(typed),
    (name: string) => name.includes(typed),
    (name: string) => name.replace(/(\S)\S*\s*/g, "$1").startsWith(typed),
  ];
  return [...new Set(tests.flatMap((test) => entries.filter(({ name }) => test(name.toLowerCase()))))];
}

function kindOf({ level, command }: EntryButton): string {
  return command !== "cast" ? "" : level ? `Level ${level}` : "Cantrip";
}

/** Finds any spell, feature or action of one combatant by a few letters. */
export function EntryFinder({ id }: { id: string }) {
  const text = useSignal("");
  const place = useSignal(0);
  const row = rowOf(id);
  if (!row) return null;
  const own = [...row.riders, ...row.granted, ...favouritesOf(row), ...row.spells];
  const found = matching([...own, ...row.features.filter(isUsedAtWill), ...standardFor(row)], text.value);
  const current = found[Math.min(place.value, found.length - 1)];

  const take = (entry: EntryButton) => {
    closeDialog();
    beginEntry(row, entry, selectedIds.value);
  };

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!current || (!step && event.key !== "Enter")) return;
    event.preventDefault();
    if (step) place.value = (found.indexOf(current) + step + found.length) % found.length;
    else take(current);
  }

  return (
    <Dialog title={`${row.name}: cast or use`}>
      <input
        aria-label="Spell, feature or action"
        placeholder="Type a few letters, then Enter"
        autocomplete="off"
        data-first
        value={text.value}
        onKeyDown={onKeyDown}
        onInput={(event) => {
          text.value = event.currentTarget.value;
          place.value = 0;
        }}
      />
      <ul class="stack tight found-entries" aria-label="Matches">
        {found.map((entry) => (
          <li key={`${entry.command} ${entry.name} ${own.indexOf(entry)}`}>
            <button
              type="button"
              ref={(button) => void (entry === current && button?.scrollIntoView({ block: "nearest" }))}
              class={classes("weapon", lackOf(row, entry) && "blocked")}
              aria-current={entry === current || undefined}
              onClick={() => take(entry)}
            >
              <strong>{entry.name}</strong>
              <small class="cut grow">
                {lackOf(row, entry) ||
                  [kindOf(entry), timingOf(entry), entry.gist].filter(Boolean).join(" · ")}
              </small>
              {entry === current && <Key name="Enter" />}
            </button>
          </li>
        ))}
      </ul>
      {!current && <p class="hint">{row.name} has nothing of that name. Try fewer letters.</p>}
    </Dialog>
  );
}
