/** Describes a command in a few words, so that its sender can recognise it in the outbox. */
import type { AnswerPrompt, AnyCommand } from "../../generated/protocol";
import { listed, titled } from "../base/words";
import { isDm, rowOf, rows, view } from "./store";

const VERBS: Partial<Record<AnyCommand["type"], string>> = {
  act: "Stop delaying",
  cancel: "Cancel the question",
  end: "End the fight",
  extra: "Extra damage",
  modify: "Modify the roll",
  reorder: "Move",
};

/** Controls name a combatant or a condition by its id, and a counter by its key. */
function nameOf(id: string): string {
  const effects = [...rows.value.flatMap((row) => row.conditions), ...(view.value?.scene ?? [])];
  return rowOf(id)?.name ?? effects.find((effect) => effect.id === id)?.name ?? id.replace(/_/g, " ");
}

function answerWords({ prompt: id, roll, total, value }: AnswerPrompt): string {
  const prompt = view.value?.prompts.find((one) => one.id === id);
  const option = prompt?.options.find((one) => one.value === value)?.label;
  const said = roll?.join(", ") ?? total ?? option ?? (value === "roll" ? "roll for me" : value);
  return `${prompt?.title ?? "Answer"}: ${said}`;
}

/** The first field that says what the command is about. */
function detailOf(command: AnyCommand): string {
  const fields: Record<string, unknown> = { ...command };
  const found = ["weapon", "counter", "name", "item", "field", "expression", "ability", "length"]
    .map((field) => fields[field])
    .find((value) => typeof value === "string");
  return found ? nameOf(found) : "";
}

function commandWords(command: AnyCommand): string {
  const ids = "targets" in command ? command.targets : "target" in command ? [command.target] : [];
  const whom = listed([...new Set(ids)].flatMap((id) => (id ? nameOf(id) : [])));
  const on = whom && ` on ${whom}`;
  switch (command.type) {
    case "attack":
      return `${command.weapon ?? "Attack"}${on}`;
    case "cast":
      return `${command.spell}${command.slot ? ` (level ${command.slot})` : ""}${on}`;
    case "do":
      return `${titled(command.move)}${on}`;
    case "damage":
      return `${command.amount} damage to ${whom}`;
    case "heal":
      return `${command.amount} healing for ${whom}`;
    case "temp":
      return `${command.amount} temporary hit points for ${whom}`;
    case "next":
      return isDm.value ? "Next turn" : "End turn";
    case "answer":
      return answerWords(command);
  }
  if (command.type === "add" && command.library) return "Add from the library";
  const detail = detailOf(command);
  const verb = VERBS[command.type] ?? titled(command.type);
  return detail ? `${verb} ${detail}${on}` : `${verb} ${whom}`.trim();
}

export function describe(order: AnyCommand | string): string {
  if (typeof order === "string") return order;
  const asked = "prompt" in order ? view.value?.prompts.find(({ id }) => id === order.prompt) : undefined;
  const actor = rowOf(order.actor ?? asked?.who);
  const several = rows.value.filter((row) => row.mine).length > 1;
  return actor && several ? `${actor.name}: ${commandWords(order)}` : commandWords(order);
}
