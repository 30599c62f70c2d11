import { useSignal } from "@preact/signals";
import type { LibraryPage, LibraryRow } from "../../../generated/protocol";
import { currentForms } from "../../../shared/forms/rulesets";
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
  /** Set to `any`, it also lists those who cannot join the open fight. */
  rules?: string;
}

export function canJoin(ruleset: string): boolean {
  const forms = currentForms.value;
  return !forms || forms.name === ruleset || forms.borrows_from.includes(ruleset);
}

/** `4 gob`, `4x gob`, `gob4` and `gob x4` all ask for four. */
export function countAndWords(text: string): [count: string, words: string] {
  const [, before, rest] = /^\s*(\d{1,3})(?:[x×*](?=\s))?\s*(\p{L}.*)?$/u.exec(text) ?? [];
  if (before) return [before, (rest ?? "").trim()];
  const [, words, after] = /^(.*?[\p{L})])(?:\s+[x×*]|\s*[×*]?)\s*(\d{1,3})\s*$/u.exec(text) ?? [];
  return words && after ? [after, words.trim()] : ["", text.trim()];
}

export function queryOf(q: string, { kind, rules, ...filter }: Filter) {
  const ruleset = rules ? undefined : view.value?.rules.name;
  return { q, ruleset, ...filter, ...(kind === "deleted" ? { deleted: "true" } : { kind }) };
}

/** The row that is meant, and the count that was typed. In "Sentry 7" the number may be part of the name. */
export function meant(rows: readonly LibraryRow[], text: string, picked?: string) {
  const [count] = countAndWords(text);
  const named = count ? rows.find(({ name }) => name.toLowerCase() === text.trim().toLowerCase()) : undefined;
  return { row: rows.find(({ id }) => id === picked) ?? named ?? rows[0], count: named ? "" : count };
}

export function useSearch(q: string, filter: Filter) {
  const query = queryOf(q, filter);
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
