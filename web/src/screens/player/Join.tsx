import { useSignal } from "@preact/signals";
import { Dices, ScrollText } from "lucide";
import { useEffect } from "preact/hooks";
import type { Characters } from "../../generated/protocol";
import { claimOf, openClaim, sit, takeSeat } from "../../shared/access/claims";
import { NoLink } from "../../shared/access/NoLink";
import { Takeover } from "../../shared/access/Takeover";
import { sentCharacter } from "../../shared/characters/sent";
import { ask, atTable, attempt, type Failure } from "../../shared/net/http";
import { token } from "../../shared/net/store";
import { forgetToken, rememberToken, seatAt, tableOf } from "../../shared/net/tokens";
import { Button } from "../../shared/ui/Button";
import { ErrorLayer } from "../../shared/ui/ErrorLayer";
import { lazy, withForms } from "../../shared/ui/lazy";
import { Page } from "../../shared/ui/Page";
import { Portrait } from "../../shared/ui/Portrait";

const Bring = lazy(async () => (await withForms(import("./later"))).Bring);
const REFRESH_MS = 2000;
const DEAD = [401, 403, 404];

async function claim(character: string) {
  const response = await attempt("POST", atTable("seats"), claimOf(character, false));
  if (response) takeSeat(await response.json());
  return !!response;
}

function seated(seat?: string): boolean {
  if (seat) takeSeat({ token: seat });
  return !!seat;
}

export function Join({ token: secret }: { token: string }) {
  const party = useSignal<Characters | null>(null);
  const failure = useSignal<Failure | null>(null);
  const wanted = useSignal("");
  const bringing = useSignal(false);

  useEffect(() => {
    token.value = secret;
    const seat = seatAt(tableOf(secret));
    if (seat) {
      rememberToken("join", secret);
      return sit(seat);
    }
    bringing.value = !!sentCharacter();
    const earlier = openClaim();
    if (earlier?.take_over) wanted.value = earlier.character;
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
  if (wanted.value)
    return (
      <Takeover
        frame={Page}
        character={wanted.value}
        onGranted={takeSeat}
        onBack={() => (wanted.value = "")}
      />
    );

  if (bringing.value)
    return (
      <>
        <Bring frame={Page} onAccepted={seated}>
          <Button tone="quiet" onClick={() => (bringing.value = false)}>
            See who is at the table
          </Button>
        </Bring>
        <ErrorLayer />
      </>
    );

  async function pick(name: string, taken: boolean) {
    // This phone may hold the seat already, by a claim whose answer was lost.
    const earlier = openClaim();
    const retry = earlier?.character === name && !earlier.take_over;
    const seated = (!taken || retry) && (await claim(name));
    if (taken && !seated) wanted.value = name;
  }

  const characters = party.value?.characters ?? [];
  return (
    <Page icon={Dices} title={party.value ? "Who are you playing?" : "Finding the table…"}>
      {party.value && <p class="hint">{party.value.table_name}</p>}
      {failure.value && <p class="warning">{failure.value.message}</p>}
      <ul class="characters stack tight">
        {characters.map(({ name, taken, portrait = "" }) => (
          <li key={name}>
            <button type="button" class="target" onClick={() => pick(name, taken)}>
              <Portrait of={{ name, portrait, side: "players", emblem: "humanoid" }} size="2.75rem" />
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
        <p class="hint">Is yours taken? Tap it to move it to this phone.</p>
      )}
      {party.value && (
        <Button
          icon={ScrollText}
          tone={characters.every(({ taken }) => taken) ? "primary" : undefined}
          onClick={() => (bringing.value = true)}
        >
          Bring my own character
        </Button>
      )}
      <ErrorLayer />
    </Page>
  );
}
