/** The server asks for the rest of a roll in a new prompt, at the end. On a screen it keeps its place. */
import { encounter } from "../net/store";
import type { Prompt } from "./answers";

export interface Place {
  /** Stays while one question follows from another for the same combatant, as damage does from a hit. */
  key: number;
  /** Stays while the same roll is asked on: after some of its faces, or a change to its dice. */
  roll: number;
  prompt: Prompt;
  /** Of the prompt. A branch has the same prompts as its fight, so the fight is a part of it. */
  id: string;
}

let lastKey = 0;

const isSameRoll = (one: Prompt, other: Prompt) => one.kind === other.kind && one.title === other.title;

export function inPlaces(before: readonly Place[], prompts: readonly Prompt[]): Place[] {
  const all = prompts.map((prompt) => {
    const key = ++lastKey;
    return { key, roll: key, prompt, id: `${prompt.fight ?? encounter.value}|${prompt.id}` };
  });
  const open = new Map(all.map((place) => [place.id, place]));
  const known = new Set(before.map(({ id }) => id));
  let added = all.filter(({ id }) => !known.has(id));

  const kept = before.flatMap(({ key, roll, prompt, id }) => {
    const still = open.get(id);
    if (still) return { ...still, key, roll };
    const followers = added.filter((place) => place.prompt.who === prompt.who);
    const rest = followers.find((place) => isSameRoll(place.prompt, prompt));
    const next = rest ?? followers[0];
    added = added.filter((place) => place !== next);
    return next ? { ...next, key, roll: rest ? roll : next.roll } : [];
  });
  return [...kept, ...added];
}
