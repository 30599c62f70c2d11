import { useSignal } from "@preact/signals";
import type { Characters } from "../../generated/protocol";
import { dropClaim } from "../../shared/access/claims";
import { Takeover } from "../../shared/access/Takeover";
import { atTable, attempt } from "../../shared/net/http";
import { present } from "../../shared/net/store";
import { useFetched } from "../../shared/net/useLoaded";
import { Button } from "../../shared/ui/Button";
import { Dialog, thenClose } from "../../shared/ui/Dialog";

async function claim(character: string) {
  const { taken } = thenClose();
  if (await attempt("POST", atTable("seats"), { character })) taken();
}

/** Lets a player take a second character, such as an absent friend's. */
export function AnotherCharacter() {
  const { data: party, failure } = useFetched<Characters>(atTable("seats"));
  const wanted = useSignal("");
  const mine = present.value.filter((row) => row.mine).map((row) => row.name);
  const others = party?.characters.filter(({ name }) => !mine.includes(name));

  function askFor(name: string) {
    // Drop the old claim's key, or the server would repeat its answer to the earlier request.
    dropClaim();
    wanted.value = name;
  }

  if (wanted.value) {
    const { taken } = thenClose();
    const granted = () => {
      dropClaim();
      taken();
    };
    return (
      <Takeover
        frame={Dialog}
        character={wanted.value}
        onGranted={granted}
        onBack={() => (wanted.value = "")}
      />
    );
  }
  return (
    <Dialog title="Play another character too">
      {failure && <p class="warning">{failure.message}</p>}
      {others?.map(({ name, taken }) => (
        <Button key={name} onClick={() => (taken ? askFor(name) : claim(name))}>
          {name} {taken && <small>Taken</small>}
        </Button>
      ))}
      {others?.length === 0 && <p class="hint">This fight has no other character.</p>}
    </Dialog>
  );
}
