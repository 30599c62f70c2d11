import { useState } from "preact/hooks";
import type { FieldView, Forms } from "../../../generated/protocol";
import { Adder } from "../../../shared/forms/Adder";
import type { Document } from "../../../shared/forms/document";
import { FieldError, useFault } from "../../../shared/forms/FieldError";
import { Cards, Cells, Fields, Fold } from "../../../shared/forms/Fields";
import { controlOf, useForm } from "../../../shared/forms/formContext";
import { rulesets } from "../../../shared/forms/rulesets";
import { NAMED, NamedFields } from "./Named";

const COMMON = ["name", "side", "hit_points", "hit_dice", "armor_class", "initiative_bonus"];
/** Descriptive fields get their own folded section, apart from the numbers that play needs. */
const DESCRIPTIVE =
  "size type tags alignment experience source armor_notes speed senses languages gear skills texts".split(
    " ",
  );
const STARTING_SUPPLY = 10;

/** Whether only this rule system has the field. Such fields are shown first. */
function isOwn(forms: Forms, field: FieldView): boolean {
  return rulesets.value.every(
    (other) => other === forms || !other.creature.some(({ name }) => name === field.name),
  );
}

function Armory({ weapons }: { weapons: Forms["armory"] }) {
  const form = useForm();
  const attacks = (form.document.attacks ?? []) as Document[];

  function add(name: string) {
    const weapon = weapons.find((each) => each.name === name) as Document;
    const stocked = Object.keys(form.document.supplies ?? {}).map((supply) => supply.toLowerCase());
    if (weapon.ammo && !stocked.includes(`${weapon.ammo}`) && !stocked.includes(`${weapon.ammo}s`)) {
      form.type(["supplies", `${weapon.ammo}`], STARTING_SUPPLY);
    }
    form.put(["attacks", attacks.length], { ...weapon, name: freeName(name) });
  }

  /** A duplicate is numbered at once, so that Wielding can offer it before the form is saved. */
  function freeName(name: string, number = 1): string {
    const numbered = number > 1 ? `${name} ${number}` : name;
    return attacks.some((had) => had.name === numbered) ? freeName(name, number + 1) : numbered;
  }

  const names = weapons.map(({ name }) => `${name}`);
  return <Adder label="Add from the armoury" prompt="From the armoury…" choices={names} onAdd={add} />;
}

/** The fields of a whole stat block. A new combatant also has those of its `arrival`. */
export function CreatureFields({ forms, arrival = [] }: { forms: Forms; arrival?: readonly FieldView[] }) {
  const { document } = useForm();
  // Experience points override the challenge rating, so show them beside it if they are set.
  const [points] = useState(document.experience === undefined ? [] : ["experience"]);
  const descriptive = DESCRIPTIVE.filter((name) => !points.includes(name));
  const attacks = forms.creature.find(({ name }) => name === "attacks");
  const shoots = ((document.attacks ?? []) as Document[]).some(({ ammo }) => ammo);
  const supplies = forms.creature.filter(({ name }) => shoots && name === "supplies");
  const fields = [...forms.creature, ...arrival].filter(
    (field) =>
      field !== attacks && !supplies.includes(field) && ![...descriptive, ...NAMED].includes(field.name),
  );
  const special = [...forms.creature.filter((field) => isOwn(forms, field)), ...arrival];
  const rating = document.side === "players" ? "level" : "challenge";
  return (
    <>
      <Fields
        fields={fields}
        path={[]}
        front={[...COMMON, rating, ...points, ...special.map(({ name }) => name)]}
      >
        {attacks && (
          <Cards label={attacks.label} control={controlOf(attacks)} path={[attacks.name]}>
            {forms.armory.length > 0 && <Armory weapons={forms.armory} />}
          </Cards>
        )}
        {shoots && <Cells fields={supplies} path={[]} />}
      </Fields>
      <NamedFields forms={forms} />
      <Fold
        title="Description and traits"
        fields={forms.creature.filter(({ name }) => descriptive.includes(name))}
        path={[]}
      />
      <FieldError fault={useFault([])} />
    </>
  );
}
