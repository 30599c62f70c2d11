import { lowerAim } from "../fight/aim";
import { send } from "../net/outbox";
import { view } from "../net/store";

/** The one thing that moves the fight on from where it stands. */
export function advance(): void {
  const turn = view.value?.turn;
  if (!turn || turn.phase === "ended") return;
  lowerAim();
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
