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
import { JoinCode } from "./JoinCode";
import { OpenPrompts } from "./OpenPrompts";
import { Television } from "./Television";

/** At these sizes the television's layout is too small to read. A television may report few pixels. */
const SCREENS = {
  table: { title: "Table", small: "(max-width: 700px) and (orientation: portrait)" },
  watch: { title: "Watching", small: "(max-width: 700px), (max-height: 500px)" },
};

function InTheHand() {
  const fight = shown.value;
  if (!fight) {
    return (
      <Page icon={Hourglass} title="Waiting for the fight to start">
        <p class="hint">{table.value?.name}</p>
        <JoinCode />
      </Page>
    );
  }
  const { turn } = fight;
  const lines = turn.phase === "running" ? stageLines(fight.log) : [];
  return (
    <div class="handheld">
      <header>
        <h1 class="grow">
          <Name name={turnTitle(turn)} />
        </h1>
        {replayed.value && <span class="tag">Replay</span>}
        {inRound(turn) && <span class="tag">Round {turn.round}</span>}
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it must scroll by keyboard */}
      <main class="stack" tabIndex={0}>
        <SceneEffects />
        <Roster rows={present.value} turn={turn} />
        <JoinCode />
      </main>
      {lines.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it must scroll by keyboard
        <section aria-label="Just now" tabIndex={0}>
          <Stage lines={lines} />
        </section>
      )}
      <OpenPrompts fight={fight} />
    </div>
  );
}

function Watched({ screen, token }: { screen: keyof typeof SCREENS; token: string }) {
  const [query] = useState(() => matchMedia(SCREENS[screen].small));
  const [small, setSmall] = useState(query.matches);
  // The size of the letters must be set before anything is fitted.
  document.documentElement.dataset.screen = small ? "player" : "table";
  useLayoutEffect(() => {
    document.title = `${SCREENS[screen].title} · Roundkeeper`;
    query.onchange = () => setSmall(query.matches);
  }, []);
  return (
    <Live screen={screen} token={token}>
      {small ? <InTheHand /> : <Television />}
    </Live>
  );
}

export const TableScreen = ({ token }: { token: string }) => <Watched screen="table" token={token} />;

/** Shows what the table screen shows, without the join code. */
export const Spectator = ({ token }: { token: string }) => <Watched screen="watch" token={token} />;
