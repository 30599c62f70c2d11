import type { Characters } from "../generated/protocol";
import { atTable, attempt } from "../net/http";
import { useFetched } from "../net/loaded";
import { Button } from "../ui/Button";
import { Dialog, thenClose } from "../ui/Dialog";

async function claim(character: string) {
  const { taken } = thenClose();
  if (await attempt("POST", atTable("seats"), { character })) taken();
}

/** For whoever also plays an absent friend's character. */
export function AnotherCharacter() {
  const { data: party, failure } = useFetched<Characters>(atTable("seats"));
  const free = party?.characters.filter(({ taken }) => !taken);
  return (
    <Dialog title="Play another character too">
      {failure && <p class="warning">{failure.message}</p>}
      {free?.map(({ name }) => (
        <Button key={name} onClick={() => claim(name)}>
          {name}
        </Button>
      ))}
      {free?.length === 0 && (
        <p class="hint">Every character is taken. The DM can release one under Seats.</p>
      )}
    </Dialog>
  );
}
