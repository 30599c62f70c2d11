import { useRef } from "preact/hooks";
import type { LineView, LogEntry, TurnSoFar } from "../../../generated/protocol";
import { atEncounter } from "../../../shared/net/http";
import { pending } from "../../../shared/net/outbox";
import { view } from "../../../shared/net/store";
import { useFetched } from "../../../shared/net/useLoaded";

/** The position that a dialog's previews are for. It follows play, so that no preview is out of date. */
export function useAsOf() {
  const now = view.value?.position;
  const asOf = useRef(now);
  // Hold the position while a command is pending: an undo removes the line before the dialog closes.
  if (!pending.value.length) asOf.current = now;
  return asOf.current;
}

function useCurrent<T>(route: string) {
  const asOf = useAsOf();
  const { data, fresh, failure } = useFetched<T>(atEncounter(route), asOf);
  return { data, fresh: fresh && asOf === view.value?.position, failure: failure?.message };
}

/** The corrections and undos that a log line allows. */
export const useLine = (position: number) => useCurrent<LineView>(`log/${position}`);
export const useTurnSoFar = () => useCurrent<TurnSoFar>("turn");

const HEADLINE_KINDS = ["correction", "attack", "use", "saves", "turn"];

/** The line that best sums up a log entry. */
export function headline({ lines }: LogEntry): string {
  return (lines.find((line) => HEADLINE_KINDS.includes(line.kind)) ?? lines[0])?.text ?? "";
}
