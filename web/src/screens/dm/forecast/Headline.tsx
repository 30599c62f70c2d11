import type { Forecast } from "../../../generated/protocol";
import { isOutdated, shown } from "./following";

/** A chance that is not quite 0 or 1 never reads as impossible or certain. */
export function percent(chance: number): string {
  const whole = Math.round(100 * chance);
  if (whole === 0 && chance > 0) return "<1%";
  return whole === 100 && chance < 1 ? ">99%" : `${whole}%`;
}

const width = (share: number) => `${100 * Math.max(0, Math.min(1, share))}%`;

/** Margins are rounded up, so that they never claim too much. */
const roundedUp = (margin: number) => (Math.ceil(10 * margin) / 10).toFixed(1);

/** Shares run from 0 to 1. A line across the bar marks the `range`. */
export function Bar({ share, range }: { share: number; range?: [low: number, high: number] }) {
  return (
    <span class="forecast-bar" aria-hidden="true">
      <i style={{ width: width(share) }} />
      {range && <i class="range" style={{ left: width(range[0]), right: width(1 - range[1]) }} />}
    </span>
  );
}

const CHANCES = [
  ["party_wins", "Party wins"],
  ["someone_falls", "Someone falls"],
  ["someone_dies", "Someone dies"],
] as const;

/** The three chances, each with its margin as a number and as a range on its bar. */
export function Chances({ forecast }: { forecast?: Forecast }) {
  return (
    <>
      {CHANCES.map(([name, label]) => {
        const chance = forecast?.[name] ?? 0;
        const margin = forecast?.margins[name] ?? 0;
        return (
          <fieldset key={name} class="forecast-figure" data-figure={name} aria-label={label}>
            <small>{label}</small>
            <p>
              <strong>{forecast ? percent(chance) : "–"}</strong>{" "}
              {forecast && (
                <small>±{margin < 0.0995 ? roundedUp(100 * margin) : Math.ceil(100 * margin)}</small>
              )}
            </p>
            <Bar share={chance} range={[chance - margin, chance + margin]} />
          </fieldset>
        );
      })}
    </>
  );
}

export function Rounds({ forecast }: { forecast?: Forecast }) {
  const spread = forecast?.rounds ?? [];
  const first = spread[0]?.rounds ?? 0;
  const last = spread[spread.length - 1]?.rounds ?? 0;
  const tallest = Math.max(...spread.map(({ chance }) => chance));
  const chanceOf = (rounds: number) => spread.find((one) => one.rounds === rounds)?.chance ?? 0;
  const all = Array.from({ length: last - first + 1 }, (_, step) => first + step);
  return (
    <fieldset class="forecast-figure rounds" aria-label="Rounds">
      <small>Rounds</small>
      <p>
        <strong>{forecast?.mean_rounds.toFixed(1) ?? "–"}</strong>{" "}
        {forecast && <small>±{roundedUp(forecast.margins.mean_rounds)}</small>}
      </p>
      {forecast && (
        <div class="forecast-rounds" role="img" aria-label={`From ${first} to ${last} rounds`}>
          <div>
            {all.map((rounds) => (
              <i
                key={rounds}
                title={`${rounds}: ${percent(chanceOf(rounds))}`}
                style={{ height: width(chanceOf(rounds) / tallest) }}
              />
            ))}
          </div>
          <small>{first}</small>
          <small>{last}</small>
        </div>
      )}
    </fieldset>
  );
}

export function Progress() {
  const forecast = isOutdated.value ? undefined : shown.value?.forecast;
  const count = (fights: number) => fights.toLocaleString("en");
  if (!forecast) return <small class="forecast-progress">Playing…</small>;
  const { fights, planned } = forecast;
  return (
    <small class="forecast-progress">
      {fights < planned && <progress value={fights} max={planned} aria-label="Fights played" />}
      {fights < planned ? `${count(fights)} of ${count(planned)}` : count(fights)} fights
    </small>
  );
}
