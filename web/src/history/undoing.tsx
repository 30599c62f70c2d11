import { useSignal } from "@preact/signals";
import { Undo2 } from "lucide";
import type { Entry, Undo, View } from "../generated/protocol";
import { send } from "../net/outbox";
import { view } from "../net/store";
import { Button } from "../ui/Button";
import { Dialog, thenClose } from "../ui/Dialog";
import { bound, Switch } from "../ui/fields";
import { headline, useLine } from "./line";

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
  const { line, fresh, failure } = useLine(position);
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

/**
 * What stands in the log since the turn began; in a turn where nothing has happened yet, since the one
 * before. It is not `whole` where that is further back than this screen has read.
 */
export function thisTurn(fight: View | null): { entries: Entry[]; whole: boolean } {
  if (fight?.turn.phase !== "running" || !fight.turn.round) return { entries: [], whole: true };
  const standing = fight.log.filter((entry) => !entry.undone);
  const begins = standing.slice(0, -1).map(({ lines }) => lines.some((line) => line.kind === "turn"));
  const start = begins.lastIndexOf(true);
  return { entries: standing.slice(start + 1), whole: start >= 0 || (fight.log[0]?.position ?? 0) <= 1 };
}

export function UndoTurn() {
  const { entries, whole } = thisTurn(view.value);
  return (
    <Preview
      title="Undo this turn"
      going={[...(whole ? [] : ["All that came earlier in this turn"]), ...entries.map(headline)]}
      command={{ type: "undo", scope: "turn" }}
      ready={entries.length > 0}
    />
  );
}
