import type { Ack, CorrectAction } from "../../../generated/protocol";
import { ask, atEncounter } from "../../../shared/net/http";
import { randomId } from "../../../shared/net/tokens";
import { useLoaded } from "../../../shared/net/useLoaded";
import { useAsOf } from "./line";

interface Props {
  label: string;
  /** `null` while the form is incomplete. The text `idle` is shown then. */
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
