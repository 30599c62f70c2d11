import { useSignal } from "@preact/signals";
import { LibraryBig } from "lucide";
import type { CombatantView, Forms } from "../../../generated/protocol";
import { inTab } from "../../../shared/base/storage";
import { wholeNumber } from "../../../shared/base/words";
import type { Document } from "../../../shared/forms/document";
import { FormContext } from "../../../shared/forms/formContext";
import { currentForms } from "../../../shared/forms/rulesets";
import { send } from "../../../shared/net/outbox";
import { encounter, present, rows, table } from "../../../shared/net/store";
import { Button } from "../../../shared/ui/Button";
import { Dialog, thenClose } from "../../../shared/ui/Dialog";
import { Form, Section } from "../../../shared/ui/fields";
import { openLibrary } from "../library/Library";
import { byKind } from "../selection/kinds";
import { CreatureFields } from "../stat-block/CreatureFields";
import { useDraft } from "../stat-block/draft";

/** A party is typed in one after another, so a fight's form starts with the side that was last added to it. */
const sideKey = () => `side.${encounter.value}`;

function AbsentMembers({ ruleset }: { ruleset: string }) {
  const absent = (table.value?.party ?? []).filter(
    (member) => member.ruleset === ruleset && !rows.value.some((row) => row.name === member.name),
  );
  const standalone = table.value?.encounters?.find(({ id }) => id === encounter.value)?.standalone;
  if (standalone || !absent.length) return null;
  return (
    <Section title="From the party">
      <div class="row">
        {absent.map((member) => (
          <Button key={member.key} onClick={() => send({ type: "add", name: member.name })}>
            {member.name}
          </Button>
        ))}
      </div>
    </Section>
  );
}

function NewCreature({ forms }: { forms: Forms }) {
  const { draft, fault, type, discard, outcomes } = useDraft(`${encounter.value}.new`, [
    ...forms.creature,
    ...forms.arrival,
  ]);
  const cleared = useSignal<Document | null>(null);
  const blank: Document = { side: inTab.read(sideKey(), "enemies") };
  const document = draft.value ?? blank;
  const count = wholeNumber(`${document.count ?? ""}`);
  const kinds = byKind(present.value);

  function create() {
    const creature = draft.value ?? blank;
    const name = `${creature.name ?? ""}`.trim();
    if (!name) {
      fault.value = { path: ["name"], message: "Give it a name." };
      return;
    }
    inTab.write(sideKey(), creature.side);
    const { taken, placed } = outcomes(creature);
    const close = thenClose().taken;
    send(
      { type: "add", name, creature },
      {
        placed,
        taken() {
          taken();
          close();
        },
      },
    );
  }

  function clear() {
    cleared.value = draft.value;
    discard();
  }

  function copy(row: CombatantView) {
    const close = thenClose().taken;
    send(
      { type: "add", name: row.id, count, hidden: document.hidden === true },
      {
        taken() {
          if (!document.name) discard();
          close();
        },
      },
    );
  }

  return (
    <FormContext.Provider
      value={{ document, fault: fault.value, settle() {}, type: (path, value) => type(blank, path, value) }}
    >
      <AbsentMembers ruleset={forms.name} />
      <Form onSubmit={create}>
        <CreatureFields forms={forms} arrival={forms.arrival} encounter={encounter.value} />
        <div class="row sticks">
          <Button submit tone="primary" class="grow">
            Add to the fight
          </Button>
          {(draft.value || cleared.value) && (
            <Button onClick={draft.value ? clear : () => type(blank, [], cleared.value)}>
              {draft.value ? "Clear the form" : "Put it back"}
            </Button>
          )}
        </div>
      </Form>
      {kinds.length > 0 && (
        <Section title={`Or add ${count ?? 1} more of`}>
          <div class="row">
            {kinds.map(([kind, all]) => (
              <Button key={kind} onClick={() => copy(all[all.length - 1] as CombatantView)}>
                {kind}
              </Button>
            ))}
          </div>
        </Section>
      )}
    </FormContext.Provider>
  );
}

export function AddForm() {
  const forms = currentForms.value;
  // The key opens the dialog afresh once it has fields, which puts the focus in the first.
  return (
    <Dialog
      key={forms?.name}
      title="Add to the fight"
      size="wide"
      tools={
        <Button icon={LibraryBig} class="tool" onClick={openLibrary}>
          From the library
        </Button>
      }
    >
      {forms ? <NewCreature key={encounter.value} forms={forms} /> : <p class="hint">Opening…</p>}
    </Dialog>
  );
}
