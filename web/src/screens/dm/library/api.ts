import { signal } from "@preact/signals";
import type { LibraryEntry, SaveEntry } from "../../../generated/protocol";
import { ask, atTable, attempt, type Query, withQuery } from "../../../shared/net/http";

/** Goes up whenever this console changes the library, so that whatever shows it is fetched again. */
export const changes = signal(0);

export const atLibrary = (rest = "", query: Query = {}) => withQuery(atTable(`library${rest}`), query);
export const atEntry = (id: string, rest = "") => atLibrary(`/entries/${encodeURIComponent(id)}${rest}`);

/** Saves an entry. It throws a refusal, so that a form can show it at the field that is at fault. */
export async function putEntry(id: string, body: SaveEntry): Promise<LibraryEntry> {
  const entry = await ask<LibraryEntry>("PUT", atEntry(id), body);
  changes.value += 1;
  return entry;
}

/** Changes an entry for a control. A failure is shown beside that control. */
export async function changeEntry(
  method: string,
  path: string,
  body?: SaveEntry,
): Promise<LibraryEntry | undefined> {
  const entry = await (await attempt(method, path, body))?.json();
  if (entry) changes.value += 1;
  return entry;
}
