/** The questions that wait in the players' fight while the DM is in another. */
import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Prompt } from "../fight/answers";
import type { View } from "../generated/protocol";
import { ask } from "../net/http";
import { pending } from "../net/outbox";
import { link } from "../net/store";

const LOOK_MS = 1500;

export const askedElsewhere = signal<readonly Prompt[]>([]);

/** This console's socket follows another fight, so it looks at this one now and then, and after each answer. */
export function useLookout(fight: string | undefined): void {
  const settled = link.value === "online" && !pending.value.length;

  useEffect(() => {
    if (!fight || !settled) return;
    let current = true;
    let seen = -1;
    let timer = 0;

    async function look() {
      // The summary is far smaller than the view, and mostly says that nothing is asked.
      const { position, prompts } = await ask<{ position: number; prompts: unknown[] }>(
        "GET",
        `encounters/${fight}/summary`,
      );
      if (position === seen) return;
      const asked = prompts.length ? (await ask<View>("GET", `encounters/${fight}`)).prompts : [];
      if (current) askedElsewhere.value = asked.map((prompt) => ({ ...prompt, fight }));
      seen = position;
    }

    async function keepLooking() {
      // The next look mends a failure.
      await look().catch(() => undefined);
      if (current) timer = setTimeout(keepLooking, LOOK_MS);
    }

    keepLooking();
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [fight, settled]);

  useEffect(
    () => () => {
      askedElsewhere.value = [];
    },
    [fight],
  );
}
