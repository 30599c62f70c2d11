import { useSignal } from "@preact/signals";
import { Hourglass, Smartphone } from "lucide";
import { useEffect } from "preact/hooks";
import { atTable, type Failure, request } from "../net/http";
import { Button } from "../ui/Button";
import { Page } from "../ui/Page";
import { claimOf, dropClaim, openClaim, takeSeat } from "./claims";

const ASK_AGAIN_MS = 1000;
const WAITING = 202;
/** The DM has declined, or another phone is asking. */
const REFUSED = 409;
const AGREED_ALREADY = 409;

/** A character that another phone has: the DM decides whether this one gets it. */
export function Takeover({ character, onBack }: { character: string; onBack(): void }) {
  const earlier = openClaim();
  const waiting = useSignal(earlier?.character === character && !!earlier.take_over);
  const problem = useSignal("");

  useEffect(() => {
    if (!waiting.value) return;
    const claim = claimOf(character, true);
    let timer = 0;
    let current = true;
    async function askAgain() {
      try {
        const response = await request("POST", atTable("seats"), claim);
        if (response.status !== WAITING) return takeSeat(await response.json());
        problem.value = "";
      } catch (error) {
        const { message, status } = error as Failure;
        problem.value = message;
        if (status === REFUSED) {
          // The DM's answer holds for this key, so asking anew needs another.
          dropClaim();
          waiting.value = false;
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
      // The old phone is shut out by now, and the next asking takes the seat.
      if (failure?.status === AGREED_ALREADY) return;
      dropClaim();
    }
    onBack();
  }

  return (
    <Page
      icon={waiting.value ? Hourglass : Smartphone}
      title={waiting.value ? "Waiting for the DM" : `${character} is on another phone`}
    >
      <p role="status">
        {waiting.value
          ? `The DM's console is asking whether to hand ${character} over. Keep this page open.`
          : "Lost your phone, or changed it? The DM can hand the seat over to this one."}
      </p>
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
    </Page>
  );
}
