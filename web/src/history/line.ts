import { useRef } from "preact/hooks";
import type { Entry, LineView, TurnSoFar } from "../generated/protocol";
import { atEncounter } from "../net/http";
import { useFetched } from "../net/loaded";
import { pending } from "../net/outbox";
import { view } from "../net/store";

/** The position that a dialog's questions are about. They are asked again as play goes on, so that no preview lies. */
export function useAsOf() {
  const now = view.value?.position;
  const asOf = useRef(now);
  // An undo's update comes before its answer closes the dialog, and by then the line is gone.
  if (!pending.value.length) asOf.current = now;
  return asOf.current;
}

function useCurrent<T>(route: string) {
  const asOf = useAsOf();
  const { data, fresh, failure } = useFetched<T>(atEncounter(route), asOf);
  return { data, fresh: fresh && asOf === view.value?.position, failure: failure?.message };
}

/** What can be done about a line. */
export const useLine = (position: number) => useCurrent<LineView>(`log/${position}`);
export const useTurnSoFar = () => useCurrent<TurnSoFar>("turn");

const TELLING = ["correction", "attack", "use", "saves", "turn"];

/** The one line that best says what an entry was. */
export function headline({ lines }: Entry): string {
  return (lines.find((line) => TELLING.includes(line.kind)) ?? lines[0])?.text ?? "";
}
