import { useSignal } from "@preact/signals";
import { Ellipsis, Hourglass, ListOrdered, ScrollText, SkipForward, Sword, Undo2 } from "lucide";
import { useEffect } from "preact/hooks";
import type { CombatantView, View } from "../../generated/protocol";
import { classes, listed } from "../../shared/base/words";
import { AimPanel } from "../../shared/fight/AimPanel";
import { aiming, cancelAim } from "../../shared/fight/aim";
import { Drama } from "../../shared/fight/Drama";
import { Riders } from "../../shared/fight/Features";
import { Live } from "../../shared/fight/Live";
import { Log } from "../../shared/fight/Log";
import { Outbox } from "../../shared/fight/Outbox";
import { Remarks } from "../../shared/fight/Remarks";
import { Roster } from "../../shared/fight/Roster";
import { SceneEffects } from "../../shared/fight/SceneEffects";
import { Stage } from "../../shared/fight/Stage";
import { currentDrama, stageLines } from "../../shared/fight/stageLines";
import { askedName, inRound, turnTitle } from "../../shared/fight/turn";
import { Name } from "../../shared/fight/vitals";
import { Waits } from "../../shared/fight/Waits";
import { ExtraDamageButton } from "../../shared/fight/Weapons";
import { AfterFight } from "../../shared/history/AfterFight";
import { HistoryButtons } from "../../shared/history/HistoryButtons";
import { isHeld, send } from "../../shared/net/outbox";
import { encounter, present, table, view } from "../../shared/net/store";
import { Button } from "../../shared/ui/Button";
import { Dialog, DialogLayer } from "../../shared/ui/Dialog";
import { ErrorLayer } from "../../shared/ui/ErrorLayer";
import { Segmented } from "../../shared/ui/fields";
import { Icon } from "../../shared/ui/Icon";
import { Empty } from "../../shared/ui/Page";
import { buzz } from "./buzz";
import { Character } from "./Character";
import { More } from "./More";
import { PromptDock } from "./PromptDock";

const TABS = [
  ["Play", Sword],
  ["Order", ListOrdered],
  ["Log", ScrollText],
  ["More", Ellipsis],
] as const;

function Banner({ fight, mine }: { fight: View | null; mine: CombatantView[] }) {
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
        {turn && <Waits turn={turn} />}
      </div>
      {next && !acting && <span class="tag">You are next</span>}
    </header>
  );
}

function TurnButtons({ fight, row }: { fight: View; row: CombatantView }) {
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
    fight?.turn.phase === "running" && tab.value === "Play" && !asked.length ? stageLines(fight.log) : [];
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
        {(tab.value === "Play" || tab.value === "Order") && <SceneEffects />}
        {tab.value === "Play" && <AfterFight />}
        {fight && tab.value === "Play" && row && <Character row={row} />}
        {fight && tab.value === "Order" && <Roster rows={present.value} turn={fight.turn} detailed />}
        {fight && tab.value === "Log" && <HistoryButtons />}
        {fight && tab.value === "Log" && <Log log={fight.log} />}
        {tab.value === "More" && <More row={row} acting={!!row && row === acting} />}
      </main>
      {drama && <Drama line={drama} />}
      <Outbox />
      <PromptDock prompts={asked} />
      {/* The stage is docked below, so that it never moves a button that a thumb is reaching for. */}
      {scene.length > 0 && (
        <section class="just-now" aria-label="Just now">
          <Stage lines={scene} mostResults={3} />
        </section>
      )}
      <footer>
        {isHeld.value && (
          <p class="hint sent" role="status">
            <Icon of={Hourglass} /> Sent. Waiting for the table.
          </p>
        )}
        {fight && <Remarks fight={fight} />}
        {row && <Riders actor={row} />}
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
      <Dialog title={now.weapon.name} onClose={cancelAim}>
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
      <ErrorLayer />
    </Live>
  );
}
