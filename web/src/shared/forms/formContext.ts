import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Control, FieldView, Refused } from "../../generated/protocol";
import type { Document, Path } from "./document";

export interface Fault {
  path: Path;
  message: string;
}

/** What every control of one form shares. */
export interface FormState {
  document: Document;
  fault: Fault | null;
  /** Sets a value while it is being typed. */
  type(path: Path, value: unknown): void;
  /** Called when a field loses the focus or an option is picked. */
  settle(): void;
}

export const FormContext = createContext<FormState | null>(null);

export function useForm(): FormState & { put(path: Path, value: unknown): void } {
  const form = useContext(FormContext) as FormState;
  return {
    ...form,
    put(path, value) {
      form.type(path, value);
      form.settle();
    },
  };
}

export function controlOf({ inner, control, choices }: FieldView): Control {
  return inner ?? { control, choices, fields: [], key: null, item: null, name: "", variants: null };
}

/** Follows a path as far as the form has controls, so that every error is shown at some control. */
function follow(fields: readonly FieldView[], path: Path): [Path, Control] {
  let control: Control = {
    control: "record",
    choices: [],
    fields,
    key: null,
    item: null,
    name: "",
    variants: null,
  };
  for (const [depth, step] of path.entries()) {
    const field = control.fields.find(({ name }) => name === step);
    const inner = field ? controlOf(field) : control.item;
    if (!inner) return [path.slice(0, depth), control];
    control = inner;
  }
  return [path, control];
}

/** The server reports a missing field at its parent record, and under the name that a file uses. */
export function faultOf(
  { path: given = [], message }: Pick<Refused, "path" | "message">,
  fields: readonly FieldView[],
): Fault {
  const [path, control] = follow(fields, given);
  const named = control.fields.filter(({ name }) => message.includes(`"${name}"`));
  return {
    path: named[0] ? [...path, named[0].name] : path,
    message: named.reduce((text, { name, label }) => text.replace(`"${name}"`, `"${label}"`), message),
  };
}
