import { Calculator, Crosshair } from "lucide";
import { useState } from "preact/hooks";
import type { CombatantView, Figure } from "../../generated/protocol";
import { counted } from "../base/words";
import { present } from "../net/store";
import { Button } from "../ui/Button";
import { AimOptions } from "./AimOptions";
import { type Aiming, declare, isLongRange, isRolled, pickTarget, positionFor } from "./aim";
import { Chances } from "./Chances";
import { Figures } from "./Figure";
import { attackFigures, type Forecast, unlike, useForecasts } from "./previews";
import { Target } from "./Target";

function wordsOf({ label, value }: Figure): string {
  return `${label} ${value}`;
}

function TargetForecast({ forecast }: { forecast?: Forecast }) {
  if (typeof forecast === "string") return <span class="warning">{forecast}</span>;
  if (forecast?.odds) return <Chances odds={forecast.odds} />;
  // A secret defence leaves no odds to show, so show the attacker's own bonus.
  const bonus = forecast?.figures[0];
  return <span class="cut">{bonus && [wordsOf(bonus), ...forecast.reasons].join(" · ")}</span>;
}

interface CandidateProps {
  now: Aiming;
  row: CombatantView;
  forecast?: Forecast;
  /** The weapon's figures, which are shown above the list of targets. */
  figures: readonly Figure[];
}

function Candidate({ now, row, forecast, figures }: CandidateProps) {
  const [open, setOpen] = useState(false);
  const several = now.weapon.targets === "foes";
  const rolled = isRolled(now);
  const { cover, distance } = positionFor(now, several ? "" : row.id);
  const position = [distance !== null && `${distance} ft.`, cover && `${cover} cover`]
    .filter(Boolean)
    .join(", ");
  const own = unlike(attackFigures(row.id, forecast) ?? [], figures);
  return (
    <li>
      <div class="joined">
        <Target
          row={row}
          picked={several ? now.options.picked.includes(row.id) : undefined}
          onPick={() => pickTarget(now, row.id)}
        >
          {position && (
            <small>
              {position}
              {isLongRange(now.weapon, distance) && <b class="warning"> Long range</b>}
              {own.map((figure) => ` · ${wordsOf(figure)}`)}
            </small>
          )}
          {rolled && (
            <small class="outlook">
              <TargetForecast forecast={forecast} />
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

/** The likely targets, then any others that were asked for. */
function candidates({ actor, weapon, options }: Aiming, everyone: boolean): CombatantView[] {
  const likely = (row: CombatantView) => {
    const opposed = (row.side === "enemies") !== (actor.side === "enemies");
    return !row.defeated && opposed !== (weapon.targets === "friend");
  };
  const first = present.value.filter(likely);
  const rest = present.value.filter((row) => !likely(row));
  const others = everyone || !first.length ? rest : rest.filter((row) => options.picked.includes(row.id));
  return [...first, ...others];
}

/** The options of an attack, then its targets. A tap on a target makes the attack. */
export function AimPanel({ now }: { now: Aiming }) {
  const { weapon, options } = now;
  const [everyone, setEveryone] = useState(false);
  const shown = candidates(now, everyone);
  const { found, figures } = useForecasts(
    now,
    shown.map(({ id }) => id),
  );
  const picked = options.picked.filter((id) => present.value.some((row) => row.id === id));
  return (
    <>
      <div class="row">
        <Figures figures={figures} />
      </div>
      {(weapon.reach || weapon.tags.length > 0) && (
        <p class="hint">{[weapon.reach, ...weapon.tags].filter(Boolean).join(" · ")}</p>
      )}
      {weapon.notes && <p class="hint">{weapon.notes}</p>}
      {weapon.blocked && <p class="warning">{weapon.blocked}</p>}
      <AimOptions now={now} />
      {weapon.targets !== "none" && (
        <>
          <ul class="stack tight" aria-label="Targets">
            {shown.map((row) => (
              <Candidate key={row.id} now={now} row={row} forecast={found[row.id]} figures={figures} />
            ))}
          </ul>
          <div class="row">
            {shown.length < present.value.length && (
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
      )}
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
