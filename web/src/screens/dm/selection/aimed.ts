/** How the selection and the keyboard pick the targets of the weapon or spell that is in hand. */
import { computed, effect } from "@preact/signals";
import { type Aiming, adjustAim, aiming, cancelAim, isShared } from "../../../shared/fight/aim";
import { view } from "../../../shared/net/store";
import { selectedIds } from "./selection";

/** A creature is selected in order to use its own attacks, so it is a target only of what helps it. */
export function selectedTargets({ actor, weapon, use }: Aiming): string[] {
  const helps = weapon.kind === "healing" || (use?.usage.affects ?? weapon.targets) === "friend";
  return selectedIds.value.filter((id) => helps || id !== actor.id);
}

/** Those whom Enter would take: the ticked, or with none ticked, the selected. */
export function targetsOnEnter(now: Aiming): string[] {
  return now.weapon.targets === "foes" && now.options.picked.length
    ? now.options.picked
    : selectedTargets(now);
}

export function tickSelected(): void {
  const now = aiming.value;
  if (now?.weapon.targets === "foes" && !isShared(now))
    adjustAim({ picked: [...new Set([...now.options.picked, ...selectedTargets(now)])] });
}

const turn = computed(() => {
  const now = view.value?.turn;
  return [now?.phase, now?.round, now?.name].join();
});

/** However a turn ends, the next click on a name must not attack. Returns a function that stops this. */
export function putDownAfterEachTurn(): () => void {
  return effect(() => void (turn.value && cancelAim()));
}
