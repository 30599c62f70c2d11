/** What an attack will roll, asked of the server while its fields are typed. */
import { useEffect, useState } from "preact/hooks";
import type { AttackFigures, DraftFigures } from "../../../generated/protocol";
import { Figures } from "../../../shared/fight/Figure";
import type { Document } from "../../../shared/forms/document";
import { useForm } from "../../../shared/forms/formContext";
import { ask, atTable } from "../../../shared/net/http";
import { connection } from "../../../shared/net/store";
import { useLoaded } from "../../../shared/net/useLoaded";
import { Switch } from "../../../shared/ui/fields";

const PAUSE_MS = 120;
const MOST_BYTES = 120_000;

export function useFinalNumbers(document: Document, ruleset: string, encounter?: string | null) {
  const body = { ruleset, encounter, creature: { ...document, notes: undefined, texts: undefined } };
  const text = document.attacks && connection.value === "online" ? JSON.stringify(body) : null;
  const [asked, setAsked] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setAsked(text), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  const key = asked && new Blob([asked]).size < MOST_BYTES ? asked : null;
  const { data } = useLoaded(key, () => ask<DraftFigures>("POST", atTable("figures"), JSON.parse(`${key}`)));
  return data?.attacks ?? [];
}

/** The row keeps its height while it waits, so that nothing moves under the pointer. */
export function FinalNumbers({ index, numbers }: { index: number; numbers?: AttackFigures | null }) {
  const form = useForm();
  const path = ["attacks", index, "complete_damage"];
  const attack = (form.document.attacks as Document[])[index];
  const isChosen = "complete_damage" in ((attack?.was ?? {}) as Document);
  const isComplete = isChosen ? attack?.complete_damage : numbers?.complete_damage;
  return (
    <div class="row final-numbers">
      <output class="row grow" aria-label="Final numbers">
        {numbers ? <Figures figures={numbers.figures} /> : <span class="hint">Its numbers show here.</span>}
      </output>
      {typeof numbers?.complete_damage === "boolean" && (
        <Switch
          label="Add its bonuses to the damage"
          on={!isComplete}
          onChange={(on) => form.put(path, !on)}
        />
      )}
    </div>
  );
}
