import { useSignal } from "@preact/signals";
import type { CombatantView } from "../../../generated/protocol";
import { wholeNumber } from "../../../shared/base/words";
import { send } from "../../../shared/net/outbox";
import { Button } from "../../../shared/ui/Button";
import { Dialog, thenClose } from "../../../shared/ui/Dialog";
import { bound, Form, Switch, TextField } from "../../../shared/ui/fields";

export function CopyForm({ row }: { row: CombatantView }) {
  const count = useSignal("");
  const hidden = useSignal(row.hidden);
  const add = () =>
    send({ type: "add", name: row.id, count: wholeNumber(count.value), hidden: hidden.value }, thenClose());
  return (
    <Dialog title={`More like ${row.name}`} size="small">
      <Form onSubmit={add}>
        <div class="pair ends">
          <TextField label="How many more" placeholder="1" value={count} number first />
          <Switch label="Hidden" {...bound(hidden)} />
        </div>
        <Button submit tone="primary">
          Add to the fight
        </Button>
      </Form>
    </Dialog>
  );
}
