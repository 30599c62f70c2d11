/** A player changes a character's spells and features, and sends the changes to the DM. */
import { useSignal } from "@preact/signals";
import { Pencil, Plus, Send, Sparkles, Undo2, X } from "lucide";
import { useEffect } from "preact/hooks";
import type { CatalogNames, ProposalView, Spellbook, Spellbooks } from "../../generated/protocol";
import { listed, toggled } from "../../shared/base/words";
import type { Document } from "../../shared/forms/document";
import { EntryEditor } from "../../shared/forms/EntryEditor";
import { keepDraft, keptDraft, kindOf } from "../../shared/forms/entryDraft";
import { loadRulesets } from "../../shared/forms/rulesets";
import { ask, atTable, attempt } from "../../shared/net/http";
import { connection, table } from "../../shared/net/store";
import { randomId } from "../../shared/net/tokens";
import { useLoaded } from "../../shared/net/useLoaded";
import { Button } from "../../shared/ui/Button";
import { Dialog, openDialog } from "../../shared/ui/Dialog";
import { Section, TextField } from "../../shared/ui/fields";
import { nameOf, remember, setWish, wishOf, written } from "./wishes";

const OFFERED = 6;
const ANSWERS = { accepted: "Accepted", declined: "Declined", withdrawn: "Withdrawn" };
const lastAnswers = new Map<string, unknown>();

/** As `useFetched`, but with no connection it gives the last answer that this page had. */
function useKept<T>(path: string, version = ""): T | undefined {
  const { data } = useLoaded(`${path} ${version}`, () => ask<T>("GET", path));
  if (data) lastAnswers.set(path, data);
  return lastAnswers.get(path) as T | undefined;
}

const useBooks = () =>
  useKept<Spellbooks>(atTable("spellbooks"), JSON.stringify(table.value?.proposals))?.characters;
const useNames = ({ ruleset }: Spellbook) => useKept<CatalogNames>(`rulesets/${ruleset}/names`);
const isWhole = (entry: Document) => "level" in entry || "nodes" in entry || "bonuses" in entry;

function Asked({ proposal: { id, added, removed, answer } }: { proposal: ProposalView }) {
  return (
    <li>
      <p class="grow">
        <strong>{answer ? ANSWERS[answer] : "Waiting for the DM"}:</strong>{" "}
        {listed([...added, ...removed.map((name) => `no ${name}`)], 6)}
      </p>
      {!answer && <Button onClick={() => attempt("DELETE", atTable(`proposals/${id}`))}>Withdraw</Button>}
    </li>
  );
}

function Status({ character }: { character: string }) {
  const { id, refusal } = wishOf(character);
  const asked = table.value?.proposals?.filter((proposal) => proposal.character === character) ?? [];
  return (
    <div role="status">
      {refusal && <p class="fault">Not sent. {refusal}</p>}
      {id && (
        <p class="hint">
          {connection.value === "online" ? "Sending…" : "It goes out when the connection returns."}
        </p>
      )}
      <ul class="named-list">
        {asked.map((proposal) => (
          <Asked key={proposal.id} proposal={proposal} />
        ))}
      </ul>
    </div>
  );
}

function Finder({ book, had, onAdd }: { book: Spellbook; had: string[]; onAdd(name: string): void }) {
  const text = useSignal("");
  const typed = text.value.trim().toLowerCase();
  const spells = useNames(book)?.spells ?? [];
  const isOfClass = (about = "") => Number(book.classes.some((name) => about.includes(name)));
  const rank = (name: string, about?: string) =>
    2 * Number(name.toLowerCase().startsWith(typed)) + isOfClass(about);
  const found = spells
    .filter(
      ({ name, about }) => typed && `${name} ${about}`.toLowerCase().includes(typed) && !had.includes(name),
    )
    .sort((a, b) => rank(b.name, b.about) - rank(a.name, a.about));
  if (!spells.length) return null;
  return (
    <>
      <TextField label="Add a spell of the SRD" placeholder="A name, or “level 2”" value={text} />
      {typed && (
        <ul class="named-list" aria-label="Spells found">
          {found.slice(0, /level|cantrip/.test(typed) ? undefined : OFFERED).map(({ name, about }) => (
            <li key={name}>
              <button
                type="button"
                class="pick"
                onClick={() => {
                  text.value = "";
                  onAdd(name);
                }}
              >
                <strong>{name}</strong> <small>{about}</small>
              </button>
            </li>
          ))}
          {!found.length && <li class="hint">No other spell has that name. You can make it below.</li>}
        </ul>
      )}
    </>
  );
}

function Changes({ book }: { book: Spellbook }) {
  const { character, ruleset } = book;
  const draftName = `of.${character}`;
  const writing = useSignal(!!keptDraft(draftName)?.entry);
  const { added, removed, id } = wishOf(character);
  const had = [...book.spells, ...book.features];
  const without = (name: string) => added.filter((item) => nameOf(item) !== name);
  const add = (item: string | Document) =>
    setWish(character, { added: [...without(nameOf(item)), item], removed });

  function edit(entry: Document) {
    keepDraft(draftName, { kind: kindOf(entry), ruleset, entry });
    writing.value = true;
  }

  if (writing.value) {
    const originals = [...had.filter(isWhole), ...written()];
    return (
      <EntryEditor
        name={draftName}
        first={{ kind: "spell", ruleset }}
        originals={originals.map((entry) => ({
          name: nameOf(entry),
          kind: kindOf(entry),
          load: async () => entry,
        }))}
        submitLabel="Done"
        onClose={() => (writing.value = false)}
        onSubmit={async ({ entry }) => {
          remember(entry);
          add(entry);
        }}
      />
    );
  }

  const line = (item: string | Document, isNew: boolean) => {
    const name = nameOf(item);
    const isGone = !isNew && removed.includes(name);
    const drop = () =>
      setWish(
        character,
        isNew ? { added: without(name), removed } : { added, removed: toggled(removed, name) },
      );
    return (
      <li key={`${isNew} ${name}`}>
        <p class="grow">
          {isGone ? <del>{name}</del> : name} {isNew && <span class="tag">New</span>}
        </p>
        {typeof item !== "string" && (isNew || isWhole(item)) && (
          <Button icon={Pencil} label={`Edit ${name}`} tone="quiet" onClick={() => edit(item)} />
        )}
        <Button
          icon={isGone ? Undo2 : X}
          label={`${isGone ? "Keep" : "Remove"} ${name}`}
          tone="quiet"
          onClick={drop}
        />
      </li>
    );
  };
  return (
    <>
      <Finder book={book} had={[...had, ...added].map(nameOf)} onAdd={add} />
      <Button icon={Plus} onClick={() => (writing.value = true)}>
        Paste or make your own
      </Button>
      <ul class="named-list" aria-label={`Spells and features of ${character}`}>
        {added.map((item) => line(item, true))}
        {had.map((item) => line(item, false))}
      </ul>
      <div class="entry-buttons stack tight">
        <Status character={character} />
        <Button
          icon={Send}
          tone="primary"
          disabled={!!id || added.length + removed.length === 0}
          onClick={() => setWish(character, { added, removed, id: randomId() })}
        >
          Ask the DM
        </Button>
      </div>
    </>
  );
}

function SpellbookDialog({ character }: { character: string }) {
  const book = useBooks()?.find((each) => each.character === character);
  useEffect(loadRulesets, []);
  return (
    <Dialog title={`${character}'s spells`}>
      {book ? <Changes book={book} /> : <p class="hint">This opens once the phone has reached the table.</p>}
    </Dialog>
  );
}

function Opener({ book, isAlone }: { book: Spellbook; isAlone: boolean }) {
  const { character } = book;
  // Fetched now, so that the dialog also works if the connection is lost before it opens.
  useNames(book);
  return (
    <>
      <Button icon={Sparkles} onClick={() => openDialog(<SpellbookDialog character={character} />)}>
        Change spells and features{isAlone ? "" : ` of ${character}`}
      </Button>
      <Status character={character} />
    </>
  );
}

export function SpellbookSection() {
  const books = useBooks() ?? [];
  useEffect(loadRulesets, []);
  if (!books.length) return null;
  return (
    <Section title="Spells and features">
      {books.map((book) => (
        <Opener key={book.character} book={book} isAlone={books.length === 1} />
      ))}
    </Section>
  );
}
