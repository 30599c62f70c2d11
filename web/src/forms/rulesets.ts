import { computed, effect, signal } from "@preact/signals";
import type { Forms, Rulesets } from "../generated/protocol";
import { ask } from "../net/http";
import { link, view } from "../net/store";

export const rulesets = signal<readonly Forms[]>([]);
export const formsOf = (ruleset: string | undefined) => rulesets.value.find(({ name }) => name === ruleset);
export const currentForms = computed(() => formsOf(view.value?.rules.name));

export function rulesTitle(name: string): string {
  return formsOf(name)?.title ?? "";
}

/** Fetched ahead of need, so that a form also opens while offline. Answers the way to stop. */
export function loadRulesets(): () => void {
  return effect(() => {
    if (link.value !== "online" || rulesets.peek().length) return;
    ask<Rulesets>("GET", "rulesets")
      .then((answer) => (rulesets.value = answer.rulesets))
      // They are asked for again when the connection returns.
      .catch(() => undefined);
  });
}
