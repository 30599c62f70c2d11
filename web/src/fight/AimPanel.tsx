import { Calculator, Crosshair } from "lucide";
import { useState } from "preact/hooks";
import type { Row } from "../generated/protocol";
import { present } from "../net/store";
import { Button } from "../ui/Button";
import { counted } from "../ui/words";
import { AimOptions } from "./AimOptions";
import { type Aiming, declare, groundFor, isLongRange, pickTarget } from "./aim";
import { Chances } from "./Chances";
import { Figures } from "./Figure";
import { type Forecast, useForecasts } from "./previews";
import { Target } from "./Target";

function Outlook({ forecast }: { forecast?: Forecast }) {
  if (typeof forecast === "string") return <span class="warning">{forecast}</span>;
  if (forecast?.odds) return <Chances odds={forecast.odds} />;
  // With no odds, because the defence is secret: what the attacker does know.
  const bonus = forecast?.figures[0];
  return <>{bonus && [`${bonus.label} ${bonus.value}`, ...forecast.reasons].join(" · ")}</>;
}

function Candidate({ now, row, forecast }: { now: Aiming; row: Row; forecast?: Forecast }) {
  const [open, setOpen] = useState(false);
  const several = now.weapon.targets === "foes";
  const rolled = now.weapon.kind === "attack" && !several;
  const { cover, distance } = groundFor(now, several ? "" : row.id);
  const ground = [distance !== null && `${distance} ft.`, cover && `${cover} cover`]
    .filter(Boolean)
    .join(", ");
  return (
    <li>
      <div class="joined">
        <Target
          row={row}
          picked={several ? now.options.picked.includes(row.id) : undefined}
          onPick={() => pickTarget(now, row.id)}
        >
          {ground && (
            <small>
              {ground}
              {isLongRange(now.weapon, distance) && <b class="warning"> Long range</b>}
            </small>
          )}
          {rolled && (
            <small class="outlook cut">
              <Outlook forecast={forecast} />
            </small>
          )}
        </Target>
        {rolled && (
          <Button
            icon={Calculator}
            label={`Show modifiers against ${row.name}`}
            expanded={open}
            onClick={() => setOpen(!open)}
          />
        )}
      </div>
      {open && rolled && (
        <p class="preview" role="status">
          {typeof forecast === "string" ? forecast : (forecast?.text ?? "Asking the server…")}
        </p>
      )}
    </li>
  );
}

function Targets({ now }: { now: Aiming }) {
  const [everyone, setEveryone] = useState(false);
  const { actor, weapon, options } = now;
  const likely = (row: Row) => {
    const opposed = (row.side === "enemies") !== (actor.side === "enemies");
    return !row.defeated && opposed !== (weapon.targets === "friend");
  };
  const first = present.value.filter(likely);
  const rest = present.value.filter((row) => !likely(row));
  const others = everyone || !first.length ? rest : rest.filter((row) => options.picked.includes(row.id));
  const shown = [...first, ...others];
  const forecasts = useForecasts(
    now,
    shown.map(({ id }) => id),
  );
  return (
    <>
      <ul class="stack tight" aria-label="Targets">
        {shown.map((row) => (
          <Candidate key={row.id} now={now} row={row} forecast={forecasts[row.id]} />
        ))}
      </ul>
      <div class="row">
        {others.length < rest.length && (
          <Button tone="quiet" class="grow" onClick={() => setEveryone(true)}>
            Someone else…
          </Button>
        )}
        {weapon.target_optional && (
          <Button tone="quiet" class="grow" onClick={() => declare(now, [])}>
            Use with no target
          </Button>
        )}
      </div>
    </>
  );
}

/** The options of an attack, then its targets. A tap on a target makes the attack. */
export function AimPanel({ now }: { now: Aiming }) {
  const { weapon, options } = now;
  const picked = options.picked.filter((id) => present.value.some((row) => row.id === id));
  return (
    <>
      <div class="row">
        <Figures figures={weapon.figures} />
      </div>
      {(weapon.reach || weapon.tags.length > 0) && (
        <p class="hint">{[weapon.reach, ...weapon.tags].filter(Boolean).join(" · ")}</p>
      )}
      {weapon.notes && <p class="hint">{weapon.notes}</p>}
      {weapon.blocked && <p class="warning">{weapon.blocked}</p>}
      <AimOptions now={now} />
      {weapon.targets !== "none" && <Targets now={now} />}
      {weapon.targets === "foes" && (
        <Button
          tone="primary"
          class="sticks"
          icon={Crosshair}
          disabled={!picked.length}
          onClick={() => declare(now, picked)}
        >
          {picked.length ? `Use on ${counted(picked.length, "target")}` : "Pick the targets"}
        </Button>
      )}
      {weapon.targets === "none" && (
        <Button tone="primary" onClick={() => declare(now, [])}>
          Use {weapon.name}
        </Button>
      )}
    </>
  );
}
