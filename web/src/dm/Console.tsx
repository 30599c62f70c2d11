import { useLayoutEffect } from "preact/hooks";
import { CommandBar } from "../fight/CommandBar";
import { Live } from "../fight/Live";
import { Log } from "../fight/Log";
import { loadRulesets } from "../forms/rulesets";
import { Aftermath } from "../history/Aftermath";
import { LineButton } from "../history/LineButton";
import { LookBack } from "../history/LookBack";
import { StrayReplay } from "../history/StrayReplay";
import { Dropping } from "../library/Dropping";
import { encounter, view } from "../net/store";
import { DialogLayer, openDialog } from "../ui/Dialog";
import { TroubleLayer } from "../ui/TroubleLayer";
import { classes } from "../ui/words";
import { ActorPane } from "./ActorPane";
import { Welcome } from "./Fights";
import { Header } from "./Header";
import { Help } from "./Help";
import { onConsoleKey } from "./keys";
import { isBackstage, Notices, Requests } from "./Notices";
import { Order } from "./Order";
import { Prompts } from "./Prompts";
import { TargetPane } from "./TargetPane";

function Panes() {
  const fight = view.value;
  if (!fight) return <Welcome />;
  return (
    <main class={classes("panes", isBackstage() && "unshown")} key={encounter.value}>
      <div class="column">
        <Aftermath />
        <ActorPane turn={fight.turn} />
        <Prompts />
      </div>
      <div class="column">
        <Order turn={fight.turn} />
        <CommandBar onHelp={() => openDialog(<Help first="commands" />)} />
      </div>
      <div class="column last">
        <TargetPane />
        <section class="pane log-pane" aria-label="What happened">
          <div class="pane-head">
            <h2 class="caption">Log</h2>
            <LookBack />
          </div>
          <Log log={fight.log} Tools={LineButton} />
          <Requests />
        </section>
      </div>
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
  return (
    <Live screen="dm" token={token}>
      <Header />
      <Notices />
      <Panes />
      {!view.value && <Requests />}
      <StrayReplay />
      <DialogLayer />
      <Dropping />
      <TroubleLayer />
    </Live>
  );
}
