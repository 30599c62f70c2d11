/**
 * The commands that this device has given at a table, and what became of them. They are kept on the
 * device, so that they outlive the tab, and each under its own key, so that two tabs overwrite nothing.
 */
import { signal } from "@preact/signals";
import type { CommandFrame, Refused } from "../../generated/protocol";
import { onDevice } from "../base/storage";

export interface OutboxEntry {
  frame: CommandFrame & { encounter: string };
  /** A player's token, or `dm`: the DM stays the same sender under a new link. */
  seat: string;
  label: string;
  at: number;
  /** A `held` command is sent only when the user confirms it. */
  state: "waiting" | "held" | "withdrawing" | "withdrawn" | "applied" | "too-late" | "refused";
  /** How often the command was sent, by any tab. */
  copies: number;
  /** Whether the outbox shows the command. One that is answered at once is never shown. */
  listed: boolean;
  refusal?: Refused;
}

/** Oldest first. */
export const entries = signal<readonly OutboxEntry[]>([]);
/** Entries that the storage refused, as some private modes do. They last as long as the tab. */
const unstored = new Map<string, OutboxEntry>();
let prefix = "";

export function openEntries(name: string): void {
  prefix = `outbox.${name}.`;
  readEntries();
}

/** Reads the storage afresh, because another tab may have changed it while this one slept. */
export function readEntries(): readonly OutboxEntry[] {
  const stored = onDevice.readAll<OutboxEntry>(prefix).filter(({ frame }) => !unstored.has(frame.id));
  const found = [...stored, ...unstored.values()].sort((a, b) => a.at - b.at);
  if (JSON.stringify(found) !== JSON.stringify(entries.peek())) entries.value = found;
  return found;
}

export function findEntry(id: string | null): OutboxEntry | undefined {
  return readEntries().find(({ frame }) => frame.id === id);
}

export function saveEntry(entry: OutboxEntry): void {
  if (onDevice.write(prefix + entry.frame.id, entry)) unstored.delete(entry.frame.id);
  else unstored.set(entry.frame.id, entry);
  readEntries();
}

export function dropEntry({ frame }: OutboxEntry): void {
  unstored.delete(frame.id);
  onDevice.write(prefix + frame.id, null);
  readEntries();
}
