import { Ban, Crosshair, Dices, Diff, History, RotateCcw, Undo2 } from "lucide";
import type { VNode } from "preact";
import type { CorrectAction, LineView, LogEntry } from "../../../generated/protocol";
import { inRound } from "../../../shared/fight/turn";
import { openReplay } from "../../../shared/history/open";
import { send } from "../../../shared/net/outbox";
import { encounter, view } from "../../../shared/net/store";
import { Button } from "../../../shared/ui/Button";
import { Dialog, openDialog, thenClose } from "../../../shared/ui/Dialog";
import { Consequences } from "./Consequences";
import { ChangeAmount, ChangeRoll, ChangeTarget } from "./corrections";
import { headline, useLine, useTurnSoFar } from "./line";
import { UndoToLine, UndoTurn } from "./undoing";

export function LineMenu({ entry, anchor }: { entry: LogEntry; anchor: Element }) {
  const { position } = entry;
  const { data: line, failure } = useLine(position);
  const first = useTurnSoFar().data?.first_line ?? Infinity;
  const thisTurn = !!view.value && inRound(view.value.turn) && position >= first;
  const opens = (content: VNode) => () => openDialog(content);
  const can = (way: LineView["ways"][number]) => !!line?.ways.includes(way);
  const targets = line?.targets ?? [];
  const cancel: CorrectAction = { type: "correct", line: position, cancel: true };
  // Every button is there from the start, so that none moves under the pointer when the answer comes.
  return (
    <Dialog title={`Line ${position}`} size="small" anchor={anchor}>
      <p class="quoted">{headline(entry)}</p>
      {failure && (
        <p class="warning" role="alert">
          {failure}
        </p>
      )}
      <div class="menu stack tight">
        <Button
          icon={Dices}
          disabled={!can("roll")}
          onClick={opens(<ChangeRoll entry={entry} rolls={line?.rolls ?? []} />)}
        >
          Change the roll
        </Button>
        <Button
          icon={Crosshair}
          disabled={!can("target")}
          onClick={opens(<ChangeTarget entry={entry} targets={targets} />)}
        >
          Change the target
        </Button>
        <Button
          icon={Diff}
          disabled={!can("amount")}
          onClick={opens(<ChangeAmount entry={entry} targets={targets} />)}
        >
          Change the amount
        </Button>
        <Button icon={Ban} disabled={!can("cancel")} onClick={() => send(cancel, thenClose())}>
          Cancel only this
        </Button>
        <Consequences
          label="What cancelling will change"
          command={can("cancel") ? cancel : null}
          idle={line && "This line cannot be cancelled."}
        />
      </div>
      <div class="menu stack tight">
        <Button icon={Undo2} onClick={opens(<UndoToLine position={position} />)}>
          Undo back to here
        </Button>
        <Button icon={RotateCcw} disabled={!thisTurn} onClick={opens(<UndoTurn />)}>
          Undo this turn
        </Button>
        <Button icon={History} onClick={() => openReplay(encounter.value, position)}>
          Replay from here
        </Button>
      </div>
    </Dialog>
  );
}
