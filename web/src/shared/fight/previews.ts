/** Fetches an attack's odds and damage against each target while the attack is being aimed. */
import { useEffect, useRef, useState } from "preact/hooks";
import type { Ack, Figure, Preview } from "../../generated/protocol";
import { ask, atEncounter, type Failure } from "../net/http";
import { connection, rowOf, view } from "../net/store";
import { randomId } from "../net/tokens";
import { type Aiming, declaration, isAdjusted, isRolled, type UseCommand } from "./aim";

const PAUSE_MS = 120;
const MOST_TARGETS = 40;
const MOST_REQUESTS = 6;
const REFUSED = [400, 409];

/** A preview, or the reason why the attack would be refused. */
export type Forecast = Preview | string;

type Forecasts = Record<string, Forecast | undefined>;

/** Targets that share their cover and distance share one request. */
function questions(now: Aiming, targets: string[]): UseCommand[] {
  if (!isRolled(now)) {
    if (!isAdjusted(now) && !now.use) return [];
    const needsNone = now.weapon.target_optional || now.weapon.targets === "none";
    if (needsNone) return [{ ...declaration(now, [], true), showmods: true }];
  }
  const groups = new Map<string, UseCommand>();
  for (const id of targets.slice(0, MOST_TARGETS)) {
    const command = { ...declaration(now, [id], true), targets: [], showmods: true };
    const key = JSON.stringify(command);
    groups.set(key, { ...command, targets: [...(groups.get(key)?.targets ?? []), id] });
  }
  return [...groups.values()].slice(0, MOST_REQUESTS);
}

// Not through the outbox: a preview is no action, and must be neither queued offline nor resent.
async function forecasts(command: UseCommand): Promise<[string, Forecast | undefined][]> {
  const targets = command.targets?.length ? command.targets : [""];
  try {
    const { previews } = await ask<Ack>("POST", atEncounter("commands"), { id: randomId(), command });
    return targets.map((id, at) => [id, previews?.[at]?.refusal || previews?.[at]]);
  } catch (failure) {
    const { status, message } = failure as Failure;
    return REFUSED.includes(status) ? targets.map((id) => [id, message]) : [];
  }
}

/** A preview's figures, without the target's defence. */
export function attackFigures(target: string, forecast?: Forecast): Figure[] | undefined {
  if (typeof forecast !== "object") return undefined;
  const armor = rowOf(target)?.armor ?? [];
  return forecast.figures.filter(({ label }) => !armor.some((one) => one.label === label));
}

export function unlike(figures: readonly Figure[], others: readonly Figure[]): Figure[] {
  return figures.filter(
    ({ label, value }) => !others.some((one) => one.label === label && one.value === value),
  );
}

/** The figures above the targets. If the targets' figures differ, the weapon's own are preferred. */
function headline(now: Aiming, found: Forecasts): readonly Figure[] {
  const own = now.weapon.figures;
  const each = Object.entries(found)
    .map(([target, forecast]) => attackFigures(target, forecast))
    .filter((figures) => figures !== undefined);
  const answered = each.find((figures) => !unlike(figures, own).length) ?? each[0];
  if (answered || !isAdjusted(now)) return answered ?? own;
  // The preview was refused or the screen is offline, so mark the figures as the usual ones.
  return own.map((figure) => ({ ...figure, label: `${figure.label} (usual)` }));
}

/** Returns a forecast for each target, and the weapon's `figures` with the options as they are set. */
export function useForecasts(
  now: Aiming,
  targets: string[],
): { found: Forecasts; figures: readonly Figure[] } {
  const [known, setKnown] = useState<{ asked: string; found: Forecasts }>({ asked: "", found: {} });
  const commands = questions(now, targets);
  const asked = JSON.stringify(commands);

  useEffect(() => {
    if (!commands.length || connection.value !== "online") return;
    let wanted = true;
    const timer = setTimeout(async () => {
      const answers = await Promise.all(commands.map(forecasts));
      if (wanted) setKnown({ asked, found: Object.fromEntries(answers.flat()) });
    }, PAUSE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [asked, view.value?.position, connection.value]);

  // Odds that were worked out for other options would mislead.
  const found = known.asked === asked ? known.found : {};
  // The old figures stay until the new ones arrive, so that the targets below them move only once.
  const awaited = known.asked !== asked && commands.length > 0 && connection.value === "online";
  const figures = useRef(now.weapon.figures);
  if (!awaited) figures.current = headline(now, found);
  return { found, figures: figures.current };
}
