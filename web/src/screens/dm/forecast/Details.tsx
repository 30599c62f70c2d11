import type { CharacterForecast, Forecast } from "../../../generated/protocol";
import { rowOf } from "../../../shared/net/store";
import { Section } from "../../../shared/ui/fields";
import { Portrait } from "../../../shared/ui/Portrait";
import { Bar, percent } from "./Headline";

function Who({ id, name }: { id: string; name: string }) {
  const row = rowOf(id);
  return (
    <span class="forecast-who">
      {row && <Portrait of={row} />}
      <span>{name}</span>
    </span>
  );
}

function Character({ who }: { who: CharacterForecast }) {
  const whole = Math.max(1, who.max_hit_points, who.high);
  const spent = who.spent.filter(({ mean }) => mean >= 0.05);
  return (
    <tr>
      <th scope="row">
        <Who {...who} />
      </th>
      <td class="forecast-health">
        <p>
          <b>{Math.round(who.mean_hit_points)}</b>
          <small>/{who.max_hit_points}</small>{" "}
          <small class="likely">{who.low < who.high && `${who.low} to ${who.high}`}</small>
        </p>
        <Bar share={who.mean_hit_points / whole} range={[who.low / whole, who.high / whole]} />
      </td>
      <td class="chance">{percent(who.falls)}</td>
      <td class="chance">{percent(who.dies)}</td>
      <td class="forecast-spent">
        {spent.map(({ name, mean }) => (
          <span key={name}>
            {name} <b>{mean.toFixed(1)}</b>{" "}
          </span>
        ))}
        {!spent.length && "Nothing"}
      </td>
    </tr>
  );
}

export function Characters({ forecast }: { forecast: Forecast }) {
  return (
    <Section title="The party at the end">
      <table class="forecast-party">
        <thead>
          <tr>
            <th scope="col">
              <span class="unseen">Character</span>
            </th>
            <th scope="col">Hit points</th>
            <th scope="col" class="chance">
              Falls
            </th>
            <th scope="col" class="chance">
              Dies
            </th>
            <th scope="col" class="forecast-spent">
              Spends, on average
            </th>
          </tr>
        </thead>
        <tbody>
          {forecast.characters.map((who) => (
            <Character key={who.id} who={who} />
          ))}
        </tbody>
      </table>
      <p class="hint">Hit points are the average, with the range of 8 fights in 10.</p>
    </Section>
  );
}

export function Damage({ forecast: { damage } }: { forecast: Forecast }) {
  const most = Math.max(1, ...damage.map(({ mean }) => mean));
  return (
    <Section title="Damage dealt in a fight">
      <ul class="forecast-damage" aria-label="Damage dealt">
        {damage.map(({ id, name, side, mean }) => (
          <li key={id} data-side={side}>
            <Who id={id} name={name} />
            <Bar share={mean / most} />
            <b>{Math.round(mean).toLocaleString("en")}</b>
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function Assumed({ forecast: { assumptions, unused } }: { forecast: Forecast }) {
  return (
    <div class="forecast-notes">
      <Section title="Assumed">
        <ul aria-label="Assumed">
          {assumptions.map((text) => (
            <li key={text}>{text}</li>
          ))}
        </ul>
      </Section>
      <Section title="Never used">
        <ul aria-label="Never used">
          {unused.map(({ name, abilities }) => (
            <li key={`${name} ${abilities}`}>
              <b>{name}:</b> {abilities.join(", ")}
            </li>
          ))}
          {!unused.length && <li>Every ability was used in some fight.</li>}
        </ul>
      </Section>
    </div>
  );
}
