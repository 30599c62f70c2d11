/** The fields of a spell or a feature, with the usual ones in view and in a book's words. */
import type { FieldView, Forms } from "../../generated/protocol";
import { isFilled } from "./document";
import type { Kind } from "./entryDraft";
import { FieldError, useFault } from "./FieldError";
import { Cells, Fold } from "./Fields";
import { useForm } from "./formContext";
import { DURATIONS } from "./nodeWords";

const HEAD = {
  spell: ["name", "level", "takes", "range", "duration", "area", "targets", "affects", "concentration"],
  feature: ["name", "takes", "uses", "rest", "range", "duration", "area", "targets", "affects"],
};
const SHOWN_IF_FILLED = ["options", "triggers", "bonuses", "left"];
const ONLY_OF_SPELLS = ["level", "school", "ritual", "at_will"];
/** An attack's own fields, which the nodes of a spell make needless. */
const HIDDEN_IF_EMPTY = ["spell", "damage", "damage_type", "save", "healing"];

const CHANGES: Record<string, Partial<FieldView>> = {
  level: { label: "Level", control: "choice", choices: [..."0123456789"], default: "1" },
  range: { label: "Range in feet" },
  duration: { choices: DURATIONS },
  rest: { label: "Back after a rest" },
  nodes: { label: "What it does" },
  bonuses: { label: "Bonuses that always hold" },
  notes: { label: "Its text, to read at the table" },
};

export function entryFieldsOf(forms: Forms): FieldView[] {
  const fields = forms.creature.find(({ name }) => name === "spells")?.inner?.item?.fields ?? [];
  return fields.map((field) => ({ ...field, ...CHANGES[field.name] }));
}

export function EntryFields({ fields, kind }: { fields: readonly FieldView[]; kind: Kind }) {
  const { document } = useForm();
  const has = (name: string) => isFilled(document[name]);
  const pick = (names: string[]) =>
    names.flatMap((name) => fields.find((field) => field.name === name) ?? []);
  const extra = SHOWN_IF_FILLED.filter((name) => has(name) || (name === "bonuses" && kind === "feature"));
  const inView = [...HEAD[kind], "nodes", ...extra];
  const rest = fields.filter(
    ({ name }) =>
      !inView.includes(name) &&
      (has(name) || !HIDDEN_IF_EMPTY.includes(name)) &&
      (kind === "spell" || !ONLY_OF_SPELLS.includes(name)),
  );
  return (
    <>
      <Cells fields={pick(HEAD[kind])} path={[]} />
      {["nodes", ...extra].map((name) => (
        <Cells key={name} fields={pick([name])} path={[]} />
      ))}
      <Fold title={`More about this ${kind}`} fields={rest} path={[]} />
      <FieldError fault={useFault([])} />
    </>
  );
}
