/** The three ways to begin a spell or a feature: from its text, from a copy, or from an empty form. */
import type { CatalogNames } from "../../generated/protocol";
import { attempted } from "../net/http";
import { useFetched } from "../net/useLoaded";
import { Button } from "../ui/Button";
import { Segmented, Select } from "../ui/fields";
import { Adder } from "./Adder";
import type { Document } from "./document";
import { copyOf, type Draft, type Kind, readEntry } from "./entryDraft";
import { rulesets } from "./rulesets";

const KINDS = [
  ["spell", "A spell"],
  ["feature", "A feature or trait"],
] as const;

/** One of the table's or the character's own, to start from. */
export interface Original {
  name: string;
  kind: Kind;
  load(): Promise<Document>;
}

interface Props {
  draft: Draft;
  originals: readonly Original[];
  choosesRules?: boolean;
  change(changes: Partial<Draft>): void;
}

export function EntryStart({ draft, originals, choosesRules, change }: Props) {
  const { kind, ruleset, text = "" } = draft;
  const names = useFetched<CatalogNames>(`rulesets/${ruleset}/names`).data;
  const own = originals.filter((each) => each.kind === kind);
  const shipped = (kind === "spell" ? names?.spells : names?.every_feature) ?? [];

  async function read() {
    // A text that has a casting time is a spell's, whichever kind is chosen.
    const found = await attempted(() => readEntry({ ruleset, text }));
    if (found) change({ kind: found.kind, entry: found.entry, warnings: found.warnings });
  }

  async function copy(name: string) {
    const mine = own.find((each) => each.name.toLowerCase() === name.toLowerCase());
    const found = await attempted<{ entry: Document; warnings?: readonly string[] }>(async () =>
      mine ? { entry: await mine.load() } : readEntry({ ruleset, kind, copy: name }),
    );
    if (found) change({ entry: copyOf(found.entry), warnings: found.warnings });
  }

  return (
    <div class="entry-start stack">
      <label class="field">
        <span>Paste the text of a spell or a feature</span>
        <textarea
          rows={7}
          placeholder="From a book, a PDF or a web page, starting with its name."
          spellcheck={false}
          data-first
          value={text}
          onInput={(event) => change({ text: event.currentTarget.value })}
        />
      </label>
      <div class="row">
        <Button tone="primary" disabled={!text.trim()} onClick={read}>
          Read the text
        </Button>
        {draft.setAside && (
          <Button onClick={() => change({ entry: draft.setAside })}>Back to the form</Button>
        )}
      </div>
      <Segmented
        label="Or make"
        value={kind}
        choices={KINDS}
        onChange={(chosen) => change({ kind: chosen })}
      />
      <div class="row">
        <Button onClick={() => change({ entry: kind === "spell" ? { level: "1" } : {}, warnings: [] })}>
          From an empty form
        </Button>
        {own.length + shipped.length > 0 && (
          <Adder
            label="From a copy of"
            prompt="From a copy of…"
            choices={[...new Set([...own, ...shipped].map(({ name }) => name))]}
            open
            onAdd={copy}
          />
        )}
      </div>
      {choosesRules && (
        <Select
          label="With the damage types and conditions of"
          value={ruleset}
          choices={rulesets.value.map(({ name, title }) => [name, title] as const)}
          onChange={(chosen) => change({ ruleset: chosen })}
        />
      )}
    </div>
  );
}
