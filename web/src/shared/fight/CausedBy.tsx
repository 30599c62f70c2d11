/** The DM's way to say whom a save or a condition comes from: `--as` on a typed command. */
import type { Signal } from "@preact/signals";
import { present, rowOf } from "../net/store";
import { bound, Select } from "../ui/fields";

/** `unnamed` is the wording of the choice that names nobody. */
export function CausedBy({ cause, unnamed }: { cause: Signal<string>; unnamed: string }) {
  const creatures = present.value.map(({ id, name }) => [id, name] as const);
  return <Select label="Caused by" choices={[["", unnamed], ...creatures]} {...bound(cause)} />;
}

export function concentrationLabel(cause: string): string {
  return `Ends with ${rowOf(cause)?.name ?? "the acting creature"}'s concentration`;
}
