import { type Signal, useSignal } from "@preact/signals";
import { Target } from "../fight/Target";
import type { Aimed, Entry } from "../generated/protocol";
import { send } from "../net/outbox";
import { present, rowOf } from "../net/store";
import { Button } from "../ui/Button";
import { Dialog, thenClose } from "../ui/Dialog";
import { bound, Form, Segmented, TextField } from "../ui/fields";
import { wholeNumber } from "../ui/words";
import { headline } from "./line";

interface Props {
  entry: Entry;
  targets: readonly Aimed[];
}

function WhichTarget({
  label,
  targets,
  of,
}: {
  label: string;
  targets: readonly Aimed[];
  of: Signal<string>;
}) {
  if (targets.length < 2) return null;
  return (
    <Segmented label={label} choices={targets.map(({ id, name }) => [id, name] as const)} {...bound(of)} />
  );
}

export function ChangeTarget({ entry, targets }: Props) {
  const of = useSignal(targets[0]?.id ?? "");
  const wrong = targets.find(({ id }) => id === of.value);
  const side = rowOf(of.value)?.side;
  // The one that was meant is most likely on the same side.
  const others = present.value
    .filter((row) => !targets.some(({ id }) => id === row.id))
    .sort((a, b) => Number(b.side === side) - Number(a.side === side));
  const correct = (target: string) =>
    send({ type: "correct", line: entry.position, of: of.value, target }, thenClose());
  return (
    <Dialog title="Who was meant?">
      <p class="quoted">{headline(entry)}</p>
      <WhichTarget label="In place of" targets={targets} of={of} />
      <ul class="stack tight" aria-label="Targets">
        {others.map((row) => (
          <li key={row.id}>
            <Target row={row} onPick={() => correct(row.id)} />
          </li>
        ))}
      </ul>
      <p class="hint">
        {others.length
          ? `It is taken off ${wrong?.name}, and what followed stays.`
          : "There is nobody else in this fight. Add them first."}
      </p>
    </Dialog>
  );
}

export function ChangeAmount({ entry, targets }: Props) {
  const affected = targets.filter(({ amount }) => amount !== null);
  const of = useSignal(affected[0]?.id ?? "");
  const typed = useSignal("");
  const chosen = affected.find(({ id }) => id === of.value);

  function correct() {
    const amount = wholeNumber(typed.value);
    if (amount !== null) send({ type: "correct", line: entry.position, of: of.value, amount }, thenClose());
  }

  return (
    <Dialog title="How much was it?">
      <p class="quoted">{headline(entry)}</p>
      <Form onSubmit={correct}>
        <WhichTarget label="For" targets={affected} of={of} />
        <TextField
          label={`For ${chosen?.name}, in place of ${chosen?.amount}`}
          value={typed}
          number
          required
          first
        />
        <p class="hint">The amount as it is taken, after any resistance. What followed stays.</p>
        <Button submit tone="primary">
          Correct it
        </Button>
      </Form>
    </Dialog>
  );
}
