import { Telescope, X } from "lucide";
import { useLayoutEffect } from "preact/hooks";
import type { TurnView } from "../../../generated/protocol";
import { classes } from "../../../shared/base/words";
import { present } from "../../../shared/net/store";
import { Button } from "../../../shared/ui/Button";
import { openForecast } from "./ForecastDialog";
import { failure, isOutdated, pin, pinned, shown, watch } from "./following";
import { Chances } from "./Headline";

function Pinned() {
  useLayoutEffect(watch, []);
  return (
    <section class="forecast-strip" aria-label="Forecast">
      {failure.value ? (
        <p class="hint grow">{failure.value.message}</p>
      ) : (
        <div class={classes("forecast-figures grow", isOutdated.value && "outdated")}>
          <Chances forecast={shown.value?.forecast} />
        </div>
      )}
      <Button icon={Telescope} label="Open the forecast" tone="quiet" onClick={openForecast} />
      <Button icon={X} label="Stop forecasting" tone="quiet" onClick={() => pin(false)} />
    </section>
  );
}

/** Under the initiative order. Once the DM has asked for a forecast, its chances follow every change. */
export function ForecastStrip({ turn }: { turn: TurnView }) {
  return pinned.value && turn.phase !== "ended" && present.value.length > 0 ? <Pinned /> : null;
}
