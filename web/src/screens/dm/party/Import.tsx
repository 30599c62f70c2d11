/** The DM brings a character from a sheet or a class, or gives one of the party a new sheet. */
import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { CharacterView } from "../../../generated/protocol";
import { bodyOf, type Picked, Picker } from "../../../shared/characters/Picker";
import { randomId } from "../../../shared/net/tokens";
import { bring } from "./api";

interface Props {
  character?: CharacterView;
  file?: File;
  onDone?(): void;
}

export function Import({ character, file, onDone }: Props) {
  const done = useSignal(0);
  // A draft keeps its key, so that sending it again after a lost answer adds it once.
  const keys = useMemo(() => new WeakMap<object, string>(), []);

  async function store({ draft }: Picked) {
    const key = keys.get(draft) ?? randomId();
    keys.set(draft, key);
    const words = `${draft.block.name} ${draft.replaces ? "has the new sheet" : "has joined the party"}.`;
    if ((await bring(bodyOf(draft, key), words)) === null) return;
    done.value += 1;
    onDone?.();
  }

  return (
    <Picker
      key={done.value}
      replaces={character?.row.name}
      ruleset={character?.ruleset}
      start={done.value ? undefined : file}
      action={({ replaces }) => (replaces ? `Update ${replaces}` : "Add to the party")}
      onDone={store}
    />
  );
}
