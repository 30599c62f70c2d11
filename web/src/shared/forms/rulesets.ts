import { computed, effect, signal } from "@preact/signals";
import type { Control, Forms, Rulesets } from "../../generated/protocol";
import { ask } from "../net/http";
import { connection, view } from "../net/store";

export const rulesets = signal<readonly Forms[]>([]);
export const formsOf = (ruleset: string | undefined) => rulesets.value.find(({ name }) => name === ruleset);
export const currentForms = computed(() => formsOf(view.value?.rules.name));

export function rulesTitle(name: string): string {
  return formsOf(name)?.title ?? "";
}

/** Nodes hold nodes, so the server describes such a control once, and elsewhere only names it. */
function linked(forms: Forms): Forms {
  const named: Control[] = [];
  function visit(control: Control | null) {
    if (!control) return;
    if (control.name) named.push(control);
    for (const inner of [control.item, ...control.fields.map((field) => field.inner)]) visit(inner);
  }
  for (const field of forms.creature) visit(field.inner);
  const described = named.filter(({ fields, item }) => fields.length || item);
  for (const control of named) {
    Object.assign(
      control,
      described.find(({ name }) => name === control.name),
    );
  }
  return forms;
}

/** Fetches the rule systems early, so that forms also open offline. Returns a function that stops it. */
export function loadRulesets(): () => void {
  return effect(() => {
    if (connection.value !== "online" || rulesets.peek().length) return;
    ask<Rulesets>("GET", "rulesets")
      .then((answer) => (rulesets.value = answer.rulesets.map(linked)))
      // The rule systems are requested again when the connection returns.
      .catch(() => undefined);
  });
}
