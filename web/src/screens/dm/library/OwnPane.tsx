/** The table's own spells and features: a list, and the one that is picked. */
import { useSignal } from "@preact/signals";
import { Copy, Pencil, Plus, Search, Sparkles, Trash2, Undo2 } from "lucide";
import type { DefinitionRow, DefinitionRows, DefinitionView } from "../../../generated/protocol";
import { listed } from "../../../shared/base/words";
import { EntryArticle } from "../../../shared/fight/EntryText";
import { Adder } from "../../../shared/forms/Adder";
import { EntryEditor } from "../../../shared/forms/EntryEditor";
import { copyOf, type Draft, keepDraft, keptDraft } from "../../../shared/forms/entryDraft";
import { rulesets, rulesTitle } from "../../../shared/forms/rulesets";
import { ask, attempt, type Failure } from "../../../shared/net/http";
import { table, view } from "../../../shared/net/store";
import { randomId } from "../../../shared/net/tokens";
import { useFetched } from "../../../shared/net/useLoaded";
import { Button } from "../../../shared/ui/Button";
import { bound, Switch } from "../../../shared/ui/fields";
import { Icon } from "../../../shared/ui/Icon";
import { Empty } from "../../../shared/ui/Page";
import { atLibrary, changes } from "./api";
import { goTo, note } from "./navigation";

const NEW = "new";
const atOne = (id: string, rest = "") => atLibrary(`/definitions/${encodeURIComponent(id)}${rest}`);
const presentRules = () => view.value?.rules.name ?? rulesets.value[0]?.name ?? "";

async function change(said: string, method: string, path: string, body?: object, undo?: () => void) {
  const done = await attempt(method, path, body);
  changes.value += 1;
  if (done) note.value = { text: said, undo };
}

/** Opens the editor on a new one. With `start`, that takes the place of one that was left unfinished. */
export function writeOwn(start?: Partial<Draft>): void {
  if (start) keepDraft(NEW, { kind: "spell", ruleset: presentRules(), ...start });
  goTo({ at: "write" });
}

export function OwnEditor({ of }: { of?: DefinitionView }) {
  const rows = useFetched<DefinitionRows>(atLibrary("/definitions")).data?.rows ?? [];
  const saved = useSignal(of?.row.id);
  const first: Draft = of
    ? { kind: of.row.kind, ruleset: of.row.ruleset, entry: of.entry, id: of.row.id, revision: of.revision }
    : { kind: "spell", ruleset: presentRules() };
  const originals = rows.map(({ id, name, kind }) => ({
    name,
    kind,
    load: async () => (await ask<DefinitionView>("GET", atOne(id))).entry,
  }));
  return (
    <EntryEditor
      name={of?.row.id ?? NEW}
      first={first}
      originals={originals}
      choosesRules
      submitLabel="Save"
      onClose={() => goTo({ at: "own", id: saved.value })}
      onSubmit={async ({ id = randomId(), kind, ruleset, entry, revision }, keep) => {
        keep({ id });
        try {
          await ask("PUT", atOne(id), { kind, ruleset, entry, revision });
        } catch (error) {
          const failure = error as Failure;
          if (failure.code !== "stale") throw failure;
          keep({ revision: undefined });
          throw new Error(`${failure.message} Save again to put yours in its place.`);
        }
        saved.value = id;
        changes.value += 1;
      }}
    />
  );
}

function Holders({ one }: { one: DefinitionView }) {
  const { row, holders, behind, others } = one;
  const give = (name: string) =>
    change(`${name} has ${row.name}.`, "POST", atOne(row.id, "/holders"), { name });
  return (
    <>
      {behind.length > 0 && (
        <div class="notice">
          <p class="grow">
            {listed(behind, 6)} still {behind.length > 1 ? "have" : "has"} an earlier version.
          </p>
          <Button
            tone="primary"
            onClick={() => change("All have the new version.", "POST", atOne(row.id, "/updates"))}
          >
            Update {behind.length > 1 ? "them" : behind[0]}
          </Button>
        </div>
      )}
      <div class="row">
        <p class="hint">{holders.length ? `Known to ${listed(holders, 8)}.` : "Nobody has it yet."}</p>
        {others.length > 0 && <Adder label="Give it to" prompt="Give it to…" choices={others} onAdd={give} />}
      </div>
    </>
  );
}

function Picked({ row }: { row: DefinitionRow }) {
  const version = `${changes.value} ${view.value?.position} ${table.value?.party?.map((one) => one.version)}`;
  const { data: one, failure } = useFetched<DefinitionView>(atOne(row.id), version);
  if (!one) return <p class="hint aside">{failure?.message ?? "Opening…"}</p>;
  const { id, name, kind, ruleset } = row;
  const restore = () => change(`${name} is back.`, "POST", atOne(id, "/restore"));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long text must be scrollable by keyboard
    <section class="own-pane stack" aria-label={name} tabIndex={0}>
      <div class="row">
        <h3 class="grow">
          {name} <small>{ruleset !== presentRules() && rulesTitle(ruleset)}</small>
        </h3>
        {row.deleted ? (
          <Button icon={Undo2} onClick={restore}>
            Restore
          </Button>
        ) : (
          <>
            <Button icon={Pencil} onClick={() => goTo({ at: "write", of: one })}>
              {keptDraft(id) ? "Go on editing" : "Edit"}
            </Button>
            <Button icon={Copy} onClick={() => writeOwn({ kind, ruleset, entry: copyOf(one.entry) })}>
              Copy
            </Button>
            <Button
              icon={Trash2}
              onClick={() => change(`${name} is in the bin.`, "DELETE", atOne(id), undefined, restore)}
            >
              Delete
            </Button>
          </>
        )}
      </div>
      {!row.deleted && <Holders one={one} />}
      <EntryArticle text={one.text} />
    </section>
  );
}

export function OwnPane({ id }: { id?: string }) {
  const text = useSignal("");
  const deleted = useSignal(false);
  const picked = useSignal(id);
  const path = atLibrary("/definitions", { q: text.value, deleted: `${deleted.value}` });
  const { data, failure } = useFetched<DefinitionRows>(path, changes.value);
  const rows = data?.rows ?? [];
  const current = rows.find((row) => row.id === picked.value) ?? rows[0];
  const isEmpty = !text.value && !deleted.value;
  return (
    <>
      <div class="finder">
        <div class="search">
          <Icon of={Search} />
          <input
            aria-label="Search your spells and features"
            placeholder="A name, a school or a level"
            autocomplete="off"
            data-first
            value={text.value}
            onInput={(event) => (text.value = event.currentTarget.value)}
          />
        </div>
        <div class="row">
          <Switch label="The bin" {...bound(deleted)} />
          <Button icon={Plus} tone="primary" onClick={() => writeOwn()}>
            {keptDraft(NEW)?.entry ? "Go on with the unfinished one" : "New spell or feature"}
          </Button>
        </div>
      </div>
      {current ? (
        <div class="spread-open">
          <ul class="named-list own-pane" aria-label="Your spells and features">
            {rows.map((row) => (
              <li key={row.id}>
                <button
                  type="button"
                  class="pick"
                  aria-current={row === current}
                  onClick={() => (picked.value = row.id)}
                >
                  <strong class="cut">{row.name}</strong>
                  <small>{row.subtitle}</small>
                </button>
              </li>
            ))}
          </ul>
          <Picked key={current.id} row={current} />
        </div>
      ) : (
        <div class="spread-open single">
          {data ? (
            <Empty icon={Sparkles} title={isEmpty ? "None of your own yet" : "None found"}>
              <p>
                The SRD's spells and features need no entry here. For any other, paste its text, copy one that
                is like it, or fill in a form.
              </p>
            </Empty>
          ) : (
            <p class="hint aside">{failure?.message ?? "Opening…"}</p>
          )}
        </div>
      )}
    </>
  );
}
