/** Keeps the DM's keys with the roll that they were meant for, while the questions change under them. */
import { effect, signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { sentAbout } from "../fight/answers";
import { pending } from "../net/outbox";
import { trouble } from "../net/trouble";
import { isTyping } from "../ui/input";
import { currentPlace, places } from "./promptChoice";

const ATTENTION_MS = 5000;

// Keys press the current question's own controls, which know what has been typed and picked so far.
export const currentCard = () => document.querySelector(".prompt.current");
export const answerField = () => currentCard()?.querySelector<HTMLInputElement>("input[data-answer]");

/** Keys that came while an answer to the prompt `after` was on its way. Enter is a line break. */
export const typedAhead = signal({ keys: "", after: "" });
/** The prompt that the DM has just clicked or typed in, and has not answered yet. */
let attended: { id: string; at: number } | null = null;

export function attendTo(id: string | null): void {
  attended = id ? { id, at: performance.now() } : null;
}

effect(() => void (pending.value.length && attendTo(null)));

/** Answers whether the key is used up: it is kept for the next field, or its question has gone. */
export function holdKey({ key, target, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  const elsewhere = isTyping(target) && !(target as HTMLElement).matches("[data-answer]");
  if (elsewhere || ctrlKey || metaKey || altKey) return false;
  const isDigit = /^\d$/.test(key);
  const prompt = currentPlace.value?.prompt;
  if (prompt && sentAbout(prompt)) {
    const { keys } = typedAhead.value;
    const goesOn = /[^\n]$/.test(keys) && [" ", ",", "Enter", "Backspace"].includes(key);
    const more = key === "Backspace" ? keys.slice(0, -1) : keys + key.replace("Enter", "\n");
    if (isDigit || goesOn) typedAhead.value = { keys: more, after: prompt.id };
    return isDigit || goesOn;
  }
  if (!isDigit && key !== "Enter") return false;
  const meant = attended && performance.now() - attended.at < ATTENTION_MS ? attended.id : null;
  if (!meant || places.value.some((place) => place.prompt.id === meant)) {
    // The field of a roll whose answer is queued is hidden, but keeps the focus until the next paint.
    if (isDigit && isTyping(target)) answerField()?.focus();
    attendTo(isDigit ? (prompt?.id ?? null) : null);
    return false;
  }
  attendTo(isDigit ? meant : null);
  const message = "That question was answered or taken back meanwhile, so what you typed was not used.";
  trouble.value = { message, cause: null, ways: [] };
  return true;
}

/** Types the kept keys into the question that follows. After a refusal, they are dropped. */
export function useTypedAhead(): void {
  const prompt = currentPlace.value?.prompt;
  const waiting = !!prompt && !!sentAbout(prompt);
  useLayoutEffect(() => {
    const { keys, after } = typedAhead.peek();
    if (waiting || !keys) return;
    const field = answerField();
    const [line = "", ...rest] = keys.split("\n");
    const usable = field && prompt && prompt.id !== after;
    typedAhead.value = { keys: usable ? rest.join("\n") : "", after: prompt?.id ?? "" };
    if (!usable) return;
    field.focus();
    field.value = line;
    field.dispatchEvent(new Event("input"));
    if (rest.length) field.form?.querySelector<HTMLElement>("[type=submit]")?.click();
  }, [prompt?.id, waiting]);
}
