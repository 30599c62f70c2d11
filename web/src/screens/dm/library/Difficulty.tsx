import type { DifficultyView } from "../../../generated/protocol";
import { atEncounter, withQuery } from "../../../shared/net/http";
import { view } from "../../../shared/net/store";
import { useFetched } from "../../../shared/net/useLoaded";
import { Button } from "../../../shared/ui/Button";
import { openDialog } from "../../../shared/ui/Dialog";
import { characters, Levels } from "./Levels";

/** The bar runs past the last threshold, so that a fight beyond that threshold is visibly so. */
const HEADROOM = 1.25;

function Meter({ rated }: { rated: DifficultyView }) {
  const whole = HEADROOM * Math.max(1, ...rated.thresholds.map(({ points }) => points));
  const share = (points: number) => `${Math.min(100, (100 * points) / whole)}%`;
  return (
    <span class="meter" aria-hidden="true">
      <span class="meter-fill" style={{ width: share(rated.points) }} />
      {rated.thresholds.map(({ label, points }) => (
        <span key={label} class="meter-mark" style={{ width: share(points) }}>
          {label}
        </span>
      ))}
    </span>
  );
}

function useRating(query: { entry?: string; count?: number } | null): DifficultyView | undefined {
  const path = query && withQuery(atEncounter("difficulty"), query);
  const { data } = useFetched<DifficultyView>(path, view.value?.position);
  return data?.text ? data : undefined;
}

interface Props {
  title: string;
  rated: DifficultyView;
  /** Called once the characters' levels have been entered. */
  onBack?(): void;
}

function Rating({ title, rated, onBack }: Props) {
  const { label, rank, points, thresholds, missing, text, credit } = rated;
  return (
    <fieldset class="difficulty" aria-label={title} data-rank={label && rank} title={`${text} ${credit}`}>
      <p class="cut">
        <small>{title}</small> <strong>{label || "Not rated"}</strong>{" "}
        <small>{points.toLocaleString("en")} XP</small>
      </p>
      {missing.length ? <p class="missing">{missing.join(" ")}</p> : <Meter rated={rated} />}
      {!thresholds.length && characters().length > 0 && (
        <Button onClick={() => openDialog(<Levels onDone={onBack} />)}>Give levels</Button>
      )}
    </fieldset>
  );
}

export function Difficulty() {
  const rated = useRating({});
  return rated ? <Rating title="Difficulty" rated={rated} /> : null;
}

/** The fight as it stands, and as it would be with `count` of this entry. */
export function Ratings({ entry, count, onBack }: { entry?: string; count: number } & Pick<Props, "onBack">) {
  const now = useRating({});
  const then = useRating(entry ? { entry, count } : null);
  // If both ratings lack the same data, say so once.
  const twice = then?.missing.length && now?.missing.length;
  return (
    <>
      {now && !twice && <Rating title="Now" rated={now} onBack={onBack} />}
      {then && <Rating title="With these" rated={then} onBack={onBack} />}
    </>
  );
}
