import { History, Lock, Telescope } from "lucide";
import { useLayoutEffect } from "preact/hooks";
import type { SampleFight } from "../../../generated/protocol";
import { classes, counted } from "../../../shared/base/words";
import { openLoaded } from "../../../shared/history/open";
import { Button } from "../../../shared/ui/Button";
import { Dialog, openDialog } from "../../../shared/ui/Dialog";
import { Segmented } from "../../../shared/ui/fields";
import { Icon } from "../../../shared/ui/Icon";
import { Stepper } from "../../../shared/ui/Stepper";
import { Assumed, Characters, Damage } from "./Details";
import {
  failure,
  isOutdated,
  pin,
  type Shown,
  setTactics,
  shown,
  tactics,
  tryAgain,
  watch,
} from "./following";
import { Chances, Progress, percent, Rounds } from "./Headline";

const MOST_CAUGHT = 20;
const ENEMIES = [
  ["spread", "Spread their attacks"],
  ["focus", "Focus fire"],
] as const;
const PARTY = [
  ["spend", "Spends resources"],
  ["save", "Saves them"],
] as const;
const ENDINGS = { won: "Won in", lost: "Lost in", "cut-off": "Cut off after" };

export function openForecast(): void {
  pin(true);
  openDialog(<ForecastDialog />);
}

export function ForecastButton() {
  return (
    <Button icon={Telescope} shortcut="W" onClick={openForecast}>
      Forecast the fight
    </Button>
  );
}

function Tactics() {
  const { enemies, party, area } = tactics.value;
  return (
    <div class="forecast-tactics">
      <Segmented
        label="Enemies"
        choices={ENEMIES}
        value={enemies}
        onChange={(enemies) => setTactics({ enemies })}
      />
      <Segmented
        label="The party"
        choices={PARTY}
        value={party}
        onChange={(party) => setTactics({ party })}
      />
      <Stepper
        label="Caught by an area"
        value={area}
        most={MOST_CAUGHT}
        onChange={(area) => setTactics({ area: Math.max(1, area) })}
      />
    </div>
  );
}

function Sample({ title, of, fight }: { title: string; of: Shown; fight: SampleFight }) {
  const losses = [fight.fell && `${fight.fell} fell`, fight.died && `${fight.died} died`].filter(Boolean);
  const replay = () =>
    openLoaded(async () => {
      const { SampleReplay } = await import("./SampleReplay");
      return <SampleReplay title={title} of={of} number={fight.number} onClose={openForecast} />;
    });
  return (
    <Button icon={History} class="forecast-sample" onClick={replay}>
      {title}{" "}
      <small>
        {ENDINGS[fight.ending]} {counted(fight.rounds, "round")}; {losses.join(", ") || "nobody fell"}
      </small>
    </Button>
  );
}

function Picture({ of }: { of: Shown | null }) {
  const forecast = of?.forecast;
  const isBusy = isOutdated.value || forecast?.fights !== forecast?.planned;
  return (
    <div class={classes("stack forecast-picture", isOutdated.value && "outdated")} aria-busy={isBusy}>
      <div class="forecast-figures">
        <Chances forecast={forecast} />
        <Rounds forecast={forecast} />
      </div>
      {of && forecast && (
        <>
          <div class="forecast-samples">
            <Sample title="A typical fight" of={of} fight={forecast.typical} />
            <Sample title="The worst fight" of={of} fight={forecast.worst} />
          </div>
          {forecast.cut_off > 0 && (
            <p class="warning">{percent(forecast.cut_off)} of the fights were cut off, with no winner.</p>
          )}
          <div class="forecast-details">
            <Characters forecast={forecast} />
            <Damage forecast={forecast} />
          </div>
          <Assumed forecast={forecast} />
        </>
      )}
    </div>
  );
}

function ForecastDialog() {
  useLayoutEffect(watch, []);
  const status = (
    <p class="forecast-status">
      {!failure.value && <Progress />}
      <small>
        <Icon of={Lock} /> Only you see this
      </small>
    </p>
  );
  return (
    <div class="forecast">
      <Dialog title="Forecast" tools={status}>
        <Tactics />
        {failure.value ? (
          <div class="row spread" role="alert">
            <p class="warning">{failure.value.message}</p>
            {failure.value.code !== "not-allowed" && <Button onClick={tryAgain}>Try again</Button>}
          </div>
        ) : (
          <Picture of={shown.value} />
        )}
      </Dialog>
    </div>
  );
}
