import { signal } from "@preact/signals";
import { useLayoutEffect, useState } from "preact/hooks";
import type { LibraryEntry, SaveEntry } from "../generated/protocol";
import { ask, atTable, attempt, type Failure } from "../net/http";
import { link } from "../net/store";

type Query = Record<string, string | number | undefined>;

/** Goes up whenever this console changes the library, so that whatever shows it is fetched again. */
export const changes = signal(0);

export function withQuery(path: string, query: Query): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== "");
  return given.length ? `${path}?${new URLSearchParams(given as string[][])}` : path;
}

export const atLibrary = (rest = "", query: Query = {}) => withQuery(atTable(`library${rest}`), query);
export const atEntry = (id: string, rest = "") => atLibrary(`/entries/${encodeURIComponent(id)}${rest}`);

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

export interface Loaded<T> {
  /** The last answer stays until the next is in, so that nothing flickers. */
  data?: T;
  /** Whether `data` answers the present question. */
  fresh: boolean;
  failure?: Failure;
}

/** Loads whenever `key` changes or the connection returns. An answer to an earlier key is dropped. */
export function useLoaded<T>(key: string | null, load: () => Promise<T>): Loaded<T> {
  const [last, setLast] = useState<{ key?: string; data?: T; failure?: Failure }>({});
  const online = link.value === "online";
  useLayoutEffect(() => {
    if (key === null || (!online && last.key === key)) return;
    let current = true;
    load().then(
      (data) => current && setLast({ key, data }),
      (failure) => current && setLast({ key, failure }),
    );
    return () => {
      current = false;
    };
  }, [key, online]);
  if (key === null) return { fresh: false };
  const answered = last.key === key;
  return { data: last.data, fresh: answered && !last.failure, failure: answered ? last.failure : undefined };
}

/** `version` is whatever else the answer depends on. */
export function useFetched<T>(path: string | null, version: unknown = ""): Loaded<T> {
  return useLoaded(path && `${path} ${version}`, () => ask<T>("GET", path as string));
}
