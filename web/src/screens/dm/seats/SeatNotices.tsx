/** Notices of new seats and of requests for a character. Both stay until the DM answers. */
import { Smartphone, UserPlus } from "lucide";
import type { SeatView, TakeoverView } from "../../../generated/protocol";
import { listed } from "../../../shared/base/words";
import { ProposedCharacters } from "../../../shared/characters/ProposedCharacters";
import { atTable, attempt } from "../../../shared/net/http";
import { table } from "../../../shared/net/store";
import { Button } from "../../../shared/ui/Button";
import { Icon } from "../../../shared/ui/Icon";

export const atSeat = (seat: SeatView, rest = "") => atTable(`seats/${encodeURIComponent(seat.id)}${rest}`);

function whatTheHolderLoses(seat: SeatView, { characters }: TakeoverView): string {
  const kept = seat.characters.filter((name) => !characters.includes(name));
  const presence = seat.connected ? "still connected" : "away";
  return `The old one is ${presence}, and would ${kept.length ? `keep ${listed(kept)}` : "be shut out"}.`;
}

function Takeover({ seat, takeover }: { seat: SeatView; takeover: TakeoverView }) {
  const { request, code, characters, plays } = takeover;
  const answer = (agreed: boolean) => () => attempt("PUT", atSeat(seat, "/request"), { request, agreed });
  return (
    <div class="notice">
      <Icon of={Smartphone} />
      <p class="grow">
        <strong>
          {plays ? `The phone of ${listed(plays)}` : "A new phone"} asks to play {listed(characters)}.
        </strong>{" "}
        It shows the number {code}. {whatTheHolderLoses(seat, takeover)}
      </p>
      <Button tone="primary" onClick={answer(true)}>
        Hand over
      </Button>
      <Button onClick={answer(false)}>Decline</Button>
    </div>
  );
}

/** One notice for all new seats, since a whole group joins at once. */
function Newcomers({ seats, onReview }: { seats: SeatView[]; onReview?(): void }) {
  const names = seats.flatMap((seat) => seat.new ?? []);
  const seen = Object.fromEntries(seats.map((seat) => [seat.id, seat.new]));
  return (
    <div class="notice">
      <Icon of={UserPlus} />
      <p class="grow">
        <strong>{names.length > 1 ? "New seats" : "New seat"}:</strong> {listed(names, Infinity)}.
      </p>
      <Button onClick={() => attempt("POST", atTable("acknowledgements"), { seats: seen })}>Got it</Button>
      {onReview && <Button onClick={onReview}>Review</Button>}
    </div>
  );
}

export function SeatNotices({ onReview }: { onReview?(): void }) {
  const seats = table.value?.seats ?? [];
  const newcomers = seats.filter((seat) => seat.new);
  return (
    <>
      <ProposedCharacters />
      {newcomers.length > 0 && <Newcomers seats={newcomers} onReview={onReview} />}
      {seats.flatMap((seat) =>
        (seat.takeovers ?? []).map((each) => <Takeover key={each.request} seat={seat} takeover={each} />),
      )}
    </>
  );
}
