/** The server asks for the rest of a roll in a new prompt. A slot keeps that roll in place on the screen. */
import { encounter } from "../net/store";
import type { Prompt } from "./answers";

export interface PromptSlot {
  /** Unchanged while one question leads to another for the same combatant, as a hit leads to damage. */
  key: number;
  /** Unchanged while the same roll is asked for again, after some of its faces or a change to its dice. */
  roll: number;
  prompt: Prompt;
  /** The prompt's id and its fight's, because a branch has the same prompt ids as its original. */
  id: string;
}

let lastKey = 0;

const isSameRoll = (one: Prompt, other: Prompt) => one.kind === other.kind && one.title === other.title;

export function inSlots(before: readonly PromptSlot[], prompts: readonly Prompt[]): PromptSlot[] {
  const all = prompts.map((prompt) => {
    const key = ++lastKey;
    return { key, roll: key, prompt, id: `${prompt.fight ?? encounter.value}|${prompt.id}` };
  });
  const open = new Map(all.map((slot) => [slot.id, slot]));
  const known = new Set(before.map(({ id }) => id));
  let added = all.filter(({ id }) => !known.has(id));

  const kept = before.flatMap(({ key, roll, prompt, id }) => {
    const still = open.get(id);
    if (still) return { ...still, key, roll };
    const followers = added.filter((slot) => slot.prompt.who === prompt.who);
    const rest = followers.find((slot) => isSameRoll(slot.prompt, prompt));
    const next = rest ?? followers[0];
    added = added.filter((slot) => slot !== next);
    return next ? { ...next, key, roll: rest ? roll : next.roll } : [];
  });
  return [...kept, ...added];
}
