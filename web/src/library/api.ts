import { signal } from "@preact/signals";
import type { LibraryEntry, SaveEntry } from "../generated/protocol";
import { ask, atTable, attempt } from "../net/http";

type Query = Record<string, string | number | undefined>;

/** Goes up whenever this console changes the library, so that whatever shows it is fetched again. */
export const changes = signal(0);

export function withQuery(path: string, query: Query): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== "");
  return given.length ? `${path}?${new URLSearchParams(given as string[][])}` : path;
}

export const atLibrary = (rest = "", query: Query = {}) => withQuery(atTable(`library${rest}`), query);
export const atEntry = (id: string, rest = "") => atLibrary(`/entries/${encodeURIComponent(id)}${rest}`);

/** For a form, which shows a refusal at the field that is at fault. */
export async function putEntry(id: string, body: SaveEntry): Promise<LibraryEntry> {
  const entry = await ask<LibraryEntry>("PUT", atEntry(id), body);
  changes.value += 1;
  return entry;
}

/** Made by a control, beside which a failure is shown. */
export async function changeEntry(
  method: string,
  path: string,
  body?: SaveEntry,
): Promise<LibraryEntry | undefined> {
  const entry = await (await attempt(method, path, body))?.json();
  if (entry) changes.value += 1;
  return entry;
}
