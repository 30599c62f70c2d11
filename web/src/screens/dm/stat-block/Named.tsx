/** The fields of a creature that name spells, features and classes, with the rule system's names on offer. */
import { X } from "lucide";
import type { CatalogName, CatalogNames, DefinitionRows, Forms } from "../../../generated/protocol";
import { titled } from "../../../shared/base/words";
import { Adder } from "../../../shared/forms/Adder";
import type { Document } from "../../../shared/forms/document";
import { FieldError, useFault } from "../../../shared/forms/FieldError";
import { Cells, Fold } from "../../../shared/forms/Fields";
import { useForm } from "../../../shared/forms/formContext";
import { atTable } from "../../../shared/net/http";
import { useFetched } from "../../../shared/net/useLoaded";
import { Button } from "../../../shared/ui/Button";

const LEVELS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
const LISTS = ["spells", "features", "subclass"] as const;
const NUMBERS =
  "masteries edition spell_slots pact_slots pact_level spell_ability spell_dc spell_attack caster_level";
const CASTING = NUMBERS.split(" ");
export const NAMED = ["classes", "species", ...LISTS, ...CASTING];

interface Props {
  field: string;
  label: string;
  offers: readonly CatalogName[];
}

const nameOf = (item: unknown) => `${typeof item === "object" ? (item as Document).name : item}`;

/** An entry with fields of its own is kept as it is, and says so. */
function detailOf(item: unknown): string {
  if (typeof item !== "object") return "";
  const { uses, at_will } = item as Document;
  return at_will ? "at will" : uses ? `${uses} per rest` : "own";
}

function offered(offers: readonly CatalogName[], taken: string[]) {
  const left = offers.filter(({ name }) => !taken.some((had) => had.toLowerCase() === name.toLowerCase()));
  return {
    choices: left.map(({ name }) => name),
    about: Object.fromEntries(left.map(({ name, about }) => [name, about])),
  };
}

function Names({ field, label, offers }: Props) {
  const form = useForm();
  const items = [form.document[field] ?? []].flat() as unknown[];
  const isSingle = field === "species";
  const put = (next: unknown[]) => form.put([field], isSingle ? next.pop() : next.length ? next : undefined);
  return (
    <fieldset class="field whole">
      <legend>{label}</legend>
      <div class="row">
        {items.map((item, index) => {
          // A word of the rule system, such as `pack-tactics`, has no capital.
          const name = /^[a-z]/.test(nameOf(item)) ? titled(nameOf(item)) : nameOf(item);
          return (
            <span key={`${index}|${name}`} class="word">
              {name} <small>{detailOf(item)}</small>
              <Button
                icon={X}
                label={`Remove ${name}`}
                tone="quiet"
                onClick={() => put(items.filter((_, at) => at !== index))}
              />
            </span>
          );
        })}
        <Adder
          label={`Add to ${label}`}
          prompt="Add by name…"
          {...offered(offers, items.map(nameOf))}
          open
          onAdd={(name) => put([...items, name])}
        />
      </div>
      <FieldError fault={useFault([field], true)} />
    </fieldset>
  );
}

function Classes({ field, label, offers }: Props) {
  const form = useForm();
  const levels = (form.document[field] ?? {}) as Document;

  /** A name that is not on offer is marked as one's own, as it is in a file. */
  function asClass(typed: string): string {
    const known = offers.find(({ name }) => name.toLowerCase() === typed.toLowerCase());
    return known?.name ?? `${typed.replace(/\s*\(own\)$/i, "")} (own)`;
  }

  return (
    <fieldset class="field whole">
      <legend>{label}</legend>
      <div class="row">
        {Object.entries(levels).map(([name, level]) => (
          <span key={name} class="word">
            {titled(name)}
            <input
              aria-label={`${titled(name)} level`}
              inputMode="numeric"
              value={`${level}`}
              onInput={(event) => form.type([field, name], event.currentTarget.value)}
              onChange={form.settle}
            />
            <Button
              icon={X}
              label={`Remove ${titled(name)}`}
              tone="quiet"
              onClick={() => form.put([field, name], undefined)}
            />
          </span>
        ))}
        <Adder
          label="Add a class"
          prompt="Add a class…"
          {...offered(offers, Object.keys(levels))}
          onAdd={(name) => form.put([field, name], "1")}
        />
        <Adder
          label="Your own class"
          prompt="Or type your own…"
          choices={[]}
          open
          onAdd={(name) => form.put([field, asClass(name)], levels[asClass(name)] ?? "1")}
        />
      </div>
      <FieldError fault={useFault([field], true)} />
    </fieldset>
  );
}

/** A level with no slots is written as 0, unless no higher level has any. */
function Slots() {
  const form = useForm();
  const counts = ((form.document.spell_slots ?? []) as unknown[]).map(String);

  function type(level: number, text: string) {
    const all = LEVELS.map((each) => (each === level ? text.trim() : counts[each - 1]) || "0");
    while (all[all.length - 1] === "0") all.pop();
    form.type(["spell_slots"], all.length ? all : undefined);
  }

  return (
    <fieldset class="field whole">
      <legend>Spell slots by level, in place of the class's</legend>
      <div class="slot-cells">
        {LEVELS.map((level) => (
          <label key={level} class="field">
            <span>{level}</span>
            <input
              aria-label={`Slots of level ${level}`}
              inputMode="numeric"
              value={counts[level - 1]?.replace(/^0$/, "") ?? ""}
              onInput={(event) => type(level, event.currentTarget.value)}
              onChange={form.settle}
            />
          </label>
        ))}
      </div>
      <FieldError fault={useFault(["spell_slots"], true)} />
    </fieldset>
  );
}

function Pickers({ forms }: { forms: Forms }) {
  const { data } = useFetched<CatalogNames>(`rulesets/${forms.name}/names`);
  const rows = useFetched<DefinitionRows>(atTable("library/definitions")).data?.rows ?? [];
  const own = (field: string) =>
    rows
      .filter(({ kind }) => `${kind}s` === field)
      .map(({ name, subtitle }) => ({ name, about: `${subtitle}, your own` }));
  return (
    <div class="stack">
      {(["classes", "subclass", "species", "features", "spells"] as const).map((name) => {
        const label = forms.creature.find((field) => field.name === name)?.label;
        const Picker = name === "classes" ? Classes : Names;
        return (
          label && (
            <Picker key={name} field={name} label={label} offers={[...own(name), ...(data?.[name] ?? [])]} />
          )
        );
      })}
      <Slots />
      <Cells
        fields={forms.creature.filter(({ name }) => CASTING.includes(name) && name !== "spell_slots")}
        path={[]}
      />
    </div>
  );
}

export function NamedFields({ forms }: { forms: Forms }) {
  const fields = forms.creature.filter(({ name }) => NAMED.includes(name));
  const title = fields.some(({ name }) => name === "classes")
    ? "Class, features and spells"
    : "Features and spells";
  return (
    <Fold title={title} fields={fields} path={[]}>
      <Pickers forms={forms} />
    </Fold>
  );
}
