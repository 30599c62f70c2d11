/** The stat block of a member of the party, new or old. */
import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { AnyCommand, CharacterView, Forms } from "../../../generated/protocol";
import type { Document } from "../../../shared/forms/document";
import { FormContext, faultOf } from "../../../shared/forms/formContext";
import { formsOf, rulesets } from "../../../shared/forms/rulesets";
import { attempted, Failure } from "../../../shared/net/http";
import { view } from "../../../shared/net/store";
import { Button } from "../../../shared/ui/Button";
import { Form } from "../../../shared/ui/fields";
import { CreatureFields } from "../stat-block/CreatureFields";
import { useDraft } from "../stat-block/draft";
import { RulesSelect } from "../stat-block/RulesSelect";
import { Unapplied } from "../stat-block/StatBlockEditor";
import { party, perform } from "./api";

const BLANK: Document = { side: "players" };

const withoutSide = (forms: Forms): Forms => ({
  ...forms,
  creature: forms.creature.filter(({ name }) => name !== "side"),
});

/** A draft that is dropped once its command is done. A fault in it is shown at its field. */
function useSheetDraft(name: string, forms: Forms) {
  const sheet = useDraft(`party.${name}`, forms.creature);

  async function submit(command: AnyCommand): Promise<boolean> {
    const sent = sheet.draft.value;
    const done = await attempted(async () => {
      try {
        await perform(forms.name, command);
        return true;
      } catch (failure) {
        if (!(failure instanceof Failure) || failure.code !== "invalid") throw failure;
        sheet.fault.value = faultOf(failure, forms.creature);
        return false;
      }
    });
    if (done && sheet.draft.value === sent) sheet.discard();
    return !!done;
  }

  return { ...sheet, submit };
}

function Newcomer({ forms, onAdded }: { forms: Forms; onAdded(): void }) {
  const { draft, fault, type, submit } = useSheetDraft("new", forms);
  const document = draft.value ?? BLANK;

  async function add() {
    const creature = draft.value ?? BLANK;
    const name = `${creature.name ?? ""}`.trim();
    if (!name) fault.value = { path: ["name"], message: "Give them a name." };
    else if (await submit({ type: "add", name, creature })) onAdded();
  }

  return (
    <FormContext.Provider
      value={{ document, fault: fault.value, settle() {}, type: (path, value) => type(BLANK, path, value) }}
    >
      <Form onSubmit={add}>
        <CreatureFields forms={withoutSide(forms)} />
        <div class="row sticks">
          <Button submit tone="primary" class="grow">
            Add to the party
          </Button>
        </div>
      </Form>
    </FormContext.Provider>
  );
}

export function NewCharacter({ onAdded }: { onAdded(): void }) {
  const chosen = useSignal(party.value?.characters[0]?.ruleset ?? view.value?.rules.name);
  const forms = formsOf(chosen.value ?? rulesets.value[0]?.name);
  return (
    <>
      <RulesSelect value={forms?.name} onChange={(name) => (chosen.value = name)} />
      {forms && <Newcomer forms={forms} onAdded={onAdded} />}
    </>
  );
}

function Editor({ character: { key, row, creature }, forms }: { character: CharacterView; forms: Forms }) {
  const { draft, fault, type, discard, submit } = useSheetDraft(key, forms);
  const unapplied = useSignal(!!draft.peek());
  const sent = useRef<Document | null>(null);
  const document = draft.value ?? creature;

  async function settle() {
    const edited = draft.value;
    if (!edited || edited === sent.current) return;
    sent.current = edited;
    unapplied.value = !(await submit({ type: "edit", target: row.id, creature: edited }));
    if (sent.current === edited) sent.current = null;
  }

  function giveUp() {
    unapplied.value = false;
    discard();
  }

  return (
    <FormContext.Provider
      value={{ document, fault: fault.value, settle, type: (path, value) => type(document, path, value) }}
    >
      <div class="stack">
        <p class="hint">Each change is kept as you leave its field. Wounds stay as deep at a new maximum.</p>
        <CreatureFields forms={withoutSide(forms)} />
        {unapplied.value && <Unapplied onApply={fault.value ? undefined : settle} onDiscard={giveUp} />}
      </div>
    </FormContext.Provider>
  );
}

export function StatBlock({ character }: { character: CharacterView }) {
  const forms = formsOf(character.ruleset);
  return forms ? <Editor character={character} forms={forms} /> : null;
}
