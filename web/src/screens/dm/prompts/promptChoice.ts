/** The console's questions: which of them are open, and which one the keyboard answers. */
import { computed, signal } from "@preact/signals";
import type { PromptView } from "../../../generated/protocol";
import { isAnswered } from "../../../shared/fight/answers";
import { inSlots, type PromptSlot } from "../../../shared/fight/promptSlots";
import { table, view } from "../../../shared/net/store";
import { shownFightPrompts } from "./shownFightPrompts";

/** The questions that the DM has opened or collapsed by hand. */
const opened = signal<Record<number, boolean>>({});
const chosen = signal(0);
let lastSlots: PromptSlot[] = [];

export function onPhone({ who, name }: PromptView): boolean {
  return (
    who !== "dm" && !!table.value?.seats?.some((seat) => seat.connected && seat.characters.includes(name))
  );
}

export const slots = computed(() => {
  // From the players' fight, take only the questions that no phone can answer.
  const theirs = shownFightPrompts.value.filter((prompt) => !onPhone(prompt));
  lastSlots = inSlots(lastSlots, [...(view.value?.prompts ?? []), ...theirs]);
  return lastSlots;
});

/** A question that is on a player's phone starts collapsed, so that the DM's Enter never rolls it. */
export const openSlots = computed(() =>
  slots.value.filter(({ roll, prompt }) => opened.value[roll] ?? !onPhone(prompt)),
);

/** The question that the DM last clicked or typed in, while it is open; else the first open one. */
export const currentSlot = computed(() => {
  const due = openSlots.value.filter(({ prompt }) => !isAnswered(prompt));
  return due.find(({ key }) => key === chosen.value) ?? due[0];
});

export function choose({ key }: PromptSlot): void {
  chosen.value = key;
}

export function setOpen({ roll }: PromptSlot, open: boolean): void {
  opened.value = { ...opened.value, [roll]: open };
}
