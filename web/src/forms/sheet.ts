import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Control, FieldView, Refused } from "../generated/protocol";
import type { Document, Path } from "./document";

export interface Fault {
  path: Path;
  message: string;
}

/** What every control of one form shares. */
export interface Sheet {
  document: Document;
  fault: Fault | null;
  /** While it is being typed. */
  type(path: Path, value: unknown): void;
  /** A field was left, or something was picked. */
  settle(): void;
}

export const SheetContext = createContext<Sheet | null>(null);

export function useSheet(): Sheet & { put(path: Path, value: unknown): void } {
  const sheet = useContext(SheetContext) as Sheet;
  return {
    ...sheet,
    put(path, value) {
      sheet.type(path, value);
      sheet.settle();
    },
  };
}

export function controlOf({ inner, control, choices }: FieldView): Control {
  return inner ?? { control, choices, fields: [], key: null, item: null };
}

/** Follows a path for as long as the form has a control for it, so that no fault goes unseen. */
function follow(fields: readonly FieldView[], path: Path): [Path, Control] {
  let control: Control = { control: "record", choices: [], fields, key: null, item: null };
  for (const [depth, step] of path.entries()) {
    const field = control.fields.find(({ name }) => name === step);
    const inner = field ? controlOf(field) : control.item;
    if (!inner) return [path.slice(0, depth), control];
    control = inner;
  }
  return [path, control];
}

/** A missing field is refused at the record that lacks it, and by its name in a file. */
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
