import type { Entry, LineView } from "../generated/protocol";
import { atEncounter } from "../net/http";
import { useFetched } from "../net/loaded";
import { view } from "../net/store";

/** What can be done about a line. It is asked again as play goes on, so that a preview never lies. */
export function useLine(position: number) {
  const { data, fresh, failure } = useFetched<LineView>(atEncounter(`log/${position}`), view.value?.position);
  return { line: data, fresh, failure: failure?.message };
}

const TELLING = ["correction", "attack", "use", "saves", "turn"];

/** The one line that best says what an entry was. */
export function headline({ lines }: Entry): string {
  return (lines.find((line) => TELLING.includes(line.kind)) ?? lines[0])?.text ?? "";
}
