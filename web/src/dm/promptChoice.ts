/** The console's questions: which of them are open, and which one the keyboard answers. */
import { computed, signal } from "@preact/signals";
import { isAnswered } from "../fight/answers";
import { inPlaces, type Place } from "../fight/promptPlaces";
import type { PromptView } from "../generated/protocol";
import { table, view } from "../net/store";
import { askedElsewhere } from "./lookout";

/** The DM's own choice to open a roll or put it aside. */
const opened = signal<Record<number, boolean>>({});
const chosen = signal(0);
let lastPlaces: Place[] = [];

export function onPhone({ who, name }: PromptView): boolean {
  return (
    who !== "dm" && !!table.value?.seats?.some((seat) => seat.connected && seat.characters.includes(name))
  );
}

export const places = computed(() => {
  // Of the players' fight, while the console has another, only what no phone can answer.
  const theirs = askedElsewhere.value.filter((prompt) => !onPhone(prompt));
  lastPlaces = inPlaces(lastPlaces, [...(view.value?.prompts ?? []), ...theirs]);
  return lastPlaces;
});

/** A question that is on a player's phone starts aside, so that the DM's Enter never rolls for them. */
export const openPlaces = computed(() =>
  places.value.filter(({ roll, prompt }) => opened.value[roll] ?? !onPhone(prompt)),
);

/** The one that the DM last clicked or typed in, for as long as it is open; else the first. */
export const currentPlace = computed(() => {
  const due = openPlaces.value.filter(({ prompt }) => !isAnswered(prompt));
  return due.find(({ key }) => key === chosen.value) ?? due[0];
});

export function choose({ key }: Place): void {
  chosen.value = key;
}

export function setOpen({ roll }: Place, open: boolean): void {
  opened.value = { ...opened.value, [roll]: open };
}
