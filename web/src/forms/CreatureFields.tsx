import type { FieldView, Forms } from "../generated/protocol";
import { Adder } from "./Adder";
import { type Document, valueAt } from "./document";
import { Faulted, useFault } from "./Faulted";
import { Cards, Cells, Fields } from "./Fields";
import { rulesets } from "./rulesets";
import { controlOf, useSheet } from "./sheet";

const COMMON = ["name", "side", "hit_points", "hit_dice", "armor_class", "initiative_bonus"];
const STARTING_SUPPLY = 10;

/** What no other rule system has is what this one is about. */
function isOwn(forms: Forms, field: FieldView): boolean {
  return rulesets.value.every(
    (other) => other === forms || !other.creature.some(({ name }) => name === field.name),
  );
}

function Armory({ weapons }: { weapons: Forms["armory"] }) {
  const sheet = useSheet();
  const attacks = (sheet.document.attacks ?? []) as Document[];

  function add(name: string) {
    const weapon = weapons.find((each) => each.name === name) as Document;
    const supply = ["supplies", `${weapon.ammo}`];
    if (weapon.ammo && valueAt(sheet.document, supply) === undefined) sheet.type(supply, STARTING_SUPPLY);
    sheet.put(["attacks", attacks.length], weapon);
  }

  const names = weapons
    .map(({ name }) => `${name}`)
    .filter((name) => !attacks.some((had) => had.name === name));
  return <Adder label="Add from the armoury" prompt="From the armoury…" choices={names} onAdd={add} />;
}

/** A whole stat block. A newcomer also has the fields of its `arrival`. */
export function CreatureFields({ forms, arrival = [] }: { forms: Forms; arrival?: readonly FieldView[] }) {
  const { document } = useSheet();
  const attacks = forms.creature.find(({ name }) => name === "attacks");
  const shoots = ((document.attacks ?? []) as Document[]).some(({ ammo }) => ammo);
  const supplies = forms.creature.filter(({ name }) => shoots && name === "supplies");
  const fields = [...forms.creature, ...arrival].filter(
    (field) => field !== attacks && !supplies.includes(field),
  );
  const special = [...forms.creature.filter((field) => isOwn(forms, field)), ...arrival];
  return (
    <>
      <Fields fields={fields} path={[]} front={[...COMMON, ...special.map(({ name }) => name)]}>
        {attacks && (
          <Cards label={attacks.label} control={controlOf(attacks)} path={[attacks.name]}>
            {forms.armory.length > 0 && <Armory weapons={forms.armory} />}
          </Cards>
        )}
        {shoots && <Cells fields={supplies} path={[]} />}
      </Fields>
      <Faulted fault={useFault([])} />
    </>
  );
}
