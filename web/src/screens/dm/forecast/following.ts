/** The forecast of the fight on the console. It is asked for only while something shows it. */
import { computed, effect, signal } from "@preact/signals";
import type { Forecast, Refused } from "../../../generated/protocol";
import { inTab, onDevice } from "../../../shared/base/storage";
import { Failure, jsonLines, request, withQuery } from "../../../shared/net/http";
import { connection, encounter, view } from "../../../shared/net/store";

/** Several changes often come together, and only the last needs a forecast. */
const SETTLE_MS = 120;

export interface Tactics {
  enemies: "spread" | "focus";
  party: "spend" | "save";
  area: number;
}

export interface Shown {
  fight: string;
  tactics: Tactics;
  forecast: Forecast;
}

export const tactics = signal(
  onDevice.read<Tactics>("tactics", { enemies: "spread", party: "spend", area: 2 }),
);
/** Whether the forecast's headline stays under the initiative order. */
export const pinned = signal(inTab.read("forecast", false));

const isPageVisible = signal(!document.hidden);
const watchers = signal(0);
const latest = signal<(Shown & { path: string }) | null>(null);
const refused = signal<{ path: string; failure: Failure } | null>(null);

const path = computed(() => {
  const query = { at: view.value?.position, ...tactics.value };
  return view.value ? withQuery(`encounters/${encounter.value}/forecast/progress`, query) : "";
});
const isWanted = computed(() => watchers.value > 0 && isPageVisible.value && connection.value === "online");

export const failure = computed(() => (refused.value?.path === path.value ? refused.value.failure : null));
/** After a change, the last picture stays until the next is in, so that nothing jumps. */
export const shown = computed<Shown | null>(() =>
  !failure.value && latest.value?.fight === encounter.value ? latest.value : null,
);
export const isOutdated = computed(() => latest.value?.path !== path.value);

export function setTactics(change: Partial<Tactics>): void {
  tactics.value = { ...tactics.value, ...change };
  onDevice.write("tactics", tactics.value);
}

export function pin(on: boolean): void {
  pinned.value = on;
  inTab.write("forecast", on || null);
}

const attempts = signal(0);
export const tryAgain = () => void attempts.value++;

/** Keeps the forecast up to date until the returned function is called. */
export function watch(): () => void {
  watchers.value++;
  return () => void watchers.value--;
}

const isWhole = (asked: string, last = latest.peek()) =>
  last?.path === asked && last.forecast.fights === last.forecast.planned;

async function follow(asked: string, abort: AbortSignal) {
  const about = { path: asked, fight: encounter.peek() ?? "", tactics: tactics.peek() };
  let failure = new Failure("The forecast broke off. Check the connection.", 0);
  try {
    const response = await request("GET", asked, undefined, { abort });
    await jsonLines<Forecast | Refused>(response, (line) => {
      if ("code" in line) failure = new Failure(line.message, 0, line);
      else if (!abort.aborted) latest.value = { ...about, forecast: line };
    });
  } catch (error) {
    if (error instanceof Failure) failure = error;
  }
  if (abort.aborted || isWhole(asked)) return;
  refused.value = { path: asked, failure };
  latest.value = null;
}

document.addEventListener("visibilitychange", () => (isPageVisible.value = !document.hidden));

effect(() => {
  const asked = path.value;
  void attempts.value;
  if (!asked || !isWanted.value || isWhole(asked)) return;
  refused.value = null;
  // Hanging up is what stops the server's work.
  const stop = new AbortController();
  const timer = setTimeout(() => follow(asked, stop.signal), latest.peek() ? SETTLE_MS : 0);
  return () => {
    clearTimeout(timer);
    stop.abort();
  };
});
