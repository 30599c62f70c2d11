import { useSignal } from "@preact/signals";
import { Ellipsis, Hourglass, ListOrdered, ScrollText, SkipForward, Sword, Undo2 } from "lucide";
import { useEffect } from "preact/hooks";
import { AimPanel } from "../fight/AimPanel";
import { aiming, lowerAim } from "../fight/aim";
import { Drama } from "../fight/Drama";
import { Live } from "../fight/Live";
import { Log } from "../fight/Log";
import { Outbox } from "../fight/Outbox";
import { Roster } from "../fight/Roster";
import { Stage } from "../fight/Stage";
import { Surroundings } from "../fight/Surroundings";
import { currentDrama, latestScene } from "../fight/scene";
import { askedName, inRound, turnTitle } from "../fight/turn";
import { Name } from "../fight/vitals";
import { ExtraDamageButton } from "../fight/Weapons";
import type { Row, View } from "../generated/protocol";
import { Aftermath } from "../history/Aftermath";
import { LookBack } from "../history/LookBack";
import { send } from "../net/outbox";
import { encounter, present, table, view } from "../net/store";
import { Button } from "../ui/Button";
import { Dialog, DialogLayer } from "../ui/Dialog";
import { Segmented } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { Empty } from "../ui/Page";
import { TroubleLayer } from "../ui/TroubleLayer";
import { classes, listed } from "../ui/words";
import { Asked } from "./Asked";
import { buzz } from "./buzz";
import { Character } from "./Character";
import { More } from "./More";

const TABS = [
  ["Play", Sword],
  ["Order", ListOrdered],
  ["Log", ScrollText],
  ["More", Ellipsis],
] as const;

function Banner({ fight, mine }: { fight: View | null; mine: Row[] }) {
  const turn = fight?.turn;
  const acting = mine.some((row) => turn?.acting.includes(row.id));
  const next = mine.some((row) => turn?.next.includes(row.id));
  const title = acting ? "Your turn" : turn ? turnTitle(turn) : "Between fights";
  const wait = fight?.prompts.find((prompt) => !prompt.mine);

  useEffect(() => {
    document.title = `${title} · Roundkeeper`;
    if (acting) buzz();
  }, [title, acting]);

  return (
    <header class={classes("banner", acting && "acting")}>
      <div class="grow">
        <h1 aria-label={title}>
          <Name name={title} />
        </h1>
        <p class="cut">
          {turn && inRound(turn) ? `Round ${turn.round}` : fight?.name || table.value?.name}
          {wait && ` · Waiting for ${askedName(wait)}`}
        </p>
      </div>
      {next && !acting && <span class="tag">You are next</span>}
    </header>
  );
}

function TurnButtons({ fight, row }: { fight: View; row: Row }) {
  const { turn, history } = fight;
  const acting = turn.acting.includes(row.id);
  const free = !fight.prompts.some((prompt) => prompt.mine);
  return (
    <div class="turn-buttons">
      {history.undo.length > 0 && (
        <Button icon={Undo2} onClick={() => send({ type: "undo" })}>
          Undo <small>{history.undo.join("; ")}</small>
        </Button>
      )}
      {row.delaying && (
        <Button tone="primary" onClick={() => send({ type: "act", actor: row.id, target: row.id })}>
          Stop delaying: go next
        </Button>
      )}
      {free && <ExtraDamageButton actor={row} />}
      {acting && free && (
        <Button tone="primary" icon={SkipForward} onClick={() => send({ type: "next", actor: row.id })}>
          End turn
        </Button>
      )}
    </div>
  );
}

function Seated() {
  const tab = useSignal<(typeof TABS)[number][0]>("Play");
  const chosen = useSignal("");
  const fight = view.value;
  const mine = present.value.filter((row) => row.mine);
  const acting = mine.find((row) => fight?.turn.acting.includes(row.id));
  const row = mine.find(({ id }) => id === chosen.value) ?? acting ?? mine[0];
  const asked = fight?.prompts.filter((prompt) => prompt.mine) ?? [];
  const scene =
    fight?.turn.phase === "running" && tab.value === "Play" && !asked.length ? latestScene(fight.log) : [];
  const drama = fight?.turn.phase === "running" ? currentDrama(fight.log) : undefined;
  const names = listed(table.value?.characters ?? []);
  const idle = tab.value !== "More" && (!fight || (tab.value === "Play" && !row));

  useEffect(() => {
    if (acting) chosen.value = acting.id;
  }, [acting?.id]);

  return (
    <div class="phone">
      <Banner fight={fight} mine={mine} />
      <main
        class={classes("phone-main", tab.value !== "Log" && "stack")}
        key={`${encounter.value}|${tab.value}`}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it must scroll by keyboard
        tabIndex={0}
      >
        {idle && (
          <Empty icon={Hourglass} title={`You are playing ${names}`}>
            <p>
              {fight ? "The DM has not put you in this fight yet." : "The next fight appears here by itself."}{" "}
              Keep this page open.
            </p>
          </Empty>
        )}
        {tab.value === "Play" && mine.length > 1 && (
          <Segmented
            label="Character"
            value={row?.id}
            choices={mine.map(({ id, name }) => [id, name] as const)}
            onChange={(id) => (chosen.value = id)}
          />
        )}
        {(tab.value === "Play" || tab.value === "Order") && <Surroundings />}
        {tab.value === "Play" && <Aftermath />}
        {fight && tab.value === "Play" && row && <Character row={row} />}
        {fight && tab.value === "Order" && <Roster rows={present.value} turn={fight.turn} detailed />}
        {fight && tab.value === "Log" && <LookBack />}
        {fight && tab.value === "Log" && <Log log={fight.log} />}
        {tab.value === "More" && <More row={row} acting={!!row && row === acting} />}
      </main>
      {drama && <Drama line={drama} />}
      <Outbox />
      <Asked prompts={asked} />
      {/* Docked below, so that it never moves a button that a thumb is reaching for. */}
      {scene.length > 0 && (
        <section class="just-now" aria-label="Just now">
          <Stage lines={scene} mostResults={3} />
        </section>
      )}
      <footer>
        {fight && row && <TurnButtons fight={fight} row={row} />}
        <nav class="tabs" aria-label="Pages">
          {TABS.map(([name, icon]) => (
            <button
              key={name}
              type="button"
              aria-current={tab.value === name ? "page" : undefined}
              onClick={() => (tab.value = name)}
            >
              <Icon of={icon} />
              {name}
            </button>
          ))}
        </nav>
      </footer>
    </div>
  );
}

function AimSheet() {
  const now = aiming.value;
  return (
    now && (
      <Dialog title={now.weapon.name} onClose={lowerAim}>
        <AimPanel now={now} />
      </Dialog>
    )
  );
}

export function Phone({ token }: { token: string }) {
  return (
    <Live screen="player" token={token}>
      <Seated />
      <AimSheet />
      <DialogLayer />
      <TroubleLayer />
    </Live>
  );
}
