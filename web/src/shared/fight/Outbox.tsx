/** Lists the commands that were not answered at once, and what became of each. */
import { Ban, Check, CircleHelp, Hourglass, type IconNode, TriangleAlert, X } from "lucide";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isRepeatable, lastControl } from "../base/input";
import { classes } from "../base/words";
import { dismiss, isOwn, remediesFor, sendHeld, withdraw } from "../net/outbox";
import { entries, type OutboxEntry } from "../net/outboxEntries";
import { connection, encounter } from "../net/store";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { useSettled } from "../ui/settled";

const STATES: Record<OutboxEntry["state"], [icon: IconNode, words: string]> = {
  waiting: [Hourglass, "On its way…"],
  held: [CircleHelp, "Not confirmed."],
  withdrawing: [Hourglass, "Withdrawing… It may have arrived already."],
  withdrawn: [Ban, "Withdrawn."],
  applied: [Check, "Applied."],
  "too-late": [TriangleAlert, "Too late to withdraw: it was applied."],
  refused: [TriangleAlert, "Not applied."],
};
const RUN_OF_TAPS_MS = 1200;
const UNDECIDED = ["waiting", "held", "withdrawing"];

function statusOf({ state, copies, refusal }: OutboxEntry, stranded: boolean): string {
  if (stranded) {
    const fate = copies ? "It may have been applied: look at the log." : "It was not sent.";
    return `Given with another link. ${fate}`;
  }
  if (state === "held" && !refusal) return `${copies ? "Not confirmed" : "Not sent"}, and over an hour old.`;
  const reason = state === "held" || state === "refused" ? ` ${refusal?.message}` : "";
  return STATES[state][1] + reason;
}

function OutboxItem({ entry }: { entry: OutboxEntry }) {
  const { state, label, frame } = entry;
  const undecided = UNDECIDED.includes(state);
  const stranded = undecided && (!isOwn(entry) || connection.value === "refused");
  const alarming = stranded || state === "held" || state === "too-late" || state === "refused";
  const remedies = state === "refused" ? remediesFor(entry) : [];
  const elsewhere = encounter.value !== null && frame.encounter !== encounter.value;
  return (
    <li class={classes(alarming && "alarming", state === "applied" && "applied")}>
      <Icon of={stranded ? TriangleAlert : STATES[state][0]} />
      <div key={alarming} role={alarming ? "alert" : undefined}>
        <strong class="cut">
          {label}
          {elsewhere && " (in another fight)"}
        </strong>
        <small>{statusOf(entry, stranded)}</small>
        {state === "held" && !stranded && (
          <Button onClick={() => sendHeld(entry)}>{entry.copies ? "Try again" : "Send now"}</Button>
        )}
        {remedies.map((remedy) => (
          <Button
            key={remedy.label}
            onClick={() => {
              dismiss(entry);
              remedy.take();
            }}
          >
            {remedy.label}
          </Button>
        ))}
      </div>
      {undecided && !stranded ? (
        <Button
          label={`Withdraw ${label}`}
          disabled={state === "withdrawing"}
          onClick={() => withdraw(entry)}
        >
          Withdraw
        </Button>
      ) : (
        <Button icon={X} label={`Dismiss ${label}`} tone="quiet" onClick={() => dismiss(entry)} />
      )}
    </li>
  );
}

/** Delays new rows: the list grows upwards, and would put Withdraw under a thumb that taps a counter. */
function useListed(): OutboxEntry[] {
  const listed = entries.value.filter((entry) => entry.listed);
  const control = lastControl();
  const low = isRepeatable(control) && (control?.getBoundingClientRect().bottom ?? 0) > innerHeight / 2;
  const paused = useSettled(listed[listed.length - 1]?.at, RUN_OF_TAPS_MS);
  const shown = useRef(listed);
  if (paused || !low || !control?.matches("button")) shown.current = listed;
  return shown.current;
}

export function Outbox() {
  const box = useRef<HTMLElement>(null);
  const listed = useListed();
  const newest = listed[listed.length - 1]?.frame.id;
  const settled = useSettled(newest);
  useLayoutEffect(() => box.current?.scrollTo(0, box.current.scrollHeight), [newest]);
  return (
    <section ref={box} class="outbox" aria-label="Your actions" aria-live="polite" hidden={!newest}>
      <ul class={classes(!settled && "settling")}>
        {listed.map((entry) => (
          <OutboxItem key={entry.frame.id} entry={entry} />
        ))}
      </ul>
    </section>
  );
}
