/** Notices that the DM must see, whichever fight is on the console. */
import { EyeOff } from "lucide";
import { show, showing } from "../../shared/fight/showing";
import { watch } from "../../shared/net/live";
import { encounter, table } from "../../shared/net/store";
import { Button } from "../../shared/ui/Button";
import { openDialog } from "../../shared/ui/Dialog";
import { Icon } from "../../shared/ui/Icon";
import { useShownFightPrompts } from "./prompts/shownFightPrompts";
import { Proposals } from "./seats/Proposals";
import { SeatNotices } from "./seats/SeatNotices";
import { Seats } from "./seats/Seats";

/** Whether the console has another fight than the one that is shown to the players. */
export function isOtherFightOpen(): boolean {
  const open = table.value?.encounters?.find(({ id }) => id === encounter.value);
  return !!open && !open.showing;
}

function OtherFightNotice({ id }: { id: string }) {
  const theirs = showing.value;
  useShownFightPrompts(theirs?.id);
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
      {encounter.value && isOtherFightOpen() && <OtherFightNotice id={encounter.value} />}
    </section>
  );
}

export function Requests() {
  return (
    <div class="requests stack tight" aria-live="polite">
      <Proposals />
      <SeatNotices onReview={() => openDialog(<Seats />)} />
    </div>
  );
}
