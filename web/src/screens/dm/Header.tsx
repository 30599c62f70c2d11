import {
  ChevronDown,
  Dices,
  Ellipsis,
  EyeOff,
  Flag,
  History,
  Keyboard,
  Pause,
  Play,
  Redo2,
  Settings2,
  ShieldHalf,
  SkipForward,
  Undo2,
  Users,
} from "lucide";
import type { AnyCommand, View } from "../../generated/protocol";
import { lastControl } from "../../shared/base/input";
import { RollDice } from "../../shared/fight/smallForms";
import { inRound, turnTitle } from "../../shared/fight/turn";
import { Name } from "../../shared/fight/vitals";
import { send } from "../../shared/net/outbox";
import { rows, table, view } from "../../shared/net/store";
import { Button } from "../../shared/ui/Button";
import { Dialog, openDialog, thenClose } from "../../shared/ui/Dialog";
import { Icon } from "../../shared/ui/Icon";
import { UndoTurn } from "./corrections/undoing";
import { Settings } from "./dialogs/Settings";
import { Fights } from "./fights/Fights";
import { advance, redo, undo } from "./flow";
import { ForecastButton } from "./forecast/ForecastDialog";
import { Help } from "./Help";
import { LibraryButton } from "./library/Library";
import { openParty } from "./party/PartySummary";
import { Seats } from "./seats/Seats";

function More({ anchor }: { anchor: Element | null }) {
  const running = view.value?.turn.phase === "running";
  const cannotUndo = !view.value?.history.undo.length;
  const run = (command: AnyCommand) => () => send(command, thenClose());
  return (
    <Dialog title="This fight" size="small" anchor={anchor}>
      <div class="menu stack tight">
        <Button icon={Dices} shortcut="O" onClick={() => openDialog(<RollDice />)}>
          Roll dice
        </Button>
        <ForecastButton />
        <Button
          icon={Pause}
          shortcut="P"
          disabled={!running || view.value?.turn.paused}
          onClick={run({ type: "pause" })}
        >
          Pause
        </Button>
        <Button icon={History} disabled={cannotUndo || !running} onClick={() => openDialog(<UndoTurn />)}>
          Undo the whole turn
        </Button>
        <Button icon={EyeOff} disabled={cannotUndo} onClick={run({ type: "undo", retract: true })}>
          Undo, and wipe it from players' logs
        </Button>
        <Button icon={Flag} tone="harm" disabled={!running} onClick={run({ type: "end" })}>
          End the fight
        </Button>
      </div>
    </Dialog>
  );
}

const BRIEF = 40;

/** Shortens a step for the button, by whole names and clauses. The button's tooltip has all of it. */
function inBrief(step: string): string {
  const names = rows.value.map(({ name }) => name).sort((a, b) => b.length - a.length);
  const subject = names.find((name) => step.startsWith(`${name} `) && !step.startsWith(`${name} and `));
  const clause = (text: string) => text.split(/ (?:with|on|for|by|from) | \(|[;:,] /)[0] ?? "";
  const rest = step.slice(subject ? subject.length + 1 : 0);
  const turn = step.endsWith("'s turn") ? "the new turn" : "the last step";
  return [step, clause(step), rest, clause(rest)].find(({ length }) => length <= BRIEF) ?? turn;
}

function Flow({ fight: { turn, history } }: { fight: View }) {
  const undone = history.undo.join("; ");
  const brief = inBrief(undone);
  const verb = history.undo.length > 1 ? `Undo ${history.undo.length}:` : "Undo";
  return (
    <>
      <p class="round">
        {inRound(turn) && <strong>Round {turn.round}</strong>}
        <Name name={turn.paused ? "Paused" : turn.lair ? "The lair's turn" : turnTitle(turn)} />
      </p>
      <div class="joined history">
        <Button
          icon={Undo2}
          class="undo"
          label={`${verb} ${undone.startsWith(brief) ? undone : `${brief}: ${undone}`}`.trim()}
          disabled={!undone}
          onClick={undo}
        >
          {verb}
          {undone && <small> {brief}</small>}
        </Button>
        <Button
          icon={Redo2}
          label={history.redo.length ? `Redo: ${history.redo.join("; ")}` : "Redo"}
          disabled={!history.redo.length}
          onClick={redo}
        />
      </div>
      {turn.phase === "ended" ? (
        <Button
          tone="primary"
          class="advance"
          shortcut="F"
          icon={SkipForward}
          onClick={() => openDialog(<Fights />)}
        >
          Next fight
        </Button>
      ) : (
        <Button
          tone="primary"
          class="advance"
          shortcut="N"
          icon={turn.phase === "running" && !turn.paused ? SkipForward : Play}
          onClick={advance}
        >
          {turn.phase === "preparing"
            ? "Start"
            : turn.paused
              ? "Resume"
              : turn.round
                ? "Next turn"
                : "Begin now"}
        </Button>
      )}
      <Button
        icon={Ellipsis}
        label="More"
        tone="quiet"
        onClick={() => openDialog(<More anchor={lastControl()} />)}
      />
    </>
  );
}

export function Header() {
  const fight = view.value;
  const connected = table.value?.seats?.filter((seat) => seat.connected).length ?? 0;
  return (
    <header class="masthead">
      {fight ? (
        <>
          <h1>
            <button
              type="button"
              aria-label={`Fights: ${fight.name}`}
              title="Fights"
              onClick={() => openDialog(<Fights />)}
            >
              <Icon of={Dices} />
              <span class="cut">{fight.name}</span>
              <Icon of={ChevronDown} />
            </button>
          </h1>
          <Flow fight={fight} />
        </>
      ) : (
        <p class="brand grow">Roundkeeper</p>
      )}
      {!fight && <LibraryButton />}
      <Button icon={ShieldHalf} label="Party" tone="quiet" onClick={openParty} />
      <Button icon={Users} tone="quiet" onClick={() => openDialog(<Seats />)}>
        Seats {connected > 0 && <span class="tag">{connected}</span>}
      </Button>
      <Button icon={Settings2} label="Settings" tone="quiet" onClick={() => openDialog(<Settings />)} />
      <Button icon={Keyboard} label="Keys and commands" tone="quiet" onClick={() => openDialog(<Help />)} />
    </header>
  );
}
