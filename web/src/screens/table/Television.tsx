import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { LogLine, View } from "../../generated/protocol";
import { classes } from "../../shared/base/words";
import { Drama } from "../../shared/fight/Drama";
import { SceneEffects } from "../../shared/fight/SceneEffects";
import { Stage } from "../../shared/fight/Stage";
import { currentDrama, stageLines } from "../../shared/fight/stageLines";
import { inRound, nextNames, turnTitle } from "../../shared/fight/turn";
import { Name } from "../../shared/fight/vitals";
import { present, replayed, rowOf, shown, table } from "../../shared/net/store";
import { Backdrop } from "../../shared/ui/Backdrop";
import { Centre } from "./Centre";
import { layoutOf } from "./cards";
import { Fitted } from "./fitting";
import { JoinCode } from "./JoinCode";
import { Lineup } from "./Lineup";
import { OpenPrompts } from "./OpenPrompts";
import { ReplayMark } from "./ReplayMark";

/** The stylesheet holds the sizes for each. */
const WIDTHS = ["one-column", "two-columns", "three-columns", "four-columns"];
const FEW = 4;

/** It is lit in the colour of the side whose turn it is, or by a critical hit. */
function StagePanel({ fight, children }: { fight: View; children: ComponentChildren }) {
  const { turn, log } = fight;
  const isCritical = inRound(turn) && stageLines(log).some(({ outcome }) => outcome === "critical-hit");
  return (
    <section
      class={classes("tv-stage", rowOf(turn.acting[0])?.side, isCritical && "critical")}
      aria-label="Stage"
    >
      <SceneEffects />
      <Fitted class="tv-scene">
        <div>{children}</div>
      </Fitted>
      <OpenPrompts fight={fight} />
    </section>
  );
}

/** Announces a drama over the screen, while its attack goes on beside it. */
function DramaOverlay({ fight, drama }: { fight: View; drama: LogLine }) {
  return (
    <main class="tv takeover" aria-label={drama.title}>
      <Fitted class="tv-drama">
        <Drama line={drama} />
      </Fitted>
      <StagePanel fight={fight}>
        <Stage lines={stageLines(fight.log)} />
      </StagePanel>
    </main>
  );
}

function Heading({ fight: { turn, name } }: { fight: View }) {
  const next = nextNames(turn);
  return (
    <header class="tv-head">
      {inRound(turn) && (
        <p class="tv-round" key={turn.round}>
          <small>Round</small> {turn.round}
        </p>
      )}
      <Fitted class="tv-turn">
        <div>
          <h1 key={turn.name} aria-label={turnTitle(turn)}>
            <Name name={turnTitle(turn)} />
          </h1>
          <p>
            <Name name={next ? `Next: ${next}` : name || table.value?.name || ""} />
          </p>
        </div>
      </Fitted>
      {turn.phase !== "preparing" && <JoinCode />}
    </header>
  );
}

function Fight({ fight }: { fight: View }) {
  const layout = useMemo(() => layoutOf(present.value), [present.value]);
  const { columns, depth } = layout;
  // The order is fitted only when it changes, and not at each step of a story.
  const lineup = useMemo(() => <Lineup layout={layout} turn={fight.turn} />, [layout, fight.turn]);
  return (
    <main class={classes("tv", WIDTHS[columns - 1], columns === 1 && depth <= FEW && `few of-${depth}`)}>
      <Heading fight={fight} />
      {lineup}
      <StagePanel fight={fight}>
        <Centre fight={fight} />
      </StagePanel>
    </main>
  );
}

function Showing() {
  const fight = shown.value;
  const drama = fight?.turn.phase === "running" && currentDrama(fight.log);
  if (fight) return drama ? <DramaOverlay fight={fight} drama={drama} /> : <Fight fight={fight} />;
  return (
    <main class="tv-idle">
      <h1>{table.value?.name}</h1>
      <JoinCode large />
    </main>
  );
}

export function Television() {
  return (
    <>
      <Backdrop />
      {replayed.value && <ReplayMark />}
      <Showing />
    </>
  );
}
