import { useSignal } from "@preact/signals";
import { Undo2 } from "lucide";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Forms, LibraryEntry } from "../../../generated/protocol";
import { FormContext, faultOf } from "../../../shared/forms/formContext";
import { formsOf } from "../../../shared/forms/rulesets";
import { ask, type Failure } from "../../../shared/net/http";
import { connection } from "../../../shared/net/store";
import { useFetched } from "../../../shared/net/useLoaded";
import { Button } from "../../../shared/ui/Button";
import { CreatureFields } from "../stat-block/CreatureFields";
import { useDraft } from "../stat-block/draft";
import { Unapplied } from "../stat-block/StatBlockEditor";
import { atEntry, putEntry } from "./api";
import { back, searchFor, searchState } from "./navigation";
import { StatBlockPreview } from "./StatBlockPreview";

/** Saves each change when its field loses the focus, one at a time. The stat block beside it follows. */
function EntryForm({ first, forms, copied }: { first: LibraryEntry; forms: Forms; copied?: boolean }) {
  const { id } = first.row;
  const { draft, fault, type, discard } = useDraft(`library.${id}`, forms.creature);
  const entry = useSignal(first);
  const unapplied = useSignal(!!draft.peek());
  const queue = useRef(Promise.resolve());

  const form = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const name = form.current?.querySelector("input");
    name?.focus();
    // A copy needs a name of its own, so select the name for typing.
    if (copied) name?.select();
  }, []);

  async function store() {
    const creature = draft.value;
    if (!creature) return;
    try {
      const { row, revision } = entry.value;
      entry.value = await putEntry(id, { creature, ruleset: forms.name, revision });
      // The current search may not find the entry under its new name, so search for that name.
      if (entry.value.row.name !== row.name && searchState.text.value) searchFor(entry.value);
      unapplied.value = false;
      if (draft.value === creature) discard();
    } catch (error) {
      const failure = error as Failure;
      unapplied.value = true;
      // A network failure is no error in the form, which is sent again when the connection returns.
      if (!failure.status) return;
      // Another console changed the entry. Show that version, so that the DM can still apply this one.
      if (failure.code === "stale")
        entry.value = await ask<LibraryEntry>("GET", atEntry(id)).catch(() => entry.value);
      if (draft.value === creature) fault.value = faultOf(failure, forms.creature);
    }
  }

  function settle() {
    queue.current = queue.current.then(store);
  }

  const online = connection.value === "online";
  const wasOnline = useRef(online);
  useLayoutEffect(() => {
    if (online && !wasOnline.current && !fault.value) settle();
    wasOnline.current = online;
  }, [online]);

  function putBack() {
    type(first.sheet.creature, [], first.sheet.creature);
    settle();
  }

  function giveUp() {
    unapplied.value = false;
    discard();
  }

  async function leave() {
    await queue.current;
    if (!fault.value) await store();
    if (!draft.value) back();
  }

  const { sheet } = entry.value;
  const document = draft.value ?? sheet.creature;
  const same = JSON.stringify(sheet.creature) === JSON.stringify(first.sheet.creature);
  return (
    <>
      <div class="spread-open editing">
        <div ref={form} class="scrolls stack">
          <FormContext.Provider
            value={{
              document,
              fault: fault.value,
              settle,
              type: (path, value) => type(document, path, value),
            }}
          >
            <CreatureFields forms={forms} />
          </FormContext.Provider>
          {unapplied.value && (
            <Unapplied onApply={fault.value?.path.length ? undefined : settle} onDiscard={giveUp} />
          )}
        </div>
        <StatBlockPreview sheet={sheet} />
      </div>
      <div class="library-foot">
        <p class="hint grow">
          Each change is kept as you leave its field. Creatures already in a fight stay as they are.
        </p>
        <Button icon={Undo2} disabled={same} onClick={putBack}>
          Undo these changes
        </Button>
        <Button tone="primary" onClick={leave}>
          Done
        </Button>
      </div>
    </>
  );
}

export function Editor({ id, copied }: { id: string; copied?: boolean }) {
  const { data, failure } = useFetched<LibraryEntry>(atEntry(id));
  // Keep the entry as it was when editing began, even if it is fetched again after a reconnection.
  const first = useMemo(() => data, [!data]);
  const forms = formsOf(first?.sheet.ruleset);
  return first && forms ? (
    <EntryForm first={first} forms={forms} copied={copied} />
  ) : (
    <p class="hint aside">{failure?.message ?? "Opening…"}</p>
  );
}
