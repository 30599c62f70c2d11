import { Hourglass } from "lucide";
import { useLayoutEffect, useState } from "preact/hooks";
import { Live } from "../../shared/fight/Live";
import { Roster } from "../../shared/fight/Roster";
import { SceneEffects } from "../../shared/fight/SceneEffects";
import { Stage } from "../../shared/fight/Stage";
import { stageLines } from "../../shared/fight/stageLines";
import { inRound, turnTitle } from "../../shared/fight/turn";
import { Name } from "../../shared/fight/vitals";
import { present, replayed, shown, table } from "../../shared/net/store";
import { Page } from "../../shared/ui/Page";
import { Television } from "./TableScreen";

/** Below this size the television's layout is too small to read. */
const SMALL = matchMedia("(max-width: 700px), (max-height: 500px)");

function OnAPhone() {
  const fight = shown.value;
  if (!fight) {
    return (
      <Page icon={Hourglass} title="Waiting for the fight to start">
        <p class="hint">{table.value?.name}</p>
      </Page>
    );
  }
  const { turn } = fight;
  const scene = turn.phase === "running" ? stageLines(fight.log) : [];
  return (
    <div class="phone">
      <header class="banner">
        <h1 class="grow">
          <Name name={turnTitle(turn)} />
        </h1>
        {replayed.value && <span class="tag">Replay</span>}
        {inRound(turn) && <span class="tag">Round {turn.round}</span>}
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it must scroll by keyboard */}
      <main class="phone-main stack" tabIndex={0}>
        <SceneEffects />
        <Roster rows={present.value} turn={turn} />
      </main>
      {scene.length > 0 && (
        <section class="just-now" aria-label="Just now">
          <Stage lines={scene} />
        </section>
      )}
    </div>
  );
}

/** Shows what the table screen shows, without the join code. */
export function Spectator({ token }: { token: string }) {
  const [small, setSmall] = useState(SMALL.matches);
  useLayoutEffect(() => {
    document.title = "Watching · Roundkeeper";
    SMALL.onchange = () => setSmall(SMALL.matches);
  }, []);
  useLayoutEffect(() => {
    document.documentElement.dataset.screen = small ? "player" : "table";
  }, [small]);
  return (
    <Live screen="watch" token={token}>
      {small ? <OnAPhone /> : <Television />}
    </Live>
  );
}
