import { SlidersHorizontal } from "lucide";
import { useState } from "preact/hooks";
import { isDm } from "../net/store";
import { Button } from "../ui/Button";
import { type Choices, Segmented, Select, Switch } from "../ui/fields";
import { wholeNumber } from "../ui/words";
import { type Aiming, adjustAim, type Cover, type Flag, isLongRange } from "./aim";

export const EDGES = [
  ["", "Normal"],
  ["advantage", "Advantage"],
  ["disadvantage", "Disadvantage"],
] as const;

export const COVERS: Choices<Cover> = [
  ["", "None"],
  ["half", "Half"],
  ["three-quarters", "¾"],
];

export const WAYS = [
  ["", "As usual"],
  ["auto", "Roll for me"],
  ["manual", "Real dice"],
] as const;

const FLAGS: Choices<Flag> = [
  ["offhand", "Off hand"],
  ["opportunity", "Opportunity"],
  ["approach", "On approach"],
  ["charge", "Charge"],
  ["stay_hidden", "Stay hidden"],
];

function MoreOptions({ now: { options, actor, weapon } }: { now: Aiming }) {
  const supplies = actor.supplies.filter((supply) => supply.name !== weapon.ammo);
  return (
    <>
      <Segmented label="Dice" value={options.dice} choices={WAYS} onChange={(dice) => adjustAim({ dice })} />
      <div class="pair">
        <label class="field">
          <span>Bonus</span>
          <input
            value={options.bonus}
            placeholder="2 or 1d4"
            onInput={(event) => adjustAim({ bonus: event.currentTarget.value })}
          />
        </label>
        {weapon.ammo && supplies.length > 0 && (
          <Select
            label="Ammunition"
            value={options.ammo}
            choices={[["", weapon.ammo], ...supplies.map(({ name, label }) => [name, label] as const)]}
            onChange={(ammo) => adjustAim({ ammo })}
          />
        )}
      </div>
      <div class="pair">
        {FLAGS.filter(([flag]) => flag !== "stay_hidden" || (isDm.value && actor.hidden)).map(
          ([flag, label]) => (
            <Switch
              key={flag}
              label={label}
              on={!!options.flags[flag]}
              onChange={(on) => adjustAim({ flags: { ...options.flags, [flag]: on } })}
            />
          ),
        )}
      </div>
    </>
  );
}

export function AimOptions({ now }: { now: Aiming }) {
  const { options, actor, weapon } = now;
  // Whether a hidden attacker is revealed must not be decided out of sight.
  const [more, setMore] = useState(actor.hidden);
  if (weapon.kind === "healing" || weapon.kind === "other") {
    return (
      <Segmented label="Dice" value={options.dice} choices={WAYS} onChange={(dice) => adjustAim({ dice })} />
    );
  }
  return (
    <>
      {weapon.kind === "attack" && (
        <Segmented
          label="Roll"
          value={options.edge}
          choices={EDGES}
          onChange={(edge) => adjustAim({ edge })}
        />
      )}
      <div class="aim-ground">
        <Segmented
          label="Cover"
          value={options.cover}
          choices={COVERS}
          onChange={(cover) => adjustAim({ cover })}
        />
        <label class="field">
          <span>Feet away</span>
          <input
            inputMode="numeric"
            value={options.distance ?? ""}
            onInput={({ currentTarget: field }) => {
              field.value = field.value.replace(/\D/g, "").slice(0, 6);
              adjustAim({ distance: field.value });
            }}
          />
        </label>
        <Button
          icon={SlidersHorizontal}
          label="More options"
          expanded={more}
          onClick={() => setMore(!more)}
        />
      </div>
      {isLongRange(weapon, wholeNumber(options.distance ?? "")) && (
        <p class="warning" role="status">
          Long range: beyond {weapon.long_range} ft.
        </p>
      )}
      {more && <MoreOptions now={now} />}
    </>
  );
}
