import { useLayoutEffect } from "preact/hooks";
import type { LogEntry } from "../../generated/protocol";
import { classes } from "../../shared/base/words";
import { Live } from "../../shared/fight/Live";
import { Log } from "../../shared/fight/Log";
import { Remarks } from "../../shared/fight/Remarks";
import { Waits } from "../../shared/fight/Waits";
import { loadRulesets } from "../../shared/forms/rulesets";
import { AfterFight } from "../../shared/history/AfterFight";
import { HistoryButtons } from "../../shared/history/HistoryButtons";
import { encounter, view } from "../../shared/net/store";
import { DialogLayer } from "../../shared/ui/Dialog";
import { ErrorLayer } from "../../shared/ui/ErrorLayer";
import { ActorPane } from "./ActorPane";
import { ConsoleBar } from "./ConsoleBar";
import { LineButton } from "./corrections/LineButton";
import { EndReplayNotice } from "./EndReplayNotice";
import { Welcome } from "./fights/Fights";
import { Header } from "./Header";
import { onConsoleKey } from "./keys";
import { DropZone } from "./library/DropZone";
import { isOtherFightOpen, Notices, Requests } from "./Notices";
import { Order } from "./Order";
import { Prompts } from "./prompts/Prompts";
import { putDownAfterEachTurn } from "./selection/aimed";
import { selected } from "./selection/selection";
import { TargetPane } from "./TargetPane";

/** With nobody selected, the log takes the room of the sheet. */
function LastColumn({ log }: { log: readonly LogEntry[] }) {
  return (
    <div class={classes("column last", selected.value.length > 0 && "with-sheet")}>
      <TargetPane />
      <section class="pane log-pane" aria-label="What happened">
        <div class="pane-head">
          <h2 class="caption">Log</h2>
          <HistoryButtons />
        </div>
        <Log log={log} Tools={LineButton} />
        <Requests />
      </section>
    </div>
  );
}

function Panes() {
  const fight = view.value;
  if (!fight) return <Welcome />;
  return (
    <main class={classes("panes", isOtherFightOpen() && "unshown")} key={encounter.value}>
      <div class="column">
        <AfterFight />
        <ActorPane turn={fight.turn} />
        <Remarks fight={fight} />
        <Waits turn={fight.turn} />
        <Prompts />
      </div>
      <div class="column">
        <Order turn={fight.turn} />
        <ConsoleBar />
      </div>
      <LastColumn log={fight.log} />
    </main>
  );
}

export function Console({ token }: { token: string }) {
  useLayoutEffect(() => {
    document.title = "DM · Roundkeeper";
    addEventListener("keydown", onConsoleKey);
    return () => removeEventListener("keydown", onConsoleKey);
  }, []);
  useLayoutEffect(loadRulesets, []);
  useLayoutEffect(putDownAfterEachTurn, []);
  return (
    <Live screen="dm" token={token}>
      <Header />
      <Notices />
      <Panes />
      {!view.value && <Requests />}
      <EndReplayNotice />
      <DialogLayer />
      <DropZone />
      <ErrorLayer />
    </Live>
  );
}
