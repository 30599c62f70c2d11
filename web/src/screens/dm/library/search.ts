import { useSignal } from "@preact/signals";
import type { LibraryPage } from "../../../generated/protocol";
import { ask } from "../../../shared/net/http";
import { view } from "../../../shared/net/store";
import { useLoaded } from "../../../shared/net/useLoaded";
import { atLibrary, changes } from "./api";

const PAGE = 60;

export interface Filter {
  challenge_min?: string;
  challenge_max?: string;
  type?: string;
  source?: string;
  /** A kind, or `deleted` for the bin. */
  kind?: string;
}

/** `4 gob`, `4x gob`, `gob4` and `gob x4` all ask for four. */
export function countAndWords(text: string): [count: string, words: string] {
  const [, before, rest] = /^\s*(\d{1,3})(?:[x×*](?=\s))?\s*(\p{L}.*)?$/u.exec(text) ?? [];
  if (before) return [before, (rest ?? "").trim()];
  const [, words, after] = /^(.*?[\p{L})])(?:\s+[x×*]|\s*[×*]?)\s*(\d{1,3})\s*$/u.exec(text) ?? [];
  return words && after ? [after, words.trim()] : ["", text.trim()];
}

export function useSearch(q: string, { kind, ...filter }: Filter) {
  const ruleset = view.value?.rules.name;
  const query = { q, ruleset, ...filter, ...(kind === "deleted" ? { deleted: "true" } : { kind }) };
  const question = atLibrary("", query);
  const opened = useSignal({ question, pages: 1 });
  const pages = opened.value.question === question ? opened.value.pages : 1;

  const found = useLoaded(`${question} ${pages} ${changes.value}`, async () => {
    const all = await Promise.all(
      Array.from({ length: pages }, (_, page) =>
        ask<LibraryPage>("GET", atLibrary("", { ...query, offset: page * PAGE, limit: PAGE })),
      ),
    );
    return { ...(all[0] as LibraryPage), rows: all.flatMap((page) => page.rows) };
  });

  function more() {
    if (found.fresh && found.data && found.data.rows.length < found.data.total) {
      opened.value = { question, pages: pages + 1 };
    }
  }

  return { ...found, more };
}
