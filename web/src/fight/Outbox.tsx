/** What is on its way to the server, and what became of each command that was not answered at once. */
import { Ban, Check, CircleHelp, Hourglass, type IconNode, TriangleAlert, X } from "lucide";
import { useLayoutEffect, useRef } from "preact/hooks";
import { dismiss, isOwn, sendHeld, waysOut, withdraw } from "../net/outbox";
import { entries, type OutboxEntry } from "../net/outboxEntries";
import { encounter, link } from "../net/store";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { isRepeatable, lastControl } from "../ui/input";
import { useSettled } from "../ui/settled";
import { classes } from "../ui/words";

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

function Entry({ entry }: { entry: OutboxEntry }) {
  const { state, label, frame } = entry;
  const undecided = UNDECIDED.includes(state);
  const stranded = undecided && (!isOwn(entry) || link.value === "refused");
  const alarming = stranded || state === "held" || state === "too-late" || state === "refused";
  const ways = state === "refused" ? waysOut(entry) : [];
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
        {ways.map((way) => (
          <Button
            key={way.label}
            onClick={() => {
              dismiss(entry);
              way.take();
            }}
          >
            {way.label}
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

/** The list grows upwards, and would put a Withdraw button under a thumb that is tapping a counter. */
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
          <Entry key={entry.frame.id} entry={entry} />
        ))}
      </ul>
    </section>
  );
}
