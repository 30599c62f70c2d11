import { useState } from "preact/hooks";
import type { Control, FieldView, Forms } from "../../../generated/protocol";
import { Adder } from "../../../shared/forms/Adder";
import type { Document } from "../../../shared/forms/document";
import { FieldError, useFault } from "../../../shared/forms/FieldError";
import { Cards, Cells, Fields, Fold } from "../../../shared/forms/Fields";
import { controlOf, FormContext, useForm } from "../../../shared/forms/formContext";
import { rulesets } from "../../../shared/forms/rulesets";
import { FinalNumbers, useFinalNumbers } from "./FinalNumbers";
import { NAMED, NamedFields } from "./Named";
import { useNotingTyped } from "./typed";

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

interface Props {
  forms: Forms;
  /** The further fields of a new combatant. */
  arrival?: readonly FieldView[];
  /** The fight that the creature is for. */
  encounter?: string | null;
}

function Attacks({ forms, encounter, field }: Props & { field: FieldView }) {
  const numbers = useFinalNumbers(useForm().document, forms.name, encounter);
  const control = controlOf(field);
  const attack = control.item as Control;
  // This field has its switch beside the numbers.
  const item = { ...attack, fields: attack.fields.filter(({ name }) => name !== "complete_damage") };
  return (
    <Cards
      label={field.label}
      control={{ ...control, item }}
      path={[field.name]}
      below={(index) => <FinalNumbers index={index} numbers={numbers[index]} />}
    >
      {forms.armory.length > 0 && <Armory weapons={forms.armory} />}
    </Cards>
  );
}

/** The fields of a whole stat block. */
export function CreatureFields(props: Props) {
  return (
    <FormContext.Provider value={useNotingTyped(useForm())}>
      <AllFields {...props} />
    </FormContext.Provider>
  );
}

function AllFields({ forms, arrival = [], encounter }: Props) {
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
        {attacks && <Attacks forms={forms} encounter={encounter} field={attacks} />}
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
