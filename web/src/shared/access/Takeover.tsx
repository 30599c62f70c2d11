import { useSignal } from "@preact/signals";
import { Hourglass, type IconNode, Smartphone } from "lucide";
import type { ComponentChildren, ComponentType } from "preact";
import { useEffect } from "preact/hooks";
import type { SeatClaimed } from "../../generated/protocol";
import { atTable, type Failure, request } from "../net/http";
import { Button } from "../ui/Button";
import { claimOf, dropClaim, openClaim } from "./claims";

const ASK_AGAIN_MS = 1000;
const WAITING = 202;
/** The status when the DM has declined, or has chosen another phone. */
const REFUSED = 409;
const AGREED_ALREADY = 409;

interface Props {
  frame: ComponentType<{ icon: IconNode; title: string; children: ComponentChildren }>;
  character: string;
  onGranted(seat: SeatClaimed): void;
  onBack(): void;
}

/** Asks the DM for a character that another phone holds. */
export function Takeover({ frame: Frame, character, onGranted, onBack }: Props) {
  const earlier = openClaim();
  const waiting = useSignal(earlier?.character === character && !!earlier.take_over);
  const problem = useSignal("");
  const code = useSignal("");

  useEffect(() => {
    if (!waiting.value) return;
    const claim = claimOf(character, true);
    let timer = 0;
    let current = true;
    async function askAgain() {
      try {
        const response = await request("POST", atTable("seats"), claim);
        const answer = await response.json();
        if (response.status !== WAITING) return onGranted(answer);
        code.value = answer.code;
        problem.value = "";
      } catch (error) {
        const { message, status } = error as Failure;
        problem.value = message;
        if (status === REFUSED) {
          // The DM's refusal is stored under this claim's key, so a new request needs a new key.
          dropClaim();
          waiting.value = false;
          code.value = "";
          return;
        }
      }
      if (current) timer = setTimeout(askAgain, ASK_AGAIN_MS);
    }
    askAgain();
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [character, waiting.value]);

  async function withdraw() {
    const claim = openClaim();
    if (waiting.value && claim) {
      const failure = await request("POST", atTable("withdrawals"), { character, key: claim.key }).then(
        () => null,
        (error: Failure) => error,
      );
      // The DM has already agreed, so the next poll gets the seat.
      if (failure?.status === AGREED_ALREADY) return;
      dropClaim();
    }
    onBack();
  }

  return (
    <Frame
      icon={waiting.value ? Hourglass : Smartphone}
      title={waiting.value ? "Waiting for the DM" : `${character} is on another phone`}
    >
      <p role="status">
        {waiting.value
          ? `The DM's console is asking whether to hand ${character} over. Keep this page open.`
          : `The DM can hand ${character} over to this phone.`}
      </p>
      {code.value && (
        <p>
          The DM knows this phone by the number <strong>{code.value}</strong>.
        </p>
      )}
      {problem.value && (
        <p class="warning" role="alert">
          {problem.value}
        </p>
      )}
      {!waiting.value && (
        <Button tone="primary" onClick={() => (waiting.value = true)}>
          Ask the DM
        </Button>
      )}
      <Button onClick={withdraw}>Pick someone else</Button>
    </Frame>
  );
}
