import { SlidersHorizontal, Square, SquareCheck } from "lucide";
import { useState } from "preact/hooks";
import type { WordSwitch } from "../../generated/protocol";
import { toggled, wholeNumber } from "../base/words";
import { isDm, present } from "../net/store";
import { Button } from "../ui/Button";
import { type Choices, choicesOf, Segmented, Select, Switch } from "../ui/fields";
import { AdvantageControls } from "./AdvantageControls";
import { type Aiming, adjustAim, type Cover, chooseAmmo, chosenFor, isLongRange, isOffTurn } from "./aim";
import { loadOf, stockLabel } from "./ammunition";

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

function Flag({ now: { options }, name, label }: { now: Aiming; name: string; label: string }) {
  return (
    <Switch
      label={label}
      on={!!options.flags[name]}
      onChange={(on) => adjustAim({ flags: { ...options.flags, [name]: on } })}
    />
  );
}

/** Offers the rules' kinds of ammunition or, if there are none, the attacker's other supplies. */
function Ammunition({ now: { options, actor, weapon } }: { now: Aiming }) {
  const supplies = actor.supplies.map(({ name, label }) => ({ value: name, label }));
  const kinds = weapon.ammunition.length ? weapon.ammunition : weapon.ammo ? supplies : [];
  const others = kinds.filter(({ value }) => value !== weapon.ammo);
  if (!others.length) return null;
  const own = weapon.ammo ? stockLabel(actor, { value: weapon.ammo, label: weapon.ammo }) : "The usual";
  const about = weapon.ammunition.find(({ value }) => value === options.ammo)?.about;
  return (
    <div class="stack tight">
      <Select
        label="Ammunition"
        value={options.ammo}
        choices={[
          ["", loadOf(actor, weapon) ? "As loaded" : own],
          ...others.map((kind) => [kind.value, stockLabel(actor, kind)] as const),
        ]}
        onChange={chooseAmmo}
      />
      {about && <p class="about">{about}</p>}
    </div>
  );
}

/** A weapon that holds a load gets its ammunition when it is reloaded, not at each shot. */
function picksEachShot({ actor, weapon }: Aiming): boolean {
  return weapon.ammunition.length > 0 && !loadOf(actor, weapon);
}

function Way({ now: { options } }: { now: Aiming }) {
  return (
    <Segmented label="Dice" value={options.dice} choices={WAYS} onChange={(dice) => adjustAim({ dice })} />
  );
}

function MoreOptions({ now }: { now: Aiming }) {
  return (
    <>
      <Way now={now} />
      <div class="pair">
        {now.weapon.modifiable && (
          <label class="field">
            <span>Bonus</span>
            <input
              value={now.options.bonus}
              placeholder="2 or 1d4"
              onInput={(event) => adjustAim({ bonus: event.currentTarget.value })}
            />
          </label>
        )}
        {!picksEachShot(now) && <Ammunition now={now} />}
      </div>
    </>
  );
}

/** Whom a choice such as Careful Spell is for. One who is chosen becomes a target of the spell too. */
function ChoiceTargets({ now, choice, words }: { now: Aiming; choice: WordSwitch; words: string }) {
  const { actor, options } = now;
  const { value, label, targets: most = 0, for_foes = false } = choice;
  const chosen = chosenFor(words, options.picked);
  const offered = present.value.filter(
    ({ side, defeated }) => !defeated && ((side === "enemies") !== (actor.side === "enemies")) === for_foes,
  );

  function choose(id: string) {
    const ids = toggled(chosen, id).slice(-most);
    const isNew = ids.includes(id) && !options.picked.includes(id);
    adjustAim({
      said: options.said.map((one) => (one === words ? [value, ...ids].join(":") : one)),
      picked: isNew ? [...options.picked, id] : options.picked,
    });
  }

  return (
    <fieldset class="field">
      <legend>
        {label} is for {most > 1 ? `up to ${most}` : "one"}
      </legend>
      <div class="segmented">
        {offered.map(({ id, name }) => (
          <button key={id} type="button" aria-pressed={chosen.includes(id)} onClick={() => choose(id)}>
            {name}
          </button>
        ))}
      </div>
      {!chosen.length && (
        <small>
          Or else the first {for_foes ? "foe" : "friend"}
          {most > 1 && "s"} that you target.
        </small>
      )}
    </fieldset>
  );
}

/** The table's word on what only it can see, and whatever else can be added to this use. */
function Words({ now }: { now: Aiming }) {
  const { actor, weapon, options } = now;
  const offered = actor.switches.filter(({ entries }) => entries.includes(weapon.name));
  if (!offered.length) return null;
  const saidOf = (value: string) => options.said.find((words) => words.split(":")[0] === value);
  const say = (value: string, words?: string) =>
    adjustAim({ said: [...options.said.filter((one) => one !== saidOf(value)), ...(words ? [words] : [])] });
  return (
    <>
      <fieldset class="row options" aria-label="With">
        {offered.map(({ value, label, about }) => (
          <Button
            key={value}
            icon={saidOf(value) ? SquareCheck : Square}
            class="grow"
            pressed={!!saidOf(value)}
            onClick={() => say(value, saidOf(value) ? undefined : value)}
          >
            {label} {about && <small>{about}</small>}
          </Button>
        ))}
      </fieldset>
      {offered.map((choice) => {
        const words = choice.targets && weapon.targets === "foes" ? saidOf(choice.value) : undefined;
        return words && <ChoiceTargets key={choice.value} now={now} choice={choice} words={words} />;
      })}
      {offered.map(
        ({ value, label, options: ways }) =>
          ways &&
          saidOf(value) && (
            <Segmented
              key={value}
              label={label}
              value={saidOf(value)?.split(":")[1] ?? ways[0]}
              choices={choicesOf(ways)}
              onChange={(way) => say(value, `${value}:${way}`)}
            />
          ),
      )}
    </>
  );
}

/** A spell's or a feature's sheet keeps all but the words folded, so that its targets are in view. */
export function AimOptions({ now }: { now: Aiming }) {
  const { kind } = now.weapon;
  const about = {
    attack: "Advantage, cover and dice",
    save: "Cover and dice",
    healing: "Dice",
    other: "Dice",
  };
  return (
    <>
      <Words now={now} />
      {now.options.command === "attack" ? (
        <Circumstances now={now} />
      ) : (
        <details class="circumstances">
          <summary>{about[kind]}</summary>
          <div class="stack">
            <Circumstances now={now} />
          </div>
        </details>
      )}
    </>
  );
}

function Circumstances({ now }: { now: Aiming }) {
  const { options, actor, weapon } = now;
  const [more, setMore] = useState(false);
  const opportune =
    weapon.off_turn === "opportunity" && (isOffTurn(actor) || options.flags.opportunity || more);
  const flags = [
    ...weapon.flags,
    ...(opportune ? [{ value: "opportunity", label: "Opportunity" }] : []),
    ...(isDm.value && actor.hidden ? [{ value: "stay_hidden", label: "Stay hidden" }] : []),
  ];
  const switches = flags.length > 0 && (
    <div class="pair close">
      {flags.map(({ value, label }) => (
        <Flag key={value} now={now} name={value} label={label} />
      ))}
    </div>
  );
  if (weapon.kind === "healing" || weapon.kind === "other") {
    return (
      <>
        <Way now={now} />
        {switches}
      </>
    );
  }
  return (
    <>
      {picksEachShot(now) && <Ammunition now={now} />}
      {weapon.modifiable && (
        <AdvantageControls value={options.edge} onChange={(edge) => adjustAim({ edge })} />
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
      {switches}
    </>
  );
}
