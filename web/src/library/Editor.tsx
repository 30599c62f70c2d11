import { useSignal } from "@preact/signals";
import { Undo2 } from "lucide";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { CreatureFields } from "../forms/CreatureFields";
import { useDraft } from "../forms/draft";
import { formsOf } from "../forms/rulesets";
import { Unapplied } from "../forms/StatBlockEditor";
import { faultOf, SheetContext } from "../forms/sheet";
import type { Forms, LibraryEntry } from "../generated/protocol";
import { ask, type Failure } from "../net/http";
import { useFetched } from "../net/loaded";
import { link } from "../net/store";
import { Button } from "../ui/Button";
import { atEntry, putEntry } from "./api";
import { back, finding, lookFor } from "./place";
import { Reading } from "./Reading";

/** Each change is stored as its field is left, one at a time, and the stat block beside it follows. */
function Changing({ first, forms, copied }: { first: LibraryEntry; forms: Forms; copied?: boolean }) {
  const { id } = first.row;
  const { draft, fault, type, discard } = useDraft(`library.${id}`, forms.creature);
  const entry = useSignal(first);
  const unapplied = useSignal(!!draft.peek());
  const queue = useRef(Promise.resolve());

  const form = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const name = form.current?.querySelector("input");
    name?.focus();
    // A copy wants a name of its own, which can then be typed at once.
    if (copied) name?.select();
  }, []);

  async function store() {
    const creature = draft.value;
    if (!creature) return;
    try {
      const { row, revision } = entry.value;
      entry.value = await putEntry(id, { creature, ruleset: forms.name, revision });
      // Under its new name, the search that found it may not.
      if (entry.value.row.name !== row.name && finding.text.value) lookFor(entry.value);
      unapplied.value = false;
      if (draft.value === creature) discard();
    } catch (error) {
      const failure = error as Failure;
      unapplied.value = true;
      // Nothing is wrong with the form, and it is sent again when the connection returns.
      if (!failure.status) return;
      // With another console's version in view beside the form, the DM may still apply this one.
      if (failure.code === "stale")
        entry.value = await ask<LibraryEntry>("GET", atEntry(id)).catch(() => entry.value);
      if (draft.value === creature) fault.value = faultOf(failure, forms.creature);
    }
  }

  function settle() {
    queue.current = queue.current.then(store);
  }

  const online = link.value === "online";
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
          <SheetContext.Provider
            value={{
              document,
              fault: fault.value,
              settle,
              type: (path, value) => type(document, path, value),
            }}
          >
            <CreatureFields forms={forms} />
          </SheetContext.Provider>
          {unapplied.value && (
            <Unapplied onApply={fault.value?.path.length ? undefined : settle} onDiscard={giveUp} />
          )}
        </div>
        <Reading sheet={sheet} />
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
  // What it was when the editing began, whatever is fetched after a lost connection.
  const first = useMemo(() => data, [!data]);
  const forms = formsOf(first?.sheet.ruleset);
  return first && forms ? (
    <Changing first={first} forms={forms} copied={copied} />
  ) : (
    <p class="hint aside">{failure?.message ?? "Opening…"}</p>
  );
}
