/** The questions that wait in the players' fight while the DM is in another. */
import { signal } from "@preact/signals";
import { Hourglass } from "lucide";
import { useEffect } from "preact/hooks";
import { ask } from "../net/http";
import { watch } from "../net/live";
import { link } from "../net/store";
import { Button } from "../ui/Button";
import { closeDialog } from "../ui/Dialog";
import { counted } from "../ui/words";
import { hasPhone } from "./Prompts";

const LOOK_MS = 1500;

const asked = signal<readonly string[]>([]);

/** This console's socket follows another fight, so it looks at this one now and then. */
export function useLookout(fight: string | undefined): void {
  const online = link.value === "online";
  useEffect(() => {
    if (!fight || !online) return;
    let current = true;
    const look = () =>
      ask<{ prompts: { for: string }[] }>("GET", `encounters/${fight}/summary`)
        .then(({ prompts }) => {
          if (current) asked.value = prompts.map((prompt) => prompt.for);
        })
        // The next look mends it.
        .catch(() => undefined);
    const timer = setInterval(look, LOOK_MS);
    look();
    return () => {
      current = false;
      asked.value = [];
      clearInterval(timer);
    };
  }, [fight, online]);
}

function goBack() {
  closeDialog();
  watch(null);
}

export function Waiting() {
  const count = asked.value.filter((name) => !hasPhone(name)).length;
  return count ? (
    <Button icon={Hourglass} tone="primary" onClick={goBack}>
      Their fight has {counted(count, "question")} for you
    </Button>
  ) : null;
}
