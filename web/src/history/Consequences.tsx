import type { Ack, CorrectAction } from "../generated/protocol";
import { ask, atEncounter } from "../net/http";
import { useLoaded } from "../net/loaded";
import { randomId } from "../net/tokens";
import { useAsOf } from "./line";

interface Props {
  label: string;
  /** `null` while there is nothing to ask about, for which `idle` stands. */
  command: CorrectAction | null;
  idle?: string;
}

/** What a correction would change, as the server's rules work it out. */
export function Consequences({ label, command, idle }: Props) {
  const asOf = useAsOf();
  // Not through the outbox: a preview is no action, and must be neither queued offline nor resent.
  const { data, fresh, failure } = useLoaded(command && `${JSON.stringify(command)} ${asOf}`, () =>
    ask<Ack>("POST", atEncounter("commands"), { id: randomId(), command: { ...command, preview: true } }),
  );
  const note = command ? (failure?.message ?? "Working it out…") : idle;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it must scroll by keyboard
    <div class="consequences" role="status" aria-label={label} tabIndex={0}>
      {fresh ? (
        data?.previews?.map(({ text }, index) => <p key={index}>{text}</p>)
      ) : (
        <p class="hint">{note}</p>
      )}
    </div>
  );
}
