import { ArrowLeft, Castle, Dices, Flag, Hourglass, Pause, Search, Swords } from "lucide";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { CombatantView, TurnView } from "../../generated/protocol";
import { classes } from "../../shared/base/words";
import { AimPanel } from "../../shared/fight/AimPanel";
import { type Aiming, aiming, cancelAim } from "../../shared/fight/aim";
import { Features, Lasting, Muted, Riders, StandardActions } from "../../shared/fight/Features";
import { Moves } from "../../shared/fight/Moves";
import { Favourites, Spells } from "../../shared/fight/Spells";
import { Conditions, Counters, Economy, isConcentration } from "../../shared/fight/sheet";
import { TurnButtons } from "../../shared/fight/TurnButtons";
import { ExtraDamageButton, Weapons } from "../../shared/fight/Weapons";
import { send } from "../../shared/net/outbox";
import { rowsOf } from "../../shared/net/store";
import { Button } from "../../shared/ui/Button";
import { openDialog } from "../../shared/ui/Dialog";
import { Segmented } from "../../shared/ui/fields";
import { Empty } from "../../shared/ui/Page";
import { EntryFinder } from "./dialogs/EntryFinder";
import { Fights } from "./fights/Fights";
import { ForecastButton } from "./forecast/ForecastDialog";
import { SheetButton } from "./library/CombatantSheet";
import { Nameplate } from "./Nameplate";
import { OffTurn } from "./OffTurn";
import { Rests } from "./party/Rests";
import { openSlots } from "./prompts/promptChoice";
import { Reminders } from "./Reminders";
import { Seats } from "./seats/Seats";
import { actor, selectedIds, showActor } from "./selection/selection";

function Acting({ row, turn }: { row: CombatantView; turn: TurnView }) {
  const group = rowsOf(turn.acting);
  const picked = selectedIds.value;
  return (
    <>
      {group.length > 1 && (
        <Segmented
          label="Sharing the turn"
          value={row.id}
          choices={group.map(({ id, name }) => [id, name] as const)}
          onChange={showActor}
        />
      )}
      <Nameplate row={row} />
      <Economy row={row} />
      {!row.conditions.every(isConcentration) && (
        <div class="row">
          <Conditions row={row} apart />
        </div>
      )}
      <Lasting actor={row} picked={picked} />
      <Weapons actor={row} keys picked={picked} />
      <Riders actor={row} />
      <ExtraDamageButton actor={row} shortcut="X" />
      <Moves actor={row} />
      <Features actor={row} picked={picked} />
      {row.spells.length > 0 && (
        <Button icon={Search} shortcut="K" onClick={() => openDialog(<EntryFinder id={row.id} />)}>
          Find a spell
        </Button>
      )}
      <Favourites actor={row} picked={picked} />
      <Spells actor={row} picked={picked} />
      <Reminders row={row} />
      <StandardActions actor={row} picked={picked} />
      <div class="pair close">
        <TurnButtons actor={row} acting />
      </div>
      <Muted actor={row} />
      <Counters row={row} />
    </>
  );
}

function Turn({ turn }: { turn: TurnView }) {
  if (turn.phase === "preparing") {
    return (
      <Empty icon={Swords} title="Ready when you are">
        <p>
          Start rolls initiative. To use a real roll, click the dash before a name first. Players see no enemy
          until then.
        </p>
        <Button onClick={() => openDialog(<Seats />)}>Invite the players</Button>
        <ForecastButton />
        <Rests onCommand={(command) => send(command)} />
      </Empty>
    );
  }
  if (turn.phase === "ended") {
    return (
      <Empty icon={Flag} title="The fight is over">
        <p>Let the party rest, or go on to another fight.</p>
        <Button onClick={() => openDialog(<Fights />)}>Choose the next fight</Button>
        <Rests onCommand={(command) => send(command)} />
      </Empty>
    );
  }
  if (!turn.round) {
    return (
      <Empty icon={Dices} title="Roll for initiative">
        <p>The first round begins once every roll is in. Begin now goes ahead with those who have rolled.</p>
      </Empty>
    );
  }
  if (turn.paused) {
    return (
      <Empty icon={Pause} title="Paused">
        <p>The players see “DM's turn” until you resume.</p>
      </Empty>
    );
  }
  if (actor.value) return <Acting row={actor.value} turn={turn} />;
  return (
    <>
      <Empty icon={turn.lair ? Castle : Hourglass} title={turn.lair ? "The lair acts" : "Nobody is acting"}>
        <p>{turn.lair ? "Use a lair action, or go on to the next turn." : "Go on to the next turn."}</p>
      </Empty>
      {turn.lair && <OffTurn kind="lair" turn={turn} />}
    </>
  );
}

function Aimed({ now }: { now: Aiming }) {
  const heading = useRef<HTMLHeadingElement>(null);
  // Restore the focus, which was lost when the weapon's button was removed.
  useLayoutEffect(() => {
    if (document.activeElement === document.body) heading.current?.focus();
  }, []);
  return (
    <>
      <div class="title">
        <Button
          icon={ArrowLeft}
          label={now.options.command === "attack" ? "Put the weapon down" : "Back"}
          tone="quiet"
          onClick={cancelAim}
        />
        <h3 ref={heading} tabIndex={-1}>
          {now.weapon.name} <small>{now.actor.name}</small>
        </h3>
      </div>
      <AimPanel now={now} />
    </>
  );
}

export function ActorPane({ turn }: { turn: TurnView }) {
  const now = aiming.value;
  return (
    <section class={classes("pane actor-pane", openSlots.value.length > 0 && "asking")} aria-label="Acting">
      <div class="pane-head">
        <h2 class="caption grow">Acting</h2>
        {actor.value && <SheetButton row={actor.value} />}
      </div>
      <div class="scrolls stack" key={now ? `${now.actor.id}|${now.weapon.name}` : actor.value?.id}>
        {now ? <Aimed now={now} /> : <Turn turn={turn} />}
      </div>
      {!now && actor.value && !turn.paused && <OffTurn kind="legendary" turn={turn} />}
    </section>
  );
}
