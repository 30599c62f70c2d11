/** What an attack would come to against each target, asked for while it is being aimed. */
import { useEffect, useState } from "preact/hooks";
import type { Ack, DeclareAttack, Preview } from "../generated/protocol";
import { ask, atEncounter, type Failure } from "../net/http";
import { link, view } from "../net/store";
import { randomId } from "../net/tokens";
import { type Aiming, declaration } from "./aim";

const PAUSE_MS = 120;
const MOST_TARGETS = 40;
const MOST_REQUESTS = 6;
const REFUSED = [400, 409];

/** A preview, or the reason why the attack would be refused. */
export type Forecast = Preview | string;

/** Targets that share their cover and distance share one request. */
function questions(now: Aiming, targets: string[]): DeclareAttack[] {
  const groups = new Map<string, DeclareAttack>();
  for (const id of targets.slice(0, MOST_TARGETS)) {
    const command = { ...declaration(now, [id]), targets: [], showmods: true };
    const key = JSON.stringify(command);
    groups.set(key, { ...command, targets: [...(groups.get(key)?.targets ?? []), id] });
  }
  return [...groups.values()].slice(0, MOST_REQUESTS);
}

// Not through the outbox: a preview is no action, and must be neither queued offline nor resent.
async function forecasts(command: DeclareAttack): Promise<[string, Forecast | undefined][]> {
  const targets = command.targets ?? [];
  try {
    const { previews } = await ask<Ack>("POST", atEncounter("commands"), { id: randomId(), command });
    return targets.map((id, at) => [id, previews?.[at]]);
  } catch (failure) {
    const { status, message } = failure as Failure;
    return REFUSED.includes(status) ? targets.map((id) => [id, message]) : [];
  }
}

export function useForecasts(now: Aiming, targets: string[]): Record<string, Forecast | undefined> {
  const [known, setKnown] = useState({ asked: "", found: {} });
  const commands =
    now.weapon.kind === "attack" && now.weapon.targets === "foe" ? questions(now, targets) : [];
  const asked = JSON.stringify(commands);

  useEffect(() => {
    if (!commands.length || link.value !== "online") return;
    let wanted = true;
    const timer = setTimeout(async () => {
      const answers = await Promise.all(commands.map(forecasts));
      if (wanted) setKnown({ asked, found: Object.fromEntries(answers.flat()) });
    }, PAUSE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [asked, view.value?.position, link.value]);

  // Odds that were worked out for other options would mislead.
  return known.asked === asked ? known.found : {};
}
