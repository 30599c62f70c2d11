import { useSignal } from "@preact/signals";
import { healthName } from "../fight/vitals";
import { currentForms } from "../forms/rulesets";
import { StatBlockEditor } from "../forms/StatBlockEditor";
import type { Row } from "../generated/protocol";
import { send } from "../net/outbox";
import { rowOf } from "../net/store";
import { Button } from "../ui/Button";
import { Dialog, thenClose } from "../ui/Dialog";
import { Form, LiveField, Section, TextField } from "../ui/fields";
import { capital, wholeNumber } from "../ui/words";

export function InitiativeForm({ row, anchor }: { row: Row; anchor: Element | null }) {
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
  const field = (name: string, label: string, value: string | number | null | undefined) => (
    <LiveField
      key={`${name}|${label}`}
      label={label}
      value={`${value ?? ""}`}
      onCommit={(text) => send({ type: "set", target: id, field: name, value: text })}
    />
  );
  const forms = currentForms.value;
  return (
    <Dialog title={`Edit ${row.name}`} size="wide">
      <p class="hint">Each change is kept as you leave its field, and can be undone.</p>
      <Section title="Right now">
        <div class="cells">
          {field("name", "Called", row.name)}
          {field("hit_points", `Current ${healthName()}`, row.hit_points)}
          {field("max_hit_points", `Maximum ${healthName()}`, row.max_hit_points)}
          {field("temp_hit_points", `Temporary ${healthName()}`, row.temp_hit_points)}
          {row.pools.map((gauge) => field(gauge.name, `${capital(gauge.label)} left`, gauge.value))}
          {row.loaded.map((gauge) => field(gauge.name, `Loaded in ${gauge.name}`, gauge.value))}
          {row.supplies.map((gauge) => field(gauge.name, `${capital(gauge.label)} left`, gauge.value))}
        </div>
      </Section>
      <Section title="Stat block">{forms && <StatBlockEditor id={id} forms={forms} />}</Section>
    </Dialog>
  );
}
