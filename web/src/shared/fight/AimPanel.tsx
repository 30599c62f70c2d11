import { BookOpen, Calculator, Crosshair, Minus, Sparkles, Star } from "lucide";
import { useState } from "preact/hooks";
import type { CombatantView, Figure } from "../../generated/protocol";
import { capital, counted } from "../base/words";
import { isDm, present, rowOf } from "../net/store";
import { Button } from "../ui/Button";
import { AimOptions } from "./AimOptions";
import {
  type Aiming,
  adjustAim,
  dartsToGive,
  declare,
  isLongRange,
  isRolled,
  isShared,
  pickTarget,
  positionFor,
  takeDartBack,
} from "./aim";
import { Chances, percent } from "./Chances";
import { EntryChoiceFields } from "./EntryChoices";
import { EntryReading, LeftToTable } from "./EntryText";
import { gistOf } from "./entries";
import { Figures } from "./Figure";
import { isStarred, toggleStar } from "./favourites";
import { attackFigures, type Forecast, unlike, useForecasts } from "./previews";
import { Target } from "./Target";

function wordsOf({ label, value }: Figure): string {
  return `${label} ${value}`;
}

function TargetForecast({ now, forecast }: { now: Aiming; forecast?: Forecast }) {
  if (typeof forecast === "string") return <span class="warning">{forecast}</span>;
  if (forecast?.odds) return <Chances odds={forecast.odds} />;
  if (now.weapon.kind === "save") {
    if (typeof forecast?.fails !== "number") return null;
    return (
      <span class="chances">
        <b>{percent(forecast.fails)}</b> {["to fail", ...forecast.reasons].join(" · ")}
      </span>
    );
  }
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
  const given = now.options.picked.filter((id) => id === row.id).length;
  // Players do not know a foe's saves, so no line is kept for odds that will not come.
  const hasOutlook = rolled && (now.weapon.kind === "attack" || isDm.value || row.side === "players");
  const own = unlike(attackFigures(row.id, forecast) ?? [], figures);
  return (
    <li>
      <div class="joined">
        <Target
          row={row}
          picked={several ? now.options.picked.includes(row.id) : undefined}
          darts={isShared(now) ? given : undefined}
          onPick={() => pickTarget(now, row.id)}
        >
          {position && (
            <small>
              {position}
              {isLongRange(now.weapon, distance) && <b class="warning"> Long range</b>}
              {own.map((figure) => ` · ${wordsOf(figure)}`)}
            </small>
          )}
          {(hasOutlook || (now.use && typeof forecast === "string")) && (
            <small class="outlook">
              <TargetForecast now={now} forecast={forecast} />
            </small>
          )}
        </Target>
        {isShared(now) && given > 0 && (
          <Button
            icon={Minus}
            label={`One fewer for ${row.name}`}
            repeatable
            onClick={() => takeDartBack(now, row.id)}
          />
        )}
        {hasOutlook && (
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
function candidates({ actor, weapon, options, use }: Aiming, everyone: boolean): CombatantView[] {
  const affects = use?.usage.affects ?? weapon.targets;
  const standing = present.value.filter((row) => !row.defeated);
  const foes = standing.filter((row) => (row.side === "enemies") !== (actor.side === "enemies"));
  const friends = standing.filter((row) => !foes.includes(row));
  const first = affects === "any" ? [...foes, ...friends] : affects === "friend" ? friends : foes;
  const rest = present.value.filter((row) => !first.includes(row));
  const isOffered = ({ id }: CombatantView) =>
    options.picked.includes(id) || (!first.length && id !== actor.id);
  const others = everyone ? rest : rest.filter(isOffered);
  return [...first, ...others];
}

/** What a spell or a feature is, with its star and, on request, its text. */
function EntryHead({ now: { actor, weapon, options } }: { now: Aiming }) {
  const [reading, setReading] = useState(false);
  return (
    <>
      <div class="entry-tools">
        <p class="hint">{capital(weapon.tags.join(" · "))}</p>
        {options.command === "cast" && (
          <Button
            icon={Star}
            label="Favourite"
            tone="quiet"
            class="star"
            pressed={isStarred(actor, weapon.name)}
            onClick={() => toggleStar(actor, weapon.name)}
          />
        )}
        <Button
          icon={BookOpen}
          label={`Read ${weapon.name}`}
          tone="quiet"
          expanded={reading}
          onClick={() => setReading(!reading)}
        />
      </div>
      {reading ? <EntryReading row={actor} name={weapon.name} /> : <LeftToTable left={weapon.entry?.left} />}
    </>
  );
}

export const verbOf = ({ options }: Aiming) => (options.command === "cast" ? "Cast" : "Use");

function confirmWords(now: Aiming, picked: string[]): string {
  const { times = 1 } = now.use ?? {};
  const limit = now.most < Infinity ? `Pick up to ${now.most} targets` : "Pick the targets";
  if (!picked.length) return times > 1 ? `Pick one target, or share out ${times}` : limit;
  if (dartsToGive(now)) return `Give out ${dartsToGive(now)} more`;
  const distinct = [...new Set(picked)];
  if (times > 1 && distinct.length === 1) return `${verbOf(now)}: all ${times} on ${rowOf(picked[0])?.name}`;
  const room = times === 1 && now.most < Infinity ? ` of ${now.most}` : "";
  return `${verbOf(now)} on ${room ? `${distinct.length}${room} targets` : counted(distinct.length, "target")}`;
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
  const isAttack = options.command === "attack";
  const refusal = now.use && typeof found[""] === "string" ? found[""] : "";
  const allFit = now.use && !isShared(now) && shown.length > 1 && shown.length <= now.most;
  return (
    <>
      <div class="aim-part">
        {!isAttack && <EntryHead now={now} />}
        {now.use && <EntryChoiceFields row={now.actor} use={now.use} onChange={adjustAim} />}
        {(isAttack || weapon.entry?.gist || figures.length > 0) && (
          <div class="row aim-figures">
            <Figures figures={figures} />
            {now.use && !figures.length && <p class="hint">{gistOf(now.use)}</p>}
          </div>
        )}
        {isAttack && <LeftToTable left={weapon.entry?.left} />}
        {isAttack && (weapon.reach || weapon.tags.length > 0) && (
          <p class="hint">{[weapon.reach, ...weapon.tags].filter(Boolean).join(" · ")}</p>
        )}
        {weapon.notes && <p class="hint">{weapon.notes}</p>}
        {(refusal || weapon.blocked) && <p class="warning">{refusal || weapon.blocked}</p>}
        <AimOptions now={now} />
      </div>
      <div class="aim-part">
        {weapon.targets !== "none" && (
          <>
            <ul class="stack tight" aria-label="Targets">
              {shown.map((row) => (
                <Candidate key={row.id} now={now} row={row} forecast={found[row.id]} figures={figures} />
              ))}
            </ul>
            <div class="row aim-more">
              {allFit && (
                <Button
                  tone="quiet"
                  class="grow"
                  onClick={() => adjustAim({ picked: shown.map(({ id }) => id) })}
                >
                  All of these
                </Button>
              )}
              {shown.length < present.value.length && (
                <Button tone="quiet" class="grow" onClick={() => setEveryone(true)}>
                  Someone else…
                </Button>
              )}
              {weapon.target_optional && (
                <Button tone="quiet" class="grow" onClick={() => declare(now, [])}>
                  {isAttack ? "Use with no target" : "No target"}
                </Button>
              )}
            </div>
          </>
        )}
        {weapon.targets === "foes" && (
          <Button
            tone="primary"
            class="sticks"
            icon={isAttack ? Crosshair : Sparkles}
            disabled={!picked.length || dartsToGive(now) > 0}
            onClick={() => declare(now, picked)}
          >
            {confirmWords(now, picked)}
          </Button>
        )}
        {weapon.targets === "none" && (
          <Button tone="primary" onClick={() => declare(now, [])}>
            {verbOf(now)} {weapon.name}
          </Button>
        )}
      </div>
    </>
  );
}
