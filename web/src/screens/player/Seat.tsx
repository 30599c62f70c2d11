/** Whom this phone plays: taking another character, and giving one up. */
import { Hourglass, LogOut, ScrollText, UserPlus } from "lucide";
import type { Characters } from "../../generated/protocol";
import { dropClaim } from "../../shared/access/claims";
import { Takeover } from "../../shared/access/Takeover";
import { listed } from "../../shared/base/words";
import { atTable, attempt } from "../../shared/net/http";
import { encounter, present, table, token, view } from "../../shared/net/store";
import { forgetToken } from "../../shared/net/tokens";
import { useFetched } from "../../shared/net/useLoaded";
import { Button } from "../../shared/ui/Button";
import { closeDialog, Dialog, openDialog, thenClose } from "../../shared/ui/Dialog";
import { lazy, withForms } from "../../shared/ui/lazy";
import { Empty } from "../../shared/ui/Page";
import { Portrait } from "../../shared/ui/Portrait";

const Bring = lazy(async () => (await withForms(import("./later"))).Bring);
const held = () => table.value?.characters ?? [];

async function claim(character: string) {
  const { taken } = thenClose();
  if (await attempt("POST", atTable("seats"), { character })) taken();
}

function askFor(character: string) {
  // Drop the old claim's key, or the server would repeat its answer to the earlier request.
  dropClaim();
  const granted = () => {
    dropClaim();
    closeDialog();
  };
  openDialog(<Takeover frame={Dialog} character={character} onGranted={granted} onBack={closeDialog} />);
}

/** The characters of the fight on show that this phone does not play. */
function Others({ none }: { none: string }) {
  const cast = present.value.filter((row) => row.side === "players").map((row) => row.name);
  const { data: party, failure } = useFetched<Characters>(atTable("seats"), [encounter.value, ...cast]);
  const others = party?.characters.filter(({ name }) => !held().includes(name));
  return (
    <>
      {failure && <p class="warning">{failure.message}</p>}
      <ul class="characters stack tight">
        {others?.map(({ name, taken, portrait = "" }) => (
          <li key={name}>
            <button type="button" class="target" onClick={() => (taken ? askFor(name) : claim(name))}>
              <Portrait of={{ name, portrait, side: "players", emblem: "humanoid" }} size="2.75rem" />
              <strong class="grow">{name}</strong> {taken && <small>Taken</small>}
            </button>
          </li>
        ))}
      </ul>
      {others?.length === 0 && <p class="hint">{none}</p>}
    </>
  );
}

async function leave(character: string) {
  const isLast = held().length === 1;
  const { taken } = thenClose();
  if (!(await attempt("DELETE", atTable(`seat?character=${encodeURIComponent(character)}`)))) return;
  if (!isLast) return taken();
  forgetToken("player", token.value);
  location.replace("/join");
}

function Leave({ character }: { character: string }) {
  return (
    <Dialog title={`Stop playing ${character}?`}>
      <p>{character} stays as they are, and any phone can then take them, this one too.</p>
      <Button icon={LogOut} tone="harm" onClick={() => leave(character)}>
        Leave the seat
      </Button>
    </Dialog>
  );
}

function bring(replaces?: string) {
  function accepted(_: unknown, wasAwaited: boolean) {
    if (wasAwaited) closeDialog();
    return wasAwaited;
  }
  openDialog(<Bring frame={Dialog} replaces={replaces} onAccepted={accepted} />);
}

function HeldButtons() {
  return (
    <>
      {held().map((name) => (
        <Button key={`sheet ${name}`} icon={ScrollText} onClick={() => bring(name)}>
          New level or sheet for {name}
        </Button>
      ))}
      {held().map((name) => (
        <Button key={name} icon={LogOut} onClick={() => openDialog(<Leave character={name} />)}>
          Stop playing {name}
        </Button>
      ))}
    </>
  );
}

export function SeatButtons() {
  const another = (
    <Dialog title="Play another character too">
      <Others none="This fight has no other character." />
      <Button icon={ScrollText} onClick={() => bring()}>
        Bring my own character
      </Button>
    </Dialog>
  );
  return (
    <>
      <Button icon={UserPlus} onClick={() => openDialog(another)}>
        Play another character too
      </Button>
      <HeldButtons />
    </>
  );
}

/** What a phone shows while none of its characters is in the fight on show. */
export function NotInFight() {
  return (
    <>
      <Empty icon={Hourglass} title={`You are playing ${listed(held())}`}>
        <p>
          {view.value
            ? "The DM has not put you in this fight yet. Wait here, or take one of its characters as well."
            : "The next fight appears here by itself. Keep this page open."}
        </p>
      </Empty>
      {view.value && <Others none="It has no characters yet." />}
      <HeldButtons />
    </>
  );
}
