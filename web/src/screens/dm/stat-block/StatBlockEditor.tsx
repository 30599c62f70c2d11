import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Forms, StatBlock } from "../../../generated/protocol";
import type { Document } from "../../../shared/forms/document";
import { FormContext } from "../../../shared/forms/formContext";
import { ask, atEncounter } from "../../../shared/net/http";
import { pending, send } from "../../../shared/net/outbox";
import { connection, encounter, view } from "../../../shared/net/store";
import { Button } from "../../../shared/ui/Button";
import { CreatureFields } from "./CreatureFields";
import { useDraft } from "./draft";

export function Unapplied({ onApply, onDiscard }: { onApply?(): void; onDiscard(): void }) {
  return (
    <div class="notice sticks">
      <p class="grow">Some changes here are not applied yet.</p>
      {onApply && <Button onClick={onApply}>Apply them</Button>}
      <Button onClick={onDiscard}>Discard them</Button>
    </div>
  );
}

/** Sends each change when its field loses the focus. A push never overwrites what is being typed. */
export function StatBlockEditor({ id, forms }: { id: string; forms: Forms }) {
  const { draft, fault, type, discard, outcomes } = useDraft(`${encounter.value}.${id}`, forms.creature);
  const stored = useSignal<Document | null>(null);
  const leftOver = useSignal(!!draft.peek());
  const sent = useRef<Document | null>(null);
  const settled = connection.value === "online" && !pending.value.length;

  useEffect(() => {
    if (!settled) return;
    let current = true;
    const accepted = sent.current;
    ask<StatBlock>("GET", atEncounter(`combatants/${encodeURIComponent(id)}`))
      .then(({ creature }) => {
        if (!current) return;
        stored.value = creature;
        if (accepted && draft.value === accepted) discard();
      })
      // The stat block is requested again when the connection returns.
      .catch(() => undefined);
    return () => {
      current = false;
    };
  }, [id, settled, view.value?.position]);

  function settle() {
    const creature = draft.value;
    if (!creature || creature === sent.current) return;
    sent.current = creature;
    leftOver.value = false;
    const refused = () => {
      if (sent.current === creature) sent.current = null;
    };
    send({ type: "edit", target: id, creature }, { ...outcomes(creature), refused }, null);
  }

  function giveUp() {
    leftOver.value = false;
    discard();
  }

  const document = draft.value ?? stored.value;
  if (!document) {
    const offline = connection.value === "offline";
    return <p class="hint">{offline ? "The stat block opens when the connection returns." : "Opening…"}</p>;
  }
  return (
    <FormContext.Provider
      value={{ document, fault: fault.value, settle, type: (path, value) => type(document, path, value) }}
    >
      <CreatureFields forms={forms} encounter={encounter.value} />
      {(leftOver.value || fault.value) && (
        <Unapplied onApply={fault.value ? undefined : settle} onDiscard={giveUp} />
      )}
    </FormContext.Provider>
  );
}
