import { useSignal } from "@preact/signals";
import { Undo2 } from "lucide";
import type { Undo } from "../../../generated/protocol";
import { send } from "../../../shared/net/outbox";
import { Button } from "../../../shared/ui/Button";
import { Dialog, thenClose } from "../../../shared/ui/Dialog";
import { bound, Switch } from "../../../shared/ui/fields";
import { useLine, useTurnSoFar } from "./line";

interface Props {
  title: string;
  going: readonly string[];
  command: Undo;
  ready: boolean;
  failure?: string;
}

function Preview({ title, going, command, ready, failure }: Props) {
  const retract = useSignal(false);
  return (
    <Dialog title={title}>
      {failure ? (
        <p class="warning" role="alert">
          {failure}
        </p>
      ) : (
        <p class="hint">
          All this is taken back. Redo restores it, with the same dice, until something new is done.
        </p>
      )}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it must scroll by keyboard */}
      <ol class="going" aria-label="What will be undone" tabIndex={0}>
        {going.map((label, index) => (
          <li key={index}>{label}</li>
        ))}
      </ol>
      <Switch label="And take it out of the players' logs" {...bound(retract)} />
      <p class="hint">If it showed them a secret, such as a hidden creature, it is taken out anyway.</p>
      <Button
        icon={Undo2}
        tone="primary"
        disabled={!ready}
        onClick={() => send({ ...command, retract: retract.value }, thenClose())}
      >
        Undo all this
      </Button>
    </Dialog>
  );
}

export function UndoToLine({ position }: { position: number }) {
  const { data: line, fresh, failure } = useLine(position);
  return (
    <Preview
      title={`Undo back to line ${position}`}
      going={line?.undo ?? []}
      command={{ type: "undo", line: position }}
      ready={fresh}
      failure={failure}
    />
  );
}

export function UndoTurn() {
  const { data: turn, fresh, failure } = useTurnSoFar();
  return (
    <Preview
      title="Undo this turn"
      going={turn?.undo ?? []}
      command={{ type: "undo", scope: "turn" }}
      ready={fresh && !!turn?.undo.length}
      failure={failure}
    />
  );
}
