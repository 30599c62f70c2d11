/** A spell or a feature that is being written. It stays on the device until it is saved or given up. */
import { useSignal } from "@preact/signals";
import type { EntryDraft, ReadEntry } from "../../generated/protocol";
import { onDevice } from "../base/storage";
import { ask, atTable } from "../net/http";
import { token } from "../net/store";
import { tableOf } from "../net/tokens";
import type { Document } from "./document";

export type Kind = EntryDraft["kind"];

/** With no `entry` yet, it is at its start, where `text` is what has been pasted. */
export interface Draft {
  kind: Kind;
  ruleset: string;
  entry?: Document;
  text?: string;
  /** The entry that was in the form before starting again. */
  setAside?: Document;
  warnings?: readonly string[];
  /** The id and the revision that it is saved under, so that saving again makes no second one. */
  id?: string;
  revision?: number;
}

const keyOf = (name: string) => `draft.entry.${tableOf(token.value)}.${name}`;
export const keptDraft = (name: string) => onDevice.read<Draft | null>(keyOf(name), null);
export const keepDraft = (name: string, draft: Draft | null) => void onDevice.write(keyOf(name), draft);

export function useEntryDraft(name: string, first: Draft) {
  const draft = useSignal(keptDraft(name) ?? first);
  return {
    draft: draft.value,
    change(changes: Partial<Draft>) {
      draft.value = { ...draft.value, ...changes };
      keepDraft(name, draft.value);
    },
  };
}

export const readEntry = (body: ReadEntry) => ask<EntryDraft>("POST", atTable("drafts"), body);
export const kindOf = (entry: Document): Kind => ("level" in entry ? "spell" : "feature");
export const copyOf = (entry: Document): Document => ({ ...entry, name: `${entry.name} (copy)` });
