import { useSignal } from "@preact/signals";
import type { CombatantView } from "../../../generated/protocol";
import { wholeNumber } from "../../../shared/base/words";
import { healthName } from "../../../shared/fight/vitals";
import { currentForms } from "../../../shared/forms/rulesets";
import { send } from "../../../shared/net/outbox";
import { rowOf } from "../../../shared/net/store";
import { Button } from "../../../shared/ui/Button";
import { Dialog, thenClose } from "../../../shared/ui/Dialog";
import { Form, Section, TextField } from "../../../shared/ui/fields";
import { NumberFields } from "../stat-block/NumberFields";
import { StatBlockEditor } from "../stat-block/StatBlockEditor";

export function InitiativeForm({ row, anchor }: { row: CombatantView; anchor: Element | null }) {
  const text = useSignal("");
  const submit = () =>
    send({ type: "initiative", target: row.id, value: wholeNumber(text.value) ?? 0 }, thenClose());
  return (
    <Dialog title={row.name} size="small" anchor={anchor}>
      <Form onSubmit={submit}>
        <div class="pair ends">
          <TextField
            label="Initiative"
            placeholder={`${row.initiative ?? ""}`}
            value={text}
            number="signed"
            required
            first
          />
          <Button submit tone="primary">
            Set
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}

export function EditForm({ id }: { id: string }) {
  const row = rowOf(id);
  if (!row) {
    return (
      <Dialog title="Edit">
        <p>This combatant has left the fight.</p>
      </Dialog>
    );
  }
  const forms = currentForms.value;
  return (
    <Dialog title={`Edit ${row.name}`} size="wide">
      <p class="hint">Each change is kept as you leave its field, and can be undone.</p>
      <Section title="Right now">
        <NumberFields
          row={row}
          health={healthName()}
          onSet={(field, value) => send({ type: "set", target: id, field, value })}
        />
      </Section>
      <Section title="Stat block">{forms && <StatBlockEditor id={id} forms={forms} />}</Section>
    </Dialog>
  );
}
