import { useSignal } from "@preact/signals";
import type { Characters } from "../generated/protocol";
import { dropClaim } from "../join/claims";
import { Takeover } from "../join/Takeover";
import { atTable, attempt } from "../net/http";
import { useFetched } from "../net/loaded";
import { present } from "../net/store";
import { Button } from "../ui/Button";
import { Dialog, thenClose } from "../ui/Dialog";

async function claim(character: string) {
  const { taken } = thenClose();
  if (await attempt("POST", atTable("seats"), { character })) taken();
}

/** For whoever also plays an absent friend's character. */
export function AnotherCharacter() {
  const { data: party, failure } = useFetched<Characters>(atTable("seats"));
  const wanted = useSignal("");
  const mine = present.value.filter((row) => row.mine).map((row) => row.name);
  const others = party?.characters.filter(({ name }) => !mine.includes(name));

  function askFor(name: string) {
    // The answer to an earlier request would hold for its key.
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
