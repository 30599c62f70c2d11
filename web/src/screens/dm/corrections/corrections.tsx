import { type Signal, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { Aimed, CorrectAction, LogEntry, RollView } from "../../../generated/protocol";
import { wholeNumber } from "../../../shared/base/words";
import { Target } from "../../../shared/fight/Target";
import { send } from "../../../shared/net/outbox";
import { present, rowOf } from "../../../shared/net/store";
import { Button } from "../../../shared/ui/Button";
import { Dialog, thenClose } from "../../../shared/ui/Dialog";
import { bound, Form, Segmented, Select, TextField } from "../../../shared/ui/fields";
import { Consequences } from "./Consequences";
import { headline } from "./line";

/** Further down the list, a target's preview is asked for only when it is pointed at. */
const PREVIEWED_AT_ONCE = 8;

interface Props {
  entry: LogEntry;
  targets: readonly Aimed[];
}

/** `command` is `null` while the form is incomplete. */
function CorrectionForm({
  command,
  children,
}: {
  command: CorrectAction | null;
  children: ComponentChildren;
}) {
  return (
    <Form onSubmit={() => command && send(command, thenClose())}>
      {children}
      <Consequences label="What will change" command={command} idle="What will change is shown here first." />
      <Button submit tone="primary">
        Correct it
      </Button>
    </Form>
  );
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
  // The intended target is most likely on the same side, so that side is listed first.
  const others = present.value
    .filter((row) => !targets.some(({ id }) => id === row.id))
    .sort((a, b) => Number(b.side === side) - Number(a.side === side));
  const pointedAt = useSignal("");
  const command = (target: string): CorrectAction => ({
    type: "correct",
    line: entry.position,
    of: of.value,
    target,
  });
  return (
    <Dialog title="Who was meant?">
      <p class="quoted">{headline(entry)}</p>
      <WhichTarget label="In place of" targets={targets} of={of} />
      <ul class="stack tight" aria-label="Targets">
        {others.map((row, index) => (
          <li
            key={row.id}
            onPointerEnter={() => (pointedAt.value = row.id)}
            onFocusIn={() => (pointedAt.value = row.id)}
          >
            <Target row={row} onPick={() => send(command(row.id), thenClose())} />
            <Consequences
              label={`If it was ${row.name}`}
              command={index < PREVIEWED_AT_ONCE || pointedAt.value === row.id ? command(row.id) : null}
              idle="Point here to see what would change."
            />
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
  const amount = wholeNumber(typed.value);
  const command: CorrectAction | null =
    amount === null ? null : { type: "correct", line: entry.position, of: of.value, amount };

  return (
    <Dialog title="How much was it?">
      <p class="quoted">{headline(entry)}</p>
      <CorrectionForm command={command}>
        <WhichTarget label="For" targets={affected} of={of} />
        <TextField
          label={`For ${chosen?.name}, in place of ${chosen?.amount}`}
          value={typed}
          number
          required
          first
        />
        <p class="hint">The amount as it is taken, after any resistance. What followed stays.</p>
      </CorrectionForm>
    </Dialog>
  );
}

export function ChangeRoll({ entry, rolls }: { entry: LogEntry; rolls: readonly RollView[] }) {
  const which = useSignal(String((rolls.find((roll) => roll.on_this_line) ?? rolls[0])?.which));
  const typed = useSignal("");
  const roll = rolls.find((one) => String(one.which) === which.value);
  if (!roll) return null;
  const isTotal = !roll.faces.length;
  const numbers = typed.value
    .split(/[\s,.]+/)
    .filter(Boolean)
    .map(wholeNumber);
  const given = numbers.filter((number) => number !== null);
  const command: CorrectAction | null =
    given.length && given.length === numbers.length && !(isTotal && given.length > 1)
      ? {
          type: "correct",
          line: entry.position,
          which: roll.which,
          ...(isTotal ? { total: given[0] } : { roll: given }),
        }
      : null;
  const dice = roll.dice.map((sides) => `d${sides}`).join(", ");
  return (
    <Dialog title="What was rolled?">
      <p class="quoted">{rolls.length > 1 ? headline(entry) : roll.title}</p>
      <CorrectionForm command={command}>
        {rolls.length > 1 && (
          <Select
            label="Which roll"
            choices={rolls.map((one) => [String(one.which), one.title] as const)}
            {...bound(which)}
          />
        )}
        <TextField
          label={
            isTotal
              ? `The total, in place of ${roll.total}`
              : `The ${dice}, in place of ${roll.faces.join(", ")}`
          }
          value={typed}
          number={isTotal ? "signed" : roll.dice.length === 1}
          required
          first
        />
        <p class="hint">It is judged as things stood at the time. What followed stays.</p>
      </CorrectionForm>
    </Dialog>
  );
}
