import { signal } from "@preact/signals";
import type { LibraryRow } from "../generated/protocol";
import type { Filter } from "./search";

/** What was just done, with the way to take it back. */
interface Note {
  text: string;
  undo?(): void;
  /** Whether it can still be taken back. */
  stands?(): boolean;
}

/** One entry, all of one source, or everything. */
interface Sought {
  row?: LibraryRow;
  source?: string;
}

/** Where in the library the DM is. */
export type Place =
  | ({ at: "shelf" } & Sought)
  | { at: "edit"; id: string | null; name?: string; copied?: boolean }
  | { at: "import"; files?: File[]; text?: string }
  | { at: "srd" };

export const place = signal<Place & { visit: number }>({ at: "shelf", visit: 0 });
export const note = signal<Note | null>(null);

/** The search is still there when the DM comes back from editing or importing. */
export const finding = {
  text: signal(""),
  filter: signal<Filter>({}),
  picked: signal<string | undefined>(undefined),
};

export function lookFor({ row, source }: Sought): void {
  finding.text.value = row?.name ?? "";
  finding.filter.value = { source };
  finding.picked.value = row?.id;
}

function visit(next: Place, said: Note | null) {
  place.value = { ...next, visit: place.value.visit + 1 };
  note.value = said;
}

export function goTo(next: Place, said: Note | null = null): void {
  if (next.at === "shelf") lookFor(next);
  visit(next, said);
}

export function back(): void {
  visit({ at: "shelf" }, null);
}
