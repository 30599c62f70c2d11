import { useSignal } from "@preact/signals";
import { Dices, ShieldHalf } from "lucide";
import { useEffect } from "preact/hooks";
import type { Characters, SeatClaimed } from "../generated/protocol";
import { NoLink } from "../Home";
import { ask, atTable, attempt, type Failure } from "../net/http";
import { onDevice } from "../net/storage";
import { token } from "../net/store";
import { forgetToken, randomId, rememberToken, seatAt, tableOf } from "../net/tokens";
import { Icon } from "../ui/Icon";
import { Page } from "../ui/Page";
import { TroubleLayer } from "../ui/TroubleLayer";

const REFRESH_MS = 2000;
const DEAD = [401, 403, 404];

/** Kept until a claim is answered, so that one whose answer was lost can be made again. */
interface Claim {
  character: string;
  key: string;
}

const claimKey = () => `claim.${tableOf(token.value)}`;
const openClaim = () => onDevice.read<Claim | null>(claimKey(), null);
const sit = (seat: string) => location.replace(`/player#${seat}`);

async function claim(character: string) {
  const earlier = openClaim();
  const body = earlier?.character === character ? earlier : { character, key: randomId() };
  onDevice.write(claimKey(), body);
  const response = await attempt("POST", atTable("seats"), body);
  if (!response) return;
  const seat: SeatClaimed = await response.json();
  rememberToken("player", seat.token);
  onDevice.write(claimKey(), null);
  sit(seat.token);
}

export function Join({ token: secret }: { token: string }) {
  const party = useSignal<Characters | null>(null);
  const failure = useSignal<Failure | null>(null);

  useEffect(() => {
    token.value = secret;
    const seat = seatAt(tableOf(secret));
    if (seat) {
      rememberToken("join", secret);
      return sit(seat);
    }
    let timer = 0;
    async function refresh() {
      try {
        party.value = await ask<Characters>("GET", atTable("seats"));
        failure.value = null;
        rememberToken("join", secret);
      } catch (error) {
        failure.value = error as Failure;
        if (DEAD.includes(failure.value.status)) return forgetToken("join", secret);
      }
      timer = setTimeout(refresh, REFRESH_MS);
    }
    refresh();
    return () => clearTimeout(timer);
  }, [secret]);

  if (failure.value && DEAD.includes(failure.value.status)) return <NoLink screen="join" dead />;
  const characters = party.value?.characters ?? [];
  return (
    <Page icon={Dices} title={party.value ? "Who are you playing?" : "Finding the table…"}>
      {party.value && <p class="hint">{party.value.table}</p>}
      {failure.value && <p class="warning">{failure.value.message}</p>}
      <ul class="characters stack tight">
        {characters.map(({ name, taken }) => (
          <li key={name}>
            <button
              type="button"
              class="target"
              disabled={taken && openClaim()?.character !== name}
              onClick={() => claim(name)}
            >
              <span class="side players">
                <Icon of={ShieldHalf} />
              </span>
              <strong class="cut grow">{name}</strong>
              {taken && <small>Taken</small>}
            </button>
          </li>
        ))}
      </ul>
      {party.value && !characters.length && (
        <p>There are no characters yet. They appear here as soon as the DM adds them.</p>
      )}
      {characters.some(({ taken }) => taken) && (
        <p class="hint">Is yours taken? Ask the DM to release it under Seats.</p>
      )}
      <TroubleLayer />
    </Page>
  );
}
