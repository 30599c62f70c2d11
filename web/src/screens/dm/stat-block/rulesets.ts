import { computed, effect, signal } from "@preact/signals";
import type { Forms, Rulesets } from "../../../generated/protocol";
import { ask } from "../../../shared/net/http";
import { connection, view } from "../../../shared/net/store";

export const rulesets = signal<readonly Forms[]>([]);
export const formsOf = (ruleset: string | undefined) => rulesets.value.find(({ name }) => name === ruleset);
export const currentForms = computed(() => formsOf(view.value?.rules.name));

export function rulesTitle(name: string): string {
  return formsOf(name)?.title ?? "";
}

/** Fetches the rule systems early, so that forms also open offline. Returns a function that stops it. */
export function loadRulesets(): () => void {
  return effect(() => {
    if (connection.value !== "online" || rulesets.peek().length) return;
    ask<Rulesets>("GET", "rulesets")
      .then((answer) => (rulesets.value = answer.rulesets))
      // The rule systems are requested again when the connection returns.
      .catch(() => undefined);
  });
}
