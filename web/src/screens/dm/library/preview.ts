import { useEffect, useMemo, useState } from "preact/hooks";
import type { ImportReport, Incoming, Sheet } from "../../../generated/protocol";
import { ask } from "../../../shared/net/http";
import { view } from "../../../shared/net/store";
import { randomId } from "../../../shared/net/tokens";
import { useLoaded } from "../../../shared/net/useLoaded";
import { atLibrary } from "./api";

const PAUSE_MS = 300;
/** A preview brings this many stat blocks at a time. */
const SHEETS = 50;

export type Clash = NonNullable<Incoming["clash"]>;

export function readAs(
  route: "/previews" | "/imports",
  content: Blob,
  more: Record<string, string | number>,
) {
  const name = content instanceof File ? content.name : undefined;
  return ask<ImportReport>(
    "POST",
    atLibrary(route, { name, ruleset: view.value?.rules.name, ...more }),
    content,
  );
}

/** Writes indexes as `0-56,58`, since thousands of them would not fit in a URL. */
export function ranges(places: readonly number[]): string {
  const held = new Set(places);
  const firsts = places.filter((at) => !held.has(at - 1)).sort((a, b) => a - b);
  const lasts = places.filter((at) => !held.has(at + 1)).sort((a, b) => a - b);
  return firsts
    .map((first, index) => (first === lasts[index] ? first : `${first}-${lasts[index]}`))
    .join(",");
}

/** The text, once the typing has paused. */
export function useDebounced(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), settled ? PAUSE_MS : 0);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}

/** What importing would do, and the stat block of the creature at `index`. */
export function usePreview(content: Blob | null, index: number, clash: Clash) {
  const { key, sheets } = useMemo(
    () => ({ key: content && randomId(), sheets: new Map<number, Sheet>() }),
    [content],
  );

  async function read(sheets_from: number) {
    const report = await readAs("/previews", content as Blob, { sheets_from, clash });
    for (const [at, { sheet }] of report.creatures.entries()) if (sheet) sheets.set(at, sheet);
    return report;
  }

  const whole = useLoaded(key && `${key} ${clash}`, () => read(0));
  const from = index - (index % SHEETS);
  const lacking = whole.fresh && from > 0 && !sheets.has(index);
  const later = useLoaded(lacking ? `${key} ${from}` : null, () => read(from));
  // While edited text is being read again, the previous stat block stays in view.
  const sheet = sheets.get(index) ?? whole.data?.creatures[index]?.sheet ?? undefined;
  return { ...whole, sheet, sheetFailure: later.failure };
}
