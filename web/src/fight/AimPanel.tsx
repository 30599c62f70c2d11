import { Calculator, Check, Crosshair } from "lucide";
import { useState } from "preact/hooks";
import type { Preview, Row } from "../generated/protocol";
import { send } from "../net/outbox";
import { present } from "../net/store";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { counted } from "../ui/words";
import { AimOptions } from "./AimOptions";
import { type Aiming, declaration, declare, groundFor, isLongRange, pickTarget } from "./aim";
import { Figures } from "./Figure";
import { Health, Name, SideMark } from "./vitals";

function Target({ now, row }: { now: Aiming; row: Row }) {
  const [shown, setShown] = useState<{ for: string; preview?: Preview } | null>(null);
  const several = now.weapon.targets === "foes";
  const picked = now.options.picked.includes(row.id);
  const { cover, distance } = groundFor(now, several ? "" : row.id);
  const ground = [distance !== null && `${distance} ft.`, cover && `${cover} cover`]
    .filter(Boolean)
    .join(", ");
  const command = declaration(now, [row.id]);
  // Modifiers that were worked out for other options would mislead.
  const preview = shown?.for === JSON.stringify(command) ? shown.preview : undefined;

  function toggleModifiers() {
    if (preview) return setShown(null);
    send(
      { ...command, showmods: true },
      { previewed: ([first]) => setShown({ for: JSON.stringify(command), preview: first }) },
    );
  }

  return (
    <li>
      <div class="joined">
        <button
          type="button"
          class="target"
          aria-pressed={several ? picked : undefined}
          onClick={() => pickTarget(now, row.id)}
        >
          {several && picked ? (
            <span class="side picked">
              <Icon of={Check} />
            </span>
          ) : (
            <SideMark row={row} />
          )}
          <span class="target-name">
            <Name name={row.name} />
            {ground && (
              <small>
                {ground}
                {isLongRange(now.weapon, distance) && <b class="warning"> Long range</b>}
              </small>
            )}
          </span>
          <Health row={row} />
        </button>
        {now.weapon.kind === "attack" && (
          <Button
            icon={Calculator}
            label={`Show modifiers against ${row.name}`}
            expanded={!!preview}
            onClick={toggleModifiers}
          />
        )}
      </div>
      {preview && (
        <p class="preview" role="status">
          {preview.text}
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
  return (
    <>
      <ul class="stack tight" aria-label="Targets">
        {[...first, ...others].map((row) => (
          <Target key={row.id} now={now} row={row} />
        ))}
      </ul>
      {others.length < rest.length && (
        <Button tone="quiet" onClick={() => setEveryone(true)}>
          Someone else…
        </Button>
      )}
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
        {[weapon.reach, ...weapon.tags].filter(Boolean).map((tag) => (
          <span key={tag} class="chip">
            {tag}
          </span>
        ))}
      </div>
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
