/** Reads a spell's or a feature's button, and the choices that were made for one use of it. */
import type { AttackButton, CombatantView, EntryButton, Gauge, Usage } from "../../generated/protocol";
import { titled } from "../base/words";
import { view } from "../net/store";

/** The `payment` that spends no counter. */
export const RITUAL = "as a ritual";

/** An empty field stands for the usual choice. `payment` names a counter. */
export interface EntryChoices {
  payment: string;
  option: string;
  amount: number | null;
  creature: string;
}

export const USUAL: EntryChoices = { payment: "", option: "", amount: null, creature: "" };

export function payersOf(row: CombatantView, { paid_by = [] }: EntryButton): Gauge[] {
  const gauges = [...row.pools, ...row.supplies];
  return paid_by.flatMap((name) => gauges.find((gauge) => gauge.name === name) ?? []);
}

/** What it carries, and the actions of everyone that are not among its attacks already. */
export function standardFor({ carried, attacks }: CombatantView): EntryButton[] {
  const common = view.value?.standard ?? [];
  return [...carried, ...common.filter((entry) => !attacks.some(({ name }) => name === entry.name))];
}

export function covers({ value }: Gauge, { cost = 1 }: EntryButton): boolean {
  return value >= cost;
}

/** Why the entry's button is dimmed, if it is. The server still has the last word. */
export function lackOf(row: CombatantView, entry: EntryButton): string {
  const payers = payersOf(row, entry);
  const isSpent = payers.length > 0 && !payers.some((gauge) => covers(gauge, entry));
  if (isSpent && !entry.ritual) return payers.some(({ slot }) => slot) ? "No slot left" : "None left";
  return row.unusable[entry.name] ?? "";
}

/** One use of an entry, with each choice settled. `most` is `Infinity` for an area. */
export function chosenUse(row: CombatantView, entry: EntryButton, choices: EntryChoices) {
  const payers = payersOf(row, entry);
  const usual = payers.find((gauge) => covers(gauge, entry));
  const ritual =
    !!entry.ritual && (choices.payment === RITUAL || (!choices.payment && !usual && !!payers[0]));
  const payer = ritual ? undefined : (payers.find(({ name }) => name === choices.payment) ?? usual);
  const usages = entry.usages ?? [];
  const usage: Usage = usages.find(({ option }) => option === choices.option) ??
    usages[0] ?? { kind: "other", affects: "self" };
  const steps = Math.max(0, (payer?.slot ?? 0) - (entry.level ?? 0));
  const atSlot = (counts: readonly number[] = []) => counts[Math.min(steps, counts.length - 1)] ?? 1;
  const amount = entry.takes_amount ? (choices.amount ?? entry.cost ?? 1) : null;
  return {
    entry,
    payer,
    ritual,
    usage,
    amount,
    creature: usage.names_creature ? choices.creature : "",
    most: atSlot(usage.most) || Infinity,
    times: atSlot(usage.times),
  };
}
export type Use = ReturnType<typeof chosenUse>;

/** The fields of `attack`, `cast` and `do` that carry the choices. */
export function choiceFields({ entry, payer, usage, amount, ritual, creature }: Use) {
  const pay = (entry.level && payer?.name) || "";
  return { slot: payer?.slot || null, pay, option: usage.option ?? "", amount, ritual, creature };
}

/** The button's few words are for the lowest slot, the first option and the least amount. */
export function gistOf({ entry, payer, usage, amount }: Use): string {
  const isRaised = (payer?.slot ?? 0) > (entry.level ?? 0) || (amount ?? 0) > (entry.cost ?? 1);
  return entry.gist && (isRaised || usage !== entry.usages?.[0])
    ? `Usually: ${entry.gist}`
    : (entry.gist ?? "");
}

export function hasChoices(row: CombatantView, entry: EntryButton): boolean {
  return !!entry.takes_amount || (entry.usages?.length ?? 0) > 1 || payersOf(row, entry).length > 1;
}

export function timingOf({ takes = "action", offered, off_turn }: EntryButton): string {
  if (off_turn) return `${titled(off_turn)} action`;
  const taken =
    takes === "action" || takes === "free" ? "" : takes === "attack" ? "One attack" : titled(takes);
  return offered ? `${taken || "Offered"} ${offered}` : taken;
}

export function targetsOf({ usage, most, times }: Use): AttackButton["targets"] {
  if (usage.affects === "self") return "none";
  if (most > 1 || times > 1) return "foes";
  return usage.affects === "friend" ? "friend" : "foe";
}

/** The entry as an attack's button, so that both are aimed in one way. */
export function asWeapon(row: CombatantView, use: Use): AttackButton {
  const { entry, usage } = use;
  return {
    name: entry.name,
    kind: usage.kind,
    targets: targetsOf(use),
    figures: [],
    reach: "",
    long_range: null,
    ammo: "",
    tags: [
      timingOf(entry) || (entry.takes || entry.slow ? "" : "Action"),
      ...(entry.tags ?? []),
      entry.concentration ? "concentration" : "",
    ].filter(Boolean),
    notes: "",
    blocked: lackOf(row, entry),
    reload: "no",
    stowed: false,
    off_turn: "no",
    target_optional: !!usage.target_optional,
    modifiable: usage.kind === "attack",
    flags: [],
    ammunition: [],
    ammo_note: "",
    entry,
  };
}
