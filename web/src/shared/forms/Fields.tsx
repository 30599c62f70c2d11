/** Controls for lists, maps and records, drawn from the server's description of the fields. */
import { Plus, Trash2 } from "lucide";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Control, FieldView } from "../../generated/protocol";
import { listed, titled } from "../base/words";
import { Button } from "../ui/Button";
import { Select, Switch } from "../ui/fields";
import { Adder } from "./Adder";
import { type Document, isFilled, isWithin, type Path, valueAt } from "./document";
import { FieldError, useFault } from "./FieldError";
import { controlOf, useForm } from "./formContext";
import { asKind, nodeFields, STARTS, TITLES } from "./nodeWords";
import { Caption, type ControlProps, isProse, Scalar } from "./Scalar";
import { Words } from "./Words";

const FEW = 9;
const COMMON = ["name", "kind", "dice", "to_hit", "damage", "damage_type"];
const OF_A_BONUS = ["amount", "to", "advantage", "disadvantage"];
const MODIFIER = "+@mod";

const singular = (label: string) =>
  label
    .replace("s and ", " or ")
    .replace(/(us)es$|s$/, "$1")
    .toLowerCase();

function Group({ label, house, path, children }: ControlProps & { children: ComponentChildren }) {
  return (
    <fieldset class="field whole">
      <legend>
        <Caption label={label} house={house} />
      </legend>
      <div class="stack tight">{children}</div>
      <FieldError fault={useFault(path)} />
    </fieldset>
  );
}

function Remove({ name, path }: { name: string; path: Path }) {
  const form = useForm();
  return (
    <Button icon={Trash2} label={`Remove ${name}`} tone="quiet" onClick={() => form.put(path, undefined)} />
  );
}

interface CardProps {
  name: string;
  control: Control;
  path: Path;
  children?: ComponentChildren;
}

function Card({ name, control, path, children }: CardProps) {
  const { fields } = control;
  const isBonus = fields.some(({ name }) => name === "does") && !fields[0]?.required;
  const front = isBonus ? OF_A_BONUS : fields.length > FEW ? COMMON : fields.map((field) => field.name);
  return (
    <fieldset class="card" aria-label={name}>
      <div class="stack tight">
        <Fields fields={fields} path={path} front={front}>
          {children}
        </Fields>
        <FieldError fault={useFault(path)} />
      </div>
      <Remove name={name} path={path} />
    </fieldset>
  );
}

function NodeCard({ control, path }: { control: Control; path: Path }) {
  const form = useForm();
  const node = valueAt(form.document, path) as Document;
  const above = valueAt(form.document, path.slice(0, -2)) as Document;
  const { fields, front, isSpell } = nodeFields(control, node, form.document, above);
  const title = (kind: string) => TITLES.kind?.[kind] ?? titled(kind);
  const kinds = Object.keys(control.variants ?? {}).map((kind) => [kind, title(kind)] as const);
  const name = title(`${node.kind}`);
  const dice = `${node.dice ?? ""}`;
  return (
    <fieldset class="card node" aria-label={name}>
      <div class="node-head">
        <Select
          label="Kind"
          value={`${node.kind}`}
          choices={kinds}
          onChange={(kind) => form.put(path, asKind(control, node, kind))}
        />
        <Remove name={name.toLowerCase()} path={path} />
      </div>
      <Fields fields={fields.slice(1)} path={path} front={front}>
        {isSpell && front.includes("dice") && dice && (
          <Switch
            label="Add the casting modifier"
            on={dice.includes(MODIFIER)}
            onChange={(on) => form.put([...path, "dice"], on ? dice + MODIFIER : dice.replace(MODIFIER, ""))}
          />
        )}
      </Fields>
      <FieldError fault={useFault(path)} />
    </fieldset>
  );
}

/** A list of nodes. Each shows only the fields that its kind uses. */
function Nodes(props: ControlProps) {
  const form = useForm();
  const { label, control, path } = props;
  const nodes = (valueAt(form.document, path) ?? []) as Document[];
  return (
    <Group {...props}>
      {nodes.map((node, index) => (
        <NodeCard key={`${index}|${node.kind}`} control={control.item as Control} path={[...path, index]} />
      ))}
      <div class="row">
        <Adder
          label={`Add to ${label}`}
          prompt={nodes.length ? `${label}: add more…` : "Choose…"}
          choices={STARTS.map(([name]) => name)}
          onAdd={(chosen) => form.put([...path, nodes.length], STARTS.find(([name]) => name === chosen)?.[1])}
        />
      </div>
    </Group>
  );
}

interface CardsProps extends ControlProps {
  /** Other ways to add a record. */
  children?: ComponentChildren;
  /** What stands below the first fields of each record. */
  below?(index: number): ComponentChildren;
}

/** A list of records. */
export function Cards({ children, below, ...props }: CardsProps) {
  const form = useForm();
  const { label, control, path } = props;
  const entries = (valueAt(form.document, path) ?? []) as Document[];
  const remedies = useRef<HTMLDivElement>(null);
  const added = useRef(false);

  useLayoutEffect(() => {
    if (added.current) remedies.current?.previousElementSibling?.querySelector("input")?.focus();
    added.current = false;
  }, [entries.length]);

  function add() {
    added.current = true;
    // The new record has no name yet, so it is not sent until one of its fields is filled in.
    form.type([...path, entries.length], {});
  }

  return (
    <Group {...props}>
      {entries.map((entry, index) => (
        <Card
          key={index}
          name={`${entry.name ?? `New ${singular(label)}`}`}
          control={control.item as Control}
          path={[...path, index]}
        >
          {below?.(index)}
        </Card>
      ))}
      <div ref={remedies} class="row">
        <Button icon={Plus} onClick={add}>
          Add {singular(label)}
        </Button>
        {children}
      </div>
    </Group>
  );
}

function OptionalRecord(props: ControlProps) {
  const form = useForm();
  const { label, control, path } = props;
  return (
    <Group {...props}>
      {valueAt(form.document, path) ? (
        <Card name={`the ${label.toLowerCase()}`} control={control} path={path} />
      ) : (
        <div class="row">
          <Button icon={Plus} onClick={() => form.put(path, {})}>
            Add {label.toLowerCase()}
          </Button>
        </div>
      )}
    </Group>
  );
}

function MapEntries(props: ControlProps) {
  const form = useForm();
  const { label, control, path } = props;
  const item = control.item as Control;
  const entries = (valueAt(form.document, path) ?? {}) as Document;

  if (control.choices.length) {
    return (
      <Group {...props}>
        <div class="cells narrow">
          {control.choices.map((key) => (
            <Scalar key={key} label={titled(key)} control={item} path={[...path, key]} />
          ))}
        </div>
      </Group>
    );
  }

  const attacks = (form.document.attacks ?? []) as Document[];
  const ammunition = path[0] === "supplies" ? attacks.flatMap(({ ammo }) => (ammo ? `${ammo}` : [])) : [];
  const counters = path.includes("cost") ? Object.keys(form.document.counters ?? {}) : [];
  const needed = item.fields.filter((field) => field.required).map((field) => [field.name, "1"]);
  const fresh = item.fields.length ? Object.fromEntries(needed) : "1";
  return (
    <Group {...props}>
      {Object.keys(entries).map((key) => (
        <MapEntry key={key} name={key} control={item} path={[...path, key]} />
      ))}
      <div class="row">
        <Adder
          label={`Add to ${label}`}
          prompt="Add by name…"
          choices={[...new Set([...ammunition, ...counters])].filter((key) => !(key in entries))}
          open
          onAdd={(key) => Object.keys(entries).includes(key) || form.put([...path, key], fresh)}
        />
      </div>
    </Group>
  );
}

function MapEntry({ name, control, path }: { name: string; control: Control; path: Path }) {
  const fault = useFault(path);
  return (
    <fieldset class="card named" aria-label={name}>
      <strong>{name}</strong>
      {control.fields.length ? (
        <div>
          <Cells fields={control.fields} path={path} />
          <FieldError fault={fault} />
        </div>
      ) : (
        <div class="cells">
          <Scalar label="Amount" control={control} path={path} kept />
        </div>
      )}
      <Remove name={name} path={path} />
    </fieldset>
  );
}

function Field({ field, path }: { field: FieldView; path: Path }) {
  const control = controlOf(field);
  const usual = field.default;
  const props = { label: field.label, house: field.house, usual, control, path: [...path, field.name] };
  if (control.control === "record") return <OptionalRecord {...props} />;
  if (control.control === "map") return <MapEntries {...props} />;
  if (control.control !== "list") return <Scalar {...props} />;
  if (control.item?.variants) return <Nodes {...props} />;
  return control.item?.control === "record" ? <Cards {...props} /> : <Words {...props} />;
}

/** Small controls come first, so that they fill whole rows. */
function bulk(field: FieldView): number {
  const { control, item } = controlOf(field);
  if (isProse(field.name)) return 4;
  if (control === "list" && item?.control !== "record") return 2;
  return field.inner ? 3 : Number(control === "switch");
}

export function Cells({ fields, path }: { fields: readonly FieldView[]; path: Path }) {
  return (
    <div class="cells">
      {[...fields]
        .sort((a, b) => bulk(a) - bulk(b))
        .map((field) => (
          <Field key={field.name} field={field} path={path} />
        ))}
    </div>
  );
}

interface FieldsProps {
  fields: readonly FieldView[];
  path: Path;
  /** The names of the fields that are always in view. The others are behind "More". */
  front: readonly string[];
  children?: ComponentChildren;
}

interface FoldProps {
  title: string;
  fields: readonly FieldView[];
  path: Path;
  /** Controls for the fields, in place of the usual ones. */
  children?: ComponentChildren;
}

/** A folded section whose heading names the filled-in fields. An error in one of them opens it. */
export function Fold({ title, fields, path, children }: FoldProps) {
  const { document, fault } = useForm();
  const [open, setOpen] = useState(false);
  const filled = fields.filter(({ name }) => isFilled(valueAt(document, [...path, name])));
  const faulty = !!fault && fields.some(({ name }) => isWithin(fault.path, [...path, name]));
  useLayoutEffect(() => void (faulty && setOpen(true)), [faulty, fault]);
  if (!fields.length) return null;
  return (
    <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {title}{" "}
        <small>
          {listed(
            filled.map(({ label }) => label.toLowerCase()),
            5,
          )}
        </small>
      </summary>
      {open && (children ?? <Cells fields={fields} path={path} />)}
    </details>
  );
}

export function Fields({ fields, path, front, children }: FieldsProps) {
  return (
    <>
      <Cells
        fields={front.flatMap((name) => fields.find((field) => field.name === name) ?? [])}
        path={path}
      />
      {children}
      <Fold
        title={path.length ? "More" : "More about this creature"}
        fields={fields.filter(({ name }) => !front.includes(name))}
        path={path}
      />
    </>
  );
}
