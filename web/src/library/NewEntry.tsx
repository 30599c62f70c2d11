import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { CreatureFields } from "../forms/CreatureFields";
import type { Document } from "../forms/document";
import { useDraft } from "../forms/draft";
import { RulesSelect } from "../forms/RulesSelect";
import { formsOf, rulesets } from "../forms/rulesets";
import { faultOf, SheetContext } from "../forms/sheet";
import type { Forms } from "../generated/protocol";
import type { Failure } from "../net/http";
import { view } from "../net/store";
import { randomId } from "../net/tokens";
import { Button } from "../ui/Button";
import { Form } from "../ui/fields";
import { putEntry } from "./api";
import { goTo } from "./place";

function Writing({ forms, name }: { forms: Forms; name?: string }) {
  const { draft, fault, type, discard } = useDraft(`library.new.${forms.name}`, forms.creature);
  // Sent twice, it is still one entry.
  const id = useMemo(randomId, []);
  const blank: Document = { name: name || undefined, side: "enemies" };
  const document = draft.value ?? blank;

  async function create() {
    try {
      const { row } = await putEntry(id, { creature: draft.value ?? blank, ruleset: forms.name });
      discard();
      goTo({ at: "shelf", row }, { text: `${row.name} is in the library.` });
    } catch (failure) {
      fault.value = faultOf(failure as Failure, forms.creature);
    }
  }

  return (
    <SheetContext.Provider
      value={{ document, fault: fault.value, settle() {}, type: (path, value) => type(blank, path, value) }}
    >
      <Form onSubmit={create}>
        <CreatureFields forms={forms} />
        <div class="row sticks">
          <Button submit tone="primary" class="grow">
            Add to the library
          </Button>
        </div>
      </Form>
    </SheetContext.Provider>
  );
}

export function NewEntry({ name }: { name?: string }) {
  const ruleset = useSignal(view.value?.rules.name);
  const forms = formsOf(ruleset.value) ?? rulesets.value[0];
  if (!forms) return <p class="hint aside">Opening…</p>;
  return (
    <div class="spread-open single">
      <div class="stack">
        <div class="pair ends">
          <RulesSelect value={forms.name} onChange={(next) => (ruleset.value = next)} />
          <p class="hint">For a player character, set its side to Players.</p>
        </div>
        <Writing key={forms.name} forms={forms} name={name} />
      </div>
    </div>
  );
}
