import { useRef } from "preact/hooks";
import { type Path, valueAt } from "../../../shared/forms/document";
import type { FormState } from "../../../shared/forms/formContext";

const FOLLOWED = ["challenge", "experience", "hit_points", "hit_dice"];

/**
 * The form, noting under `was` the earlier value of each field that is typed, in the creature or in an attack.
 * From that the server brings the other fields up to date, and leaves alone those that were typed.
 */
export function useNotingTyped(form: FormState): FormState {
  // A saved draft starts afresh, but what was typed before it must still be left alone.
  const typed = useRef(new Set<string>());

  function note(record: Path, field: string) {
    if (valueAt(form.document, [...record, "was", field]) !== undefined) return;
    form.type([...record, "was", field], valueAt(form.document, [...record, field]) ?? null);
  }

  function type(path: Path, value: unknown) {
    const [field, , inAttack] = path;
    if (field === "attacks" && typeof inAttack === "string") note(path.slice(0, 2), inAttack);
    else if (path.length === 1 && typeof field === "string" && FOLLOWED.includes(field)) {
      for (const each of typed.current.add(field)) note([], each);
    }
    form.type(path, value);
  }

  return { ...form, type };
}
