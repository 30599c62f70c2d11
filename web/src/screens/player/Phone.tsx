import { useSignal } from "@preact/signals";
import { Ellipsis, Hourglass, ListOrdered, ScrollText, SkipForward, Sword } from "lucide";
import { useEffect, useRef } from "preact/hooks";
import type { CombatantView, View } from "../../generated/protocol";
import { classes } from "../../shared/base/words";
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
import { ExtraDamageButton } from "../../shared/fight/Weapons";
import { AfterFight } from "../../shared/history/AfterFight";
import { HistoryButtons } from "../../shared/history/HistoryButtons";
import { isHeld, send } from "../../shared/net/outbox";
import { connection, encounter, present, view } from "../../shared/net/store";
import { Button } from "../../shared/ui/Button";
import { ErrorLayer } from "../../shared/ui/ErrorLayer";
import { Icon } from "../../shared/ui/Icon";
import { Banner } from "./Banner";
import { useBack } from "./back";
import { Cast } from "./Cast";
import { Character } from "./Character";
import { More, SpellbookSection } from "./More";
import { aside, PromptDock } from "./PromptDock";
import { NotInFight } from "./Seat";
import { closeSheet, openSheets, Sheets } from "./Sheets";
import { isSideways } from "./sideways";
import { deliverWishes } from "./wishes";

const SETTLED_MS = 10_000;
const TABS = [
  ["Play", Sword],
  ["Order", ListOrdered],
  ["Log", ScrollText],
  ["More", Ellipsis],
] as const;

type Tab = (typeof TABS)[number][0];

/** These questions are part of the player's own attack, or say their cause, so they need no stage. */
const TELL_THEIR_CAUSE = ["attack", "damage", "reaction"];

function TurnButtons({ fight, row }: { fight: View; row: CombatantView }) {
  const acting = fight.turn.acting.includes(row.id);
  const sharing = present.value.filter(({ id, mine }) => mine && fight.turn.acting.includes(id)).length;
  const free = !fight.prompts.some((prompt) => prompt.mine);
  return (
    <div class="turn-buttons">
      {row.delaying && (
        <Button tone="primary" onClick={() => send({ type: "act", actor: row.id, target: row.id })}>
          Stop delaying: go next
        </Button>
      )}
      {free && <ExtraDamageButton actor={row} />}
      {acting && free && (
        <Button tone="primary" icon={SkipForward} onClick={() => send({ type: "next", actor: row.id })}>
          End turn{sharing > 1 && ` for ${sharing > 2 ? `all ${sharing}` : "both"}`}
        </Button>
      )}
    </div>
  );
}

function fromActing(rows: CombatantView[], { turn }: View): CombatantView[] {
  const at = Math.max(
    0,
    rows.findIndex(({ id }) => turn.acting.includes(id)),
  );
  return [...rows.slice(at), ...rows.slice(0, at)];
}

function Seated() {
  // The tabs that Back returns through. Play is always the first, and the open one is the last.
  const trail = useSignal<Tab[]>(["Play"]);
  const tab = trail.value[trail.value.length - 1];
  const chosen = useSignal("");
  useEffect(deliverWishes, []);
  const main = useRef<HTMLElement>(null);
  const fight = view.value;
  const mine = present.value.filter((row) => row.mine);
  const acting = mine.find((row) => fight?.turn.acting.includes(row.id));
  const row = mine.find(({ id }) => id === chosen.value) ?? acting ?? mine[0];
  const asked = fight?.prompts.filter((prompt) => prompt.mine) ?? [];
  const isStaged = tab === "Play" && !asked.some(({ kind }) => TELL_THEIR_CAUSE.includes(kind));
  const scene = fight?.turn.phase === "running" && isStaged ? stageLines(fight.log) : [];
  const drama = fight?.turn.phase === "running" ? currentDrama(fight.log) : undefined;
  const idle = tab !== "More" && (!fight || (tab === "Play" && !row));

  const isAsking = asked.length > 0 && !aside.value;

  function open(name: Tab) {
    const at = trail.value.indexOf(name);
    trail.value = at < 0 ? [...trail.value, name] : trail.value.slice(0, at + 1);
  }

  useBack(trail.value.length - 1 + openSheets(), () => {
    if (openSheets()) closeSheet();
    else trail.value = trail.value.slice(0, -1);
  });

  useEffect(() => {
    if (acting) chosen.value = acting.id;
  }, [acting?.id]);
  useEffect(() => {
    if (tab === "Play") main.current?.scrollTo(0, 0);
  }, [row?.id]);

  return (
    <div class={classes("phone", isAsking && "asking")}>
      <Banner fight={fight} mine={mine} />
      <main
        class={classes("phone-main", tab !== "Log" && "stack")}
        key={`${encounter.value}|${tab}`}
        ref={main}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it must scroll by keyboard
        tabIndex={0}
      >
        {idle && <NotInFight />}
        {tab === "Play" && mine.length > 1 && (
          <Cast mine={mine} chosen={row} onChoose={(id) => (chosen.value = id)} />
        )}
        {(tab === "Play" || tab === "Order") && <SceneEffects />}
        {tab === "Play" && <AfterFight />}
        {fight && tab === "Play" && row && <Character row={row} />}
        {fight && tab === "Order" && <Roster rows={present.value} turn={fight.turn} detailed />}
        {fight && tab === "Log" && <HistoryButtons />}
        {fight && tab === "Log" && <Log log={fight.log} />}
        {tab === "More" && <More row={row} acting={!!row && row === acting} />}
      </main>
      {drama && <Drama line={drama} />}
      <Outbox />
      {isSideways.value && fight && tab !== "Order" && !scene.length && !asked.length && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it must scroll by keyboard
        <div class="beside" tabIndex={0}>
          <Roster rows={fromActing(present.value, fight)} turn={fight.turn} />
        </div>
      )}
      {/* The stage is docked below, so that it never moves a button that a thumb is reaching for. */}
      {scene.length > (asked.length ? 1 : 0) && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it must scroll by keyboard
        <section class="just-now" aria-label="Just now" tabIndex={0}>
          <Stage lines={scene} />
        </section>
      )}
      <PromptDock prompts={asked} />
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
              aria-current={tab === name ? "page" : undefined}
              onClick={() => open(name)}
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

export function Phone({ token }: { token: string }) {
  const online = connection.value === "online";
  useEffect(() => {
    // Spells can be changed offline, so that part is fetched once the rest has settled.
    const timer = online ? setTimeout(SpellbookSection.fetch, SETTLED_MS) : undefined;
    return () => clearTimeout(timer);
  }, [online]);
  return (
    <Live screen="player" token={token}>
      <Seated />
      <Sheets />
      <ErrorLayer />
    </Live>
  );
}
