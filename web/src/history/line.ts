import { useEffect, useState } from "preact/hooks";
import type { Entry, LineView } from "../generated/protocol";
import { ask, atEncounter, type Failure } from "../net/http";
import { link, view } from "../net/store";

export interface LineState {
  line?: LineView;
  failure?: string;
  /** False while play has moved on and the answer for that has not come. */
  fresh: boolean;
}

/** What can be done about a line. It is asked again as play goes on, so that a preview never lies. */
export function useLine(position: number): LineState {
  const now = view.value?.position;
  const online = link.value === "online";
  const [answer, setAnswer] = useState<{ line?: LineView; failure?: string; asOf?: number }>({});

  useEffect(() => {
    let wanted = true;
    ask<LineView>("GET", atEncounter(`log/${position}`)).then(
      (line) => wanted && setAnswer({ line, asOf: now }),
      (failure: Failure) => wanted && setAnswer({ failure: failure.message }),
    );
    return () => {
      wanted = false;
    };
  }, [position, now, online]);

  return { ...answer, fresh: answer.asOf === now };
}

const TELLING = ["correction", "attack", "use", "saves", "turn"];

/** The one line that best says what an entry was. */
export function headline({ lines }: Entry): string {
  return (lines.find((line) => TELLING.includes(line.kind)) ?? lines[0])?.text ?? "";
}
