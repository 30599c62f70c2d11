/** What the DM must not miss, whichever fight is on the console. */
import { EyeOff, Smartphone } from "lucide";
import type { SeatView } from "../generated/protocol";
import { atTable, attempt } from "../net/http";
import { watch } from "../net/live";
import { encounter, table } from "../net/store";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { listed } from "../ui/words";
import { useLookout } from "./lookout";
import { show, showing } from "./showing";

function Takeover({ seat }: { seat: SeatView }) {
  const answer = (agreed: boolean) => () =>
    attempt("PUT", atTable(`seats/${encodeURIComponent(seat.id)}/request`), {
      request: seat.request,
      agreed,
    });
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
  return (
    <>{table.value?.seats?.map((seat) => seat.request && <Takeover key={seat.request} seat={seat} />)}</>
  );
}

/** Whether the console has a fight that the players do not. */
export function isBackstage(): boolean {
  const open = table.value?.encounters?.find(({ id }) => id === encounter.value);
  return !!open && !open.showing;
}

function Backstage({ id }: { id: string }) {
  const theirs = showing.value;
  useLookout(theirs?.id);
  return (
    <div class="notice backstage">
      <Icon of={EyeOff} />
      <p class="grow">
        <strong>Only you see this fight.</strong>{" "}
        {theirs ? `The players see “${theirs.name}”.` : "The players see none."}
      </p>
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
