/** What the DM must not miss, whichever fight is on the console. */
import { EyeOff } from "lucide";
import { watch } from "../net/live";
import { encounter, table } from "../net/store";
import { Button } from "../ui/Button";
import { openDialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { useLookout } from "./lookout";
import { SeatNotices } from "./SeatNotices";
import { Seats } from "./Seats";
import { show, showing } from "./showing";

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
    </section>
  );
}

export function Requests() {
  return (
    <div class="requests stack tight" aria-live="polite">
      <SeatNotices onReview={() => openDialog(<Seats />)} />
    </div>
  );
}
