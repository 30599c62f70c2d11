import type { CombatantView, PromptView, TurnView } from "../../generated/protocol";
import { listed } from "../base/words";
import { rowsOf } from "../net/store";

const MOST_NAMED = 3;

/** A running fight has no round while its initiative is still being rolled. */
export function inRound(turn: TurnView): boolean {
  return turn.phase === "running" && turn.round > 0;
}

export function turnTitle(turn: TurnView): string {
  if (turn.phase === "preparing") return "Getting ready";
  if (turn.phase === "ended") return "The fight is over";
  if (!turn.round) return "Roll for initiative";
  if (turn.name === null || turn.name === "dm") return "DM's turn";
  const sharing = rowsOf(turn.acting);
  return sharing.length > MOST_NAMED ? `Turn of ${namesOf(sharing, 2)}` : `${turn.name}'s turn`;
}

export function namesOf(rows: readonly CombatantView[], most?: number): string {
  return listed(
    rows.map((row) => row.name),
    most,
  );
}

export function nextNames(turn: TurnView): string {
  return namesOf(rowsOf(turn.next), 2);
}

export function askedName(prompt: PromptView): string {
  return prompt.who === "dm" ? "the DM" : prompt.name;
}
