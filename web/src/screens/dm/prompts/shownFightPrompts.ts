/** The open questions of the players' fight, while the console has another. */
import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { View } from "../../../generated/protocol";
import type { Prompt } from "../../../shared/fight/answers";
import { ask } from "../../../shared/net/http";
import { pending } from "../../../shared/net/outbox";
import { connection } from "../../../shared/net/store";

const POLL_MS = 1500;

export const shownFightPrompts = signal<readonly Prompt[]>([]);

/** The socket follows another fight, so poll this one, at intervals and after each answer. */
export function useShownFightPrompts(fight: string | undefined): void {
  const settled = connection.value === "online" && !pending.value.length;

  useEffect(() => {
    if (!fight || !settled) return;
    let current = true;
    let seen = -1;
    let timer = 0;

    async function look() {
      // Fetch the summary first: it is far smaller than the view, and usually has no questions.
      const { position, prompts } = await ask<{ position: number; prompts: unknown[] }>(
        "GET",
        `encounters/${fight}/summary`,
      );
      if (position === seen) return;
      const asked = prompts.length ? (await ask<View>("GET", `encounters/${fight}`)).prompts : [];
      if (current) shownFightPrompts.value = asked.map((prompt) => ({ ...prompt, fight }));
      seen = position;
    }

    async function keepLooking() {
      // A failed poll is ignored, since the next one makes up for it.
      await look().catch(() => undefined);
      if (current) timer = setTimeout(keepLooking, POLL_MS);
    }

    keepLooking();
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [fight, settled]);

  useEffect(
    () => () => {
      shownFightPrompts.value = [];
    },
    [fight],
  );
}
