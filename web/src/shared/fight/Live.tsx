import { Dices, WifiOff } from "lucide";
import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { NoLink } from "../access/NoLink";
import { counted } from "../base/words";
import { goLive } from "../net/live";
import { pending } from "../net/outbox";
import { connection, table, view } from "../net/store";
import type { Screen } from "../net/tokens";
import { Icon } from "../ui/Icon";
import { Page } from "../ui/Page";
import { Outbox } from "./Outbox";
import { currentDrama } from "./stageLines";
import { inRound, turnTitle } from "./turn";

function Offline() {
  const waiting = pending.value.length;
  return (
    <div role="status">
      {connection.value === "offline" && (
        <p class="offline">
          <Icon of={WifiOff} />
          <span>
            <strong>Offline.</strong>{" "}
            {waiting ? `${counted(waiting, "action")} will be sent.` : "Reconnecting…"}
          </span>
        </p>
      )}
    </div>
  );
}

function Announcer() {
  const fight = view.value;
  const asked = fight?.prompts.filter((prompt) => prompt.mine) ?? [];
  return (
    <div class="unseen" aria-live="polite">
      <p>{fight && inRound(fight.turn) && `Round ${fight.turn.round}: ${turnTitle(fight.turn)}.`}</p>
      <p>
        {asked.map((prompt) => `${prompt.name} is asked: ${prompt.title.replace(/[^.?]$/, "$&.")}`).join(" ")}
      </p>
      <p>{fight && currentDrama(fight.log)?.text}</p>
    </div>
  );
}

/** Connects, and shows its children once the table is known. The children stay while it is offline. */
export function Live({
  screen,
  token,
  children,
}: {
  screen: Screen;
  token: string;
  children: ComponentChildren;
}) {
  useLayoutEffect(() => goLive(screen, token), [screen, token]);
  if (connection.value === "refused") {
    return (
      <div class="live">
        <NoLink screen={screen} dead />
        <Outbox />
      </div>
    );
  }
  return (
    <div class="live">
      <Offline />
      {table.value ? (
        children
      ) : (
        <Page icon={Dices} title="Finding the table…">
          {connection.value === "offline" && (
            <p>Check that Roundkeeper is running, and that this device is on its network.</p>
          )}
        </Page>
      )}
      {/* The phone draws its own outbox, above its buttons. */}
      {(screen === "dm" || !table.value) && <Outbox />}
      <Announcer />
    </div>
  );
}
