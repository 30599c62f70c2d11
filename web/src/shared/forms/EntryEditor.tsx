/** Writing a spell or a feature, with a summary of what it will do that follows the typing. */
import { useSignal } from "@preact/signals";
import { TriangleAlert } from "lucide";
import { useEffect } from "preact/hooks";
import type { EntryDraft, Forms } from "../../generated/protocol";
import { errorNotice } from "../base/errorNotice";
import { EntryArticle } from "../fight/EntryText";
import { attempted, type Failure } from "../net/http";
import { connection } from "../net/store";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { type Document, withValue } from "./document";
import { EntryFields, entryFieldsOf } from "./EntryFields";
import { EntryStart, type Original } from "./EntryStart";
import { type Draft, keepDraft, readEntry, useEntryDraft } from "./entryDraft";
import { type Fault, FormContext, faultOf } from "./formContext";
import { formsOf } from "./rulesets";

const PAUSE_MS = 250;
const TAKEN = "The rules have one of this name. Give yours another, or add theirs by its name.";

interface Props {
  /** The name that the draft is kept under. */
  name: string;
  first: Draft;
  originals: readonly Original[];
  choosesRules?: boolean;
  submitLabel: string;
  /** It throws a refusal, which is shown at the field that is at fault. */
  onSubmit(draft: Draft & { entry: Document }, change: (changes: Partial<Draft>) => void): Promise<void>;
  onClose(): void;
}

type FormProps = Props & ReturnType<typeof useEntryDraft> & { entry: Document; forms: Forms };

function Unread({ warnings }: { warnings: readonly string[] }) {
  return (
    <div class="notice unread">
      <strong>
        <Icon of={TriangleAlert} /> Check these against the form
      </strong>
      <ul aria-label="Not fully understood">
        {warnings.map((warning, index) => (
          <li key={index}>{warning}</li>
        ))}
      </ul>
    </div>
  );
}

function EntryForm({ name, first, draft, change, entry, forms, submitLabel, onSubmit, onClose }: FormProps) {
  const { kind, ruleset, warnings = [] } = draft;
  const fields = entryFieldsOf(forms);
  const read = useSignal<EntryDraft | null>(null);
  const fault = useSignal<Fault | null>(null);
  // A fault is kept out of the form while its field is still being typed in.
  const typing = useSignal(false);
  const doubting = useSignal(false);
  const offline = connection.value === "offline";

  useEffect(() => {
    let current = true;
    const timer = setTimeout(
      async () => {
        try {
          const found = await readEntry({ kind, ruleset, entry: { name: `Your ${kind}`, ...entry } });
          if (!current) return;
          read.value = found;
          if (found.name_taken) fault.value = { path: ["name"], message: TAKEN };
        } catch (failure) {
          const { code } = failure as Failure;
          if (current && (code === "invalid" || code === "too-large"))
            fault.value = faultOf(failure as Failure, fields);
        }
      },
      read.value ? PAUSE_MS : 0,
    );
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [entry, offline]);

  function close() {
    keepDraft(name, null);
    onClose();
  }

  async function submit() {
    typing.value = false;
    if (!`${entry.name ?? ""}`.trim()) fault.value = { path: ["name"], message: "Give it a name." };
    // A new object brings the fault into view again.
    if (fault.value) fault.value = { ...fault.value };
    else
      await attempted(async () => {
        try {
          await onSubmit({ ...draft, entry }, change);
          close();
        } catch (failure) {
          if ((failure as Failure).code !== "invalid") throw failure;
          fault.value = faultOf(failure as Failure, fields);
        }
      });
  }

  const state = {
    document: entry,
    fault: typing.value ? null : fault.value,
    settle() {
      typing.value = false;
    },
    type(path: Fault["path"], value: unknown) {
      typing.value = true;
      doubting.value = false;
      fault.value = errorNotice.value = null;
      entry = withValue(entry, path, value) as Document;
      change({ entry });
    },
  };
  return (
    <div class="entry-editor">
      <div class="entry-form stack" onFocusOut={state.settle}>
        {warnings.length > 0 && <Unread warnings={warnings} />}
        <FormContext.Provider value={state}>
          <EntryFields fields={fields} kind={kind} />
        </FormContext.Provider>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long text must be scrollable by keyboard */}
      <section class="entry-summary stack tight" aria-label="What it will do" tabIndex={0}>
        <h3 class="caption">What it will do</h3>
        {(fault.value || offline) && (
          <p class="hint">
            {offline
              ? "This follows the form once the connection returns."
              : "This waits for a fault to be mended."}
          </p>
        )}
        {read.value && <EntryArticle text={read.value.text} />}
        <p class="hint">Shown for a user of level 1 with +3. In play, it takes its user's numbers.</p>
      </section>
      <div class="entry-buttons row">
        {!first.entry && !doubting.value && (
          <Button tone="quiet" onClick={() => change({ entry: undefined, setAside: entry })}>
            Start again
          </Button>
        )}
        {doubting.value ? (
          <Button tone="harm" onClick={close}>
            Really discard
          </Button>
        ) : (
          <Button onClick={entry === first.entry ? close : () => (doubting.value = true)}>Discard</Button>
        )}
        <Button tone="primary" onClick={submit}>
          {submitLabel}
        </Button>
      </div>
    </div>
  );
}

export function EntryEditor(props: Props) {
  const { draft, change } = useEntryDraft(props.name, props.first);
  const forms = formsOf(draft.ruleset);
  if (!draft.entry) return <EntryStart {...props} draft={draft} change={change} />;
  if (!forms) return <p class="hint">The form opens when the connection returns. What you wrote is kept.</p>;
  return <EntryForm {...props} draft={draft} change={change} entry={draft.entry} forms={forms} />;
}
