/** What the DM must not miss, whichever fight is on the console. */
import { useSignal } from "@preact/signals";
import { EyeOff, Hourglass, Smartphone } from "lucide";
import { useEffect } from "preact/hooks";
import type { SeatView } from "../generated/protocol";
import { ask, atTable, attempt } from "../net/http";
import { watch } from "../net/live";
import { encounter, link, table } from "../net/store";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { counted, listed } from "../ui/words";
import { hasPhone } from "./Prompts";
import { show, showing } from "./showing";

const LOOK_MS = 1500;

function Takeover({ seat }: { seat: SeatView }) {
  const answer = (agreed: boolean) => () =>
    attempt("PUT", atTable(`seats/${encodeURIComponent(seat.id)}/request`), { agreed });
  return (
    <div class="notice">
      <Icon of={Smartphone} />
      <p class="grow">
        <strong>A new phone asks to play {listed(seat.characters)}.</strong>{" "}
        {seat.connected ? "The old one is still connected, and would be shut out." : "The old one is away."}
      </p>
      <Button tone="primary" onClick={answer(true)}>
        Hand over
      </Button>
      <Button onClick={answer(false)}>Decline</Button>
    </div>
  );
}

export function Takeovers() {
  return <>{table.value?.seats?.map((seat) => seat.requested && <Takeover key={seat.id} seat={seat} />)}</>;
}

/** Whether the console has a fight that the players do not. */
export function isBackstage(): boolean {
  const open = table.value?.encounters?.find(({ id }) => id === encounter.value);
  return !!open && !open.showing;
}

/** Whom the players' fight is asking. This console's socket follows another, so it looks now and then. */
function useAsked(fight: string | undefined): readonly string[] {
  const asked = useSignal<readonly string[]>([]);
  const online = link.value === "online";
  useEffect(() => {
    asked.value = [];
    if (!fight || !online) return;
    let current = true;
    const look = () =>
      ask<{ prompts: { for: string }[] }>("GET", `encounters/${fight}/summary`)
        .then(({ prompts }) => {
          if (current) asked.value = prompts.map((prompt) => prompt.for);
        })
        // The next look mends it.
        .catch(() => undefined);
    const timer = setInterval(look, LOOK_MS);
    look();
    return () => {
      current = false;
      clearInterval(timer);
    };
  }, [fight, online]);
  return asked.value;
}

function Backstage({ id }: { id: string }) {
  const theirs = showing.value;
  const waiting = useAsked(theirs?.id).filter((name) => !hasPhone(name)).length;
  return (
    <div class="notice backstage">
      <Icon of={EyeOff} />
      <p class="grow">
        <strong>Only you see this fight.</strong>{" "}
        {theirs ? `The players see “${theirs.name}”.` : "The players see none."}
      </p>
      {waiting > 0 && (
        <Button icon={Hourglass} tone="primary" onClick={() => watch(null)}>
          Their fight has {counted(waiting, "question")} for you
        </Button>
      )}
      <Button onClick={() => show(id)}>Show it to the players</Button>
      {theirs && <Button onClick={() => watch(null)}>Back to their fight</Button>}
    </div>
  );
}

export function Notices() {
  return (
    <section class="notices" aria-label="Notices" aria-live="polite">
      {encounter.value && isBackstage() && <Backstage id={encounter.value} />}
      <div class="requests stack tight">
        <Takeovers />
      </div>
    </section>
  );
}
