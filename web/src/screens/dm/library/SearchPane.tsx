import { useSignal } from "@preact/signals";
import { Search } from "lucide";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { LibraryPage, LibraryRow } from "../../../generated/protocol";
import { errorNotice } from "../../../shared/base/errorNotice";
import { rulesTitle } from "../../../shared/forms/rulesets";
import { ask, attempted } from "../../../shared/net/http";
import { rows as combatants, encounter, view } from "../../../shared/net/store";
import { Button } from "../../../shared/ui/Button";
import { Icon } from "../../../shared/ui/Icon";
import { byKind } from "../selection/kinds";
import { AddBar, countOf } from "./AddBar";
import { addToFight, several } from "./adding";
import { atLibrary } from "./api";
import { Ratings } from "./Difficulty";
import { EntryPane } from "./EntryPane";
import { Filters } from "./Filters";
import { searchState } from "./navigation";
import { LIST_ID, Nothing, optionId, Results } from "./Results";
import { stepped } from "./Rows";
import { canJoin, countAndWords, meant, queryOf, useSearch } from "./search";

/** The fight's combatants so far, since the library covers the initiative list. */
function CombatantsSoFar() {
  const text = byKind(combatants.value)
    .map(([kind, all]) => several(all.length, kind))
    .join(", ");
  return (
    <p class="so-far cut" title={text}>
      <small>In the fight</small> {text || "No foes yet"}
    </p>
  );
}

const isAddable = (row: LibraryRow) => !row.deleted && canJoin(row.ruleset);

/** Enter was pressed, and the pane was left before the search had answered. */
async function addOnceFound(countSet: string | null) {
  const { text, filter, picked } = searchState;
  const [typed, id, fight] = [text.value, picked.value, encounter.value];
  const query = queryOf(countAndWords(typed)[1], filter.value);
  const page = await attempted(() => ask<LibraryPage>("GET", atLibrary("", query)));
  if (!page || encounter.value !== fight) return;
  const { row, count } = meant(page.rows, typed, id);
  if (row && isAddable(row)) return addToFight(row, countOf(countSet ?? count), undefined, () => false);
  const message = `Nothing was added: the library has no “${typed.trim()}” for this fight.`;
  errorNotice.value = { message, cause: null, remedies: [] };
}

/** The library's main pane: search, read a stat block, and add to the fight. */
export function SearchPane({ onReopen }: { onReopen(): void }) {
  const { text, filter, picked } = searchState;
  const field = useRef<HTMLInputElement>(null);
  const countSet = useSignal<string | null>(null);
  const adding = useSignal(false);

  const [countTyped, words] = countAndWords(text.value);
  const { data: page, fresh, failure, more } = useSearch(words, filter.value);
  const rows = page?.rows ?? [];
  const { row: current, count: countMeant } = meant(rows, text.value, picked.value);
  const count = countSet.value ?? countMeant;
  const addable = current && isAddable(current) ? current : undefined;
  const foreign = current && !canJoin(current.ruleset) ? current : undefined;
  const fight = view.value;

  function backToTyping() {
    field.current?.focus();
    field.current?.select();
  }

  // Enter may come before the search results, and must not add a creature from the old results.
  useLayoutEffect(() => {
    if (!adding.value || !(fresh || failure)) return;
    adding.value = false;
    if (!addable || fight?.turn.phase === "ended") return;
    addToFight(addable, countOf(count), () => {
      countSet.value = null;
      backToTyping();
    });
  }, [adding.value, fresh, failure]);

  useLayoutEffect(() => () => void (adding.peek() && addOnceFound(countSet.peek())), []);

  function onKey(event: KeyboardEvent) {
    const next = stepped(event, rows, current);
    if (next) picked.value = next.id;
    // After a click in the list, typing still goes to the search field.
    if (event.target !== field.current && /^\S$/.test(event.key) && !event.ctrlKey && !event.metaKey)
      backToTyping();
    if (event.key === "Enter" && !event.repeat && !event.isComposing) adding.value = true;
  }

  function type(typed: string) {
    const [count, others] = countAndWords(typed);
    if (others !== words) picked.value = undefined;
    if (count !== countTyped) countSet.value = null;
    adding.value = false;
    text.value = typed;
  }

  function afterDeleting() {
    const at = rows.indexOf(current as LibraryRow);
    picked.value = (rows[at + 1] ?? rows[at - 1])?.id;
    backToTyping();
  }

  const filtered = Object.values(filter.value).some(Boolean);
  return (
    <>
      <div class="finder">
        <div class="search">
          <Icon of={Search} />
          <input
            ref={field}
            role="combobox"
            aria-label="Search the library"
            aria-expanded={rows.length > 0}
            aria-controls={rows.length ? LIST_ID : undefined}
            aria-activedescendant={current && optionId(current)}
            placeholder="A name, or “4 wolf” for four"
            autocomplete="off"
            spellcheck={false}
            maxLength={100}
            data-first
            value={text.value}
            onInput={(event) => type(event.currentTarget.value)}
            onKeyDown={onKey}
          />
          <small role="status">{page && `${page.total.toLocaleString("en")} found`}</small>
        </div>
        <Filters filter={filter} page={page} />
      </div>
      {page && current ? (
        <div class="spread-open">
          <Results
            page={page}
            current={current}
            onPick={({ id }) => (picked.value = id)}
            onKey={onKey}
            onMore={more}
          />
          <EntryPane id={current.id} onDeleted={afterDeleting} />
        </div>
      ) : (
        <div class="spread-open single">
          {page ? (
            <Nothing
              words={words}
              bin={filter.value.kind === "deleted"}
              onClear={filtered ? () => (filter.value = {}) : undefined}
            />
          ) : (
            <p class="hint aside">{failure?.message ?? "Opening…"}</p>
          )}
        </div>
      )}
      <div class="library-foot">
        {fight?.turn.phase === "preparing" && <CombatantsSoFar />}
        <div class="ratings grow">
          {!fight && addable && (
            <p class="hint">
              No fight is open. Adding makes one, with {rulesTitle(addable.ruleset)} as its rules.
            </p>
          )}
          {fight && foreign && (
            <p class="warning">
              {foreign.name} is made for {rulesTitle(foreign.ruleset)}, so cannot join this fight, which is
              under {rulesTitle(fight.rules.name)}.
            </p>
          )}
          {fight && !foreign && fight.turn.phase !== "ended" && (
            <Ratings entry={addable?.id} count={countOf(count)} onBack={onReopen} />
          )}
        </div>
        <AddBar
          count={count}
          onCount={(typed) => (countSet.value = typed)}
          onAdd={() => (adding.value = true)}
        >
          <Button submit tone="primary" shortcut="Enter" class="adds" disabled={!addable}>
            {fight ? `Add ${addable ? several(countOf(count), addable.name) : ""}` : "Add to a new fight"}
          </Button>
        </AddBar>
      </div>
    </>
  );
}
