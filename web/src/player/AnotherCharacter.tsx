import { useEffect, useState } from "preact/hooks";
import type { Characters } from "../generated/protocol";
import { ask, atTable, attempt } from "../net/http";
import { Button } from "../ui/Button";
import { Dialog, thenClose } from "../ui/Dialog";

async function claim(character: string) {
  const { taken } = thenClose();
  if (await attempt("POST", atTable("seats"), { character })) taken();
}

/** For whoever also plays an absent friend's character. */
export function AnotherCharacter() {
  const [party, setParty] = useState<Characters | Error | null>(null);
  useEffect(() => void ask<Characters>("GET", atTable("seats")).then(setParty, setParty), []);
  const free = party instanceof Error ? undefined : party?.characters.filter(({ taken }) => !taken);
  return (
    <Dialog title="Play another character too">
      {party instanceof Error && <p class="warning">{party.message}</p>}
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
