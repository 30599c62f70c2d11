/** A player picks a character, sends it, and waits for the DM. What was sent stays on the phone meanwhile. */
import { useSignal } from "@preact/signals";
import { Hourglass, type IconNode, ScrollText } from "lucide";
import type { ComponentChildren, ComponentType } from "preact";
import { useEffect } from "preact/hooks";
import type { ProposalState } from "../../generated/protocol";
import { onDevice } from "../base/storage";
import { ask, atTable, attempted, type Failure } from "../net/http";
import { randomId } from "../net/tokens";
import { Button } from "../ui/Button";
import { bodyOf, type Picked, Picker } from "./Picker";
import { type Sent, sentCharacter, storageKey } from "./sent";

const ASK_AGAIN_MS = 1000;
const TOO_FAST = 429;

const stateOf = (key: string) => ask<ProposalState>("POST", atTable("proposals/state"), { key });

/** The DM may have answered first, and then that answer stands. */
async function withdrawn(key: string) {
  const { id } = await stateOf(key);
  if (id)
    await ask("DELETE", atTable(`proposals/${id}`)).catch((failure: Failure) => {
      if (failure.code !== "stale") throw failure;
    });
  return stateOf(key);
}

interface Props {
  frame: ComponentType<{ icon: IconNode; title: string; children: ComponentChildren }>;
  replaces?: string;
  /** `seat` is the token of a new seat. Returns whether this screen is done with. */
  onAccepted(seat: string | undefined, wasAwaited: boolean): boolean;
  children?: ComponentChildren;
}

export function Bring({ frame: Frame, replaces, onAccepted, children }: Props) {
  const sent = useSignal(sentCharacter());
  const earlier = useSignal<Picked | undefined>(undefined);
  const code = useSignal("");
  const problem = useSignal("");

  function keep(now: Sent | null, why = "") {
    onDevice.write(storageKey(), now);
    earlier.value = sent.value ?? undefined;
    sent.value = now;
    problem.value = why;
    code.value = "";
  }

  function hear({ state, code: shown = "", token: seat }: ProposalState) {
    if (state === "waiting") {
      code.value = shown;
      problem.value = "";
    } else if (state !== "accepted")
      keep(null, state === "declined" ? "The DM declined this character." : "");
    else if (onAccepted(seat, !!code.value)) onDevice.write(storageKey(), null);
    else {
      keep(null);
      earlier.value = undefined;
    }
  }

  useEffect(() => {
    const waiting = sent.value;
    if (!waiting) return;
    let timer = 0;
    let current = true;
    async function askAgain({ key, draft }: Sent) {
      try {
        let answer = await stateOf(key);
        if (answer.state === "none")
          answer = await ask("POST", atTable("proposals/characters"), bodyOf(draft, key));
        if (current) hear(answer);
        if (answer.state !== "waiting") return;
      } catch (error) {
        const { message, status } = error as Failure;
        if (!current) return;
        if (status >= 400 && status < 500 && status !== TOO_FAST) return keep(null, message);
        problem.value = message;
      }
      if (current) timer = setTimeout(askAgain, ASK_AGAIN_MS, waiting);
    }
    askAgain(waiting);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [sent.value]);

  const warning = problem.value && (
    <p class="warning" role="alert">
      {problem.value}
    </p>
  );
  if (!sent.value)
    return (
      <Frame icon={ScrollText} title={replaces ? `A new sheet for ${replaces}` : "Your character"}>
        {warning}
        <Picker
          replaces={replaces}
          start={!replaces || earlier.value?.draft.replaces === replaces ? earlier.value : undefined}
          action={() => "Send to the DM"}
          onDone={(picked) => keep({ ...picked, key: randomId() })}
        />
        {children}
      </Frame>
    );
  const { key, draft } = sent.value;
  return (
    <Frame icon={Hourglass} title="Waiting for the DM">
      <p role="status">
        {code.value ? `${draft.block.name} is on the DM's console.` : `Sending ${draft.block.name}…`}
      </p>
      {code.value && (
        <p>
          The DM knows this phone by the number <strong>{code.value}</strong>.
        </p>
      )}
      {warning}
      <Button onClick={() => attempted(async () => hear(await withdrawn(key)))}>Take it back</Button>
    </Frame>
  );
}
