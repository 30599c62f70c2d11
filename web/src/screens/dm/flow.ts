import { cancelAim } from "../../shared/fight/aim";
import { send } from "../../shared/net/outbox";
import { view } from "../../shared/net/store";

/** Sends whichever command moves the fight on from its present phase. */
export function advance(): void {
  const turn = view.value?.turn;
  if (!turn || turn.phase === "ended") return;
  cancelAim();
  send({ type: turn.phase === "preparing" ? "start" : turn.paused ? "resume" : "next" });
}

export function togglePause(): void {
  const turn = view.value?.turn;
  if (turn?.phase === "running") send({ type: turn.paused ? "resume" : "pause" });
}

export function undo(): void {
  if (view.value?.history.undo.length) send({ type: "undo" });
}

export function redo(): void {
  if (view.value?.history.redo.length) send({ type: "redo" });
}
