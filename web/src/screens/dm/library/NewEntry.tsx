import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { Forms } from "../../../generated/protocol";
import type { Document } from "../../../shared/forms/document";
import { FormContext, faultOf } from "../../../shared/forms/formContext";
import { formsOf, rulesets } from "../../../shared/forms/rulesets";
import type { Failure } from "../../../shared/net/http";
import { view } from "../../../shared/net/store";
import { randomId } from "../../../shared/net/tokens";
import { Button } from "../../../shared/ui/Button";
import { Form } from "../../../shared/ui/fields";
import { CreatureFields } from "../stat-block/CreatureFields";
import { useDraft } from "../stat-block/draft";
import { RulesSelect } from "../stat-block/RulesSelect";
import { putEntry } from "./api";
import { goTo } from "./navigation";

function NewEntryForm({ forms, name }: { forms: Forms; name?: string }) {
  const { draft, fault, type, discard } = useDraft(`library.new.${forms.name}`, forms.creature);
  // The id is chosen here, so that a request that is sent twice makes one entry.
  const id = useMemo(randomId, []);
  const blank: Document = { name: name || undefined, side: "enemies" };
  const document = draft.value ?? blank;

  async function create() {
    try {
      const { row } = await putEntry(id, { creature: draft.value ?? blank, ruleset: forms.name });
      discard();
      goTo({ at: "search", row }, { text: `${row.name} is in the library.` });
    } catch (failure) {
      fault.value = faultOf(failure as Failure, forms.creature);
    }
  }

  return (
    <FormContext.Provider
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
    </FormContext.Provider>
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
        <NewEntryForm key={forms.name} forms={forms} name={name} />
      </div>
    </div>
  );
}
