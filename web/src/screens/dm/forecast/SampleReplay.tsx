import { ArrowLeft, Lock } from "lucide";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Marks, View } from "../../../generated/protocol";
import { momentTitle, Playback } from "../../../shared/history/Playback";
import { playhead, type Recording } from "../../../shared/history/playhead";
import { ask, withQuery } from "../../../shared/net/http";
import { Button } from "../../../shared/ui/Button";
import { Dialog } from "../../../shared/ui/Dialog";
import { Icon } from "../../../shared/ui/Icon";
import type { Shown } from "./following";

function sample({ fight, tactics, forecast: { at, seed } }: Shown, number: number): Recording {
  const path = (part: string, line?: number) =>
    withQuery(`encounters/${fight}/forecast/${part}`, { at, seed, ...tactics, number, line });
  return {
    timeline: () => ask<Marks>("GET", path("timeline")),
    view: (line) => ask<View>("GET", path("replay", line)),
  };
}

interface Props {
  title: string;
  of: Shown;
  number: number;
  onClose(): void;
}

/** One of a forecast's fights, in the replay. It is stored nowhere, so it cannot be shared or branched. */
export function SampleReplay({ title, of, number, onClose }: Props) {
  const head = useMemo(() => playhead(sample(of, number), 0), [of, number]);
  useLayoutEffect(head.start, [head]);
  return (
    <div class="replay">
      <Dialog title={`Forecast: ${title.toLowerCase()}`} onClose={onClose}>
        <div class="replay-head">
          <div class="grow">
            <h3 class="cut">{momentTitle(head)}</h3>
            <p class="replay-onlookers">
              <Icon of={Lock} /> Only you see this. None of it has happened
            </p>
          </div>
          <Button icon={ArrowLeft} tone="quiet" onClick={onClose}>
            Back to the forecast
          </Button>
        </div>
        <Playback head={head} />
      </Dialog>
    </div>
  );
}
