/** Sends the DM's keystrokes to the roll that they were meant for, while the questions change. */
import { effect, signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { errorNotice } from "../../../shared/base/errorNotice";
import { isTyping } from "../../../shared/base/input";
import { sentAbout } from "../../../shared/fight/answers";
import { pending } from "../../../shared/net/outbox";
import { currentSlot, slots } from "./promptChoice";

const ATTENTION_MS = 5000;

// Keys press the current question's own controls, which know what has been typed and picked so far.
export const currentCard = () => document.querySelector(".prompt.current");
export const answerField = () => currentCard()?.querySelector<HTMLInputElement>("input[data-answer]");

/** Keys typed while the answer to the prompt `after` was unacknowledged. Enter is a line break. */
export const typedAhead = signal({ keys: "", after: "" });
/** The prompt that the DM has just clicked or typed in, and has not answered yet. */
let attended: { id: string; at: number } | null = null;

export function attendTo(id: string | null): void {
  attended = id ? { id, at: performance.now() } : null;
}

effect(() => void (pending.value.length && attendTo(null)));

/** Returns whether the key is handled: buffered for the next field, or dropped with its question. */
export function holdKey({ key, target, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  const elsewhere = isTyping(target) && !(target as HTMLElement).matches("[data-answer]");
  if (elsewhere || ctrlKey || metaKey || altKey) return false;
  const isDigit = /^\d$/.test(key);
  const prompt = currentSlot.value?.prompt;
  if (prompt && sentAbout(prompt)) {
    const { keys } = typedAhead.value;
    const goesOn = /[^\n]$/.test(keys) && [" ", ",", "Enter", "Backspace"].includes(key);
    const more = key === "Backspace" ? keys.slice(0, -1) : keys + key.replace("Enter", "\n");
    if (isDigit || goesOn) typedAhead.value = { keys: more, after: prompt.id };
    return isDigit || goesOn;
  }
  if (!isDigit && key !== "Enter") return false;
  const meant = attended && performance.now() - attended.at < ATTENTION_MS ? attended.id : null;
  if (!meant || slots.value.some((slot) => slot.prompt.id === meant)) {
    // The field of a roll whose answer is queued is hidden, but keeps the focus until the next paint.
    if (isDigit && isTyping(target)) answerField()?.focus();
    attendTo(isDigit ? (prompt?.id ?? null) : null);
    return false;
  }
  attendTo(isDigit ? meant : null);
  const message = "That question was answered or taken back meanwhile, so what you typed was not used.";
  errorNotice.value = { message, cause: null, remedies: [] };
  return true;
}

/** Types the buffered keys into the next question. After a refusal, they are dropped. */
export function useTypedAhead(): void {
  const prompt = currentSlot.value?.prompt;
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
