import { useMemo } from "preact/hooks";
import type { Mark, Marks } from "../../generated/protocol";

const MOST_TICKS = 120;
/** As shares of the track. Marks closer together than this would overlap. */
const LABEL_GAP = 0.1;

function Ruler({ timeline: { marks, position: end } }: { timeline: Marks }) {
  const left = (mark: Mark) => ({ left: `${(100 * mark.position) / end}%` });
  const rounds: Mark[] = [];
  marks.forEach((mark, index) => {
    const before = rounds[rounds.length - 1];
    const clear = !before || (mark.position - before.position) / end >= LABEL_GAP;
    if (mark.round !== marks[index - 1]?.round && clear) rounds.push(mark);
  });
  return (
    <div class="ruler" aria-hidden="true">
      {marks.length <= MOST_TICKS && marks.map((mark) => <i key={mark.position} style={left(mark)} />)}
      {rounds.map((mark) => (
        <b key={mark.position} style={left(mark)}>
          R{mark.round}
        </b>
      ))}
    </div>
  );
}

interface Props {
  timeline: Marks;
  at: number;
  onSeek(position: number): void;
}

export function Scrubber({ timeline, at, onSeek }: Props) {
  const ruler = useMemo(() => <Ruler timeline={timeline} />, [timeline]);
  const mark = timeline.marks.filter(({ position }) => position <= at).pop();
  const turn = mark
    ? `round ${mark.round}, ${mark.turn === "dm" ? "DM" : mark.turn}'s turn`
    : "getting ready";
  return (
    <div class="scrubber">
      <input
        type="range"
        min={0}
        max={timeline.position}
        value={at}
        aria-label="Timeline"
        aria-valuetext={`${at} of ${timeline.position}: ${turn}`}
        onInput={(event) => onSeek(event.currentTarget.valueAsNumber)}
      />
      {ruler}
    </div>
  );
}
