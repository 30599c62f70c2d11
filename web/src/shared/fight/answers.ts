import type { AnswerPrompt, AnyCommand, PromptView } from "../../generated/protocol";
import { lastControl } from "../base/input";
import { type Outcomes, pending, send } from "../net/outbox";
import type { OutboxEntry } from "../net/outboxEntries";

/** `fight` is set for a question from another fight than the one on this screen. */
export type Prompt = PromptView & { fight?: string };

export function sendAbout(prompt: Prompt, command: AnyCommand, outcomes?: Outcomes): void {
  send(command, outcomes, lastControl(), prompt.fight);
}

export function answer(prompt: Prompt, fields: Omit<AnswerPrompt, "type">, outcomes?: Outcomes): void {
  sendAbout(prompt, { type: "answer", prompt: prompt.id, ...fields }, outcomes);
}

/** The unanswered command in the outbox that is about this prompt, if there is one. */
export function sentAbout({ id }: Prompt): OutboxEntry | undefined {
  return pending.value.find(
    ({ frame: { command } }) => command && "prompt" in command && command.prompt === id,
  );
}

/** Whether the prompt's whole answer is in the outbox, so that the next question can be shown. */
export function isAnswered(prompt: Prompt): boolean {
  const entry = sentAbout(prompt);
  const command = entry?.listed ? entry.frame.command : undefined;
  if (command?.type !== "answer") return command?.type === "cancel";
  return (command.roll?.length ?? Infinity) >= prompt.dice.length;
}

/** `[6, 6, 8]` as `2d6 + d8`. */
export function diceWords(dice: readonly number[]): string {
  const runs: [count: number, sides: number][] = [];
  for (const sides of dice) {
    const last = runs[runs.length - 1];
    if (last?.[1] === sides) last[0] += 1;
    else runs.push([1, sides]);
  }
  return runs.map(([count, sides]) => `${count > 1 ? count : ""}d${sides}`).join(" + ");
}
