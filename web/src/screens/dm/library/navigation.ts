import { signal } from "@preact/signals";
import type { DefinitionView, LibraryRow } from "../../../generated/protocol";
import { canJoin, type Filter } from "./search";

/** A note of the last change to the library, with a way to undo it. */
interface Note {
  text: string;
  undo?(): void;
  /** Whether the change can still be undone. */
  stands?(): boolean;
}

/** What to search for: one entry, all of one source, or everything. */
interface SearchTarget {
  row?: LibraryRow;
  source?: string;
  /** The rule system of that source's creatures. */
  ruleset?: string;
}

/** The pane of the library that is open. */
export type Pane =
  | ({ at: "search" } & SearchTarget)
  | { at: "edit"; id: string | null; name?: string; copied?: boolean }
  | { at: "import"; files?: File[]; text?: string }
  | { at: "own"; id?: string }
  | { at: "write"; of?: DefinitionView }
  | { at: "srd" };

export const pane = signal<Pane & { visit: number }>({ at: "search", visit: 0 });
export const note = signal<Note | null>(null);

/** The search is still there when the DM comes back from editing or importing. */
export const searchState = {
  text: signal(""),
  filter: signal<Filter>({}),
  picked: signal<string | undefined>(undefined),
};

export function searchFor({ row, source, ruleset = row?.ruleset }: SearchTarget): void {
  searchState.text.value = row?.name ?? "";
  searchState.filter.value = { source, rules: !ruleset || canJoin(ruleset) ? "" : "any" };
  searchState.picked.value = row?.id;
}

function visit(next: Pane, shownNote: Note | null) {
  pane.value = { ...next, visit: pane.value.visit + 1 };
  note.value = shownNote;
}

export function goTo(next: Pane, shownNote: Note | null = null): void {
  if (next.at === "search") searchFor(next);
  visit(next, shownNote);
}

export function back(): void {
  const here = pane.value;
  visit(here.at === "write" ? { at: "own", id: here.of?.row.id } : { at: "search" }, null);
}
