import { useSignal } from "@preact/signals";
import { FileUp, FileX } from "lucide";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { ImportReport } from "../../../generated/protocol";
import { inTab } from "../../../shared/base/storage";
import { classes, counted, listed } from "../../../shared/base/words";
import { addFight, showing } from "../../../shared/fight/showing";
import { attempted } from "../../../shared/net/http";
import { useLoaded } from "../../../shared/net/useLoaded";
import { Button } from "../../../shared/ui/Button";
import { openDialog } from "../../../shared/ui/Dialog";
import { bound, Segmented } from "../../../shared/ui/fields";
import { Empty } from "../../../shared/ui/Page";
import { Party } from "../party/Party";
import { AddBar, countOf } from "./AddBar";
import { addToFight, several } from "./adding";
import { changes } from "./api";
import { ChooseFiles } from "./ChooseFiles";
import { ImportList, importStatus } from "./ImportList";
import { goTo } from "./navigation";
import { writeOwn } from "./OwnPane";
import { type Clash, ranges, readAs, useDebounced, usePreview } from "./preview";
import { StatBlockPreview, Warnings } from "./StatBlockPreview";

const TEXT_KEY = "draft.import";
const CLASHES = [
  ["both", "Keep both"],
  ["keep", "Keep mine"],
  ["replace", "Replace"],
] as const;

function importWords(found: number, wanted: number): string {
  if (found > 1) return `Import ${counted(wanted, "creature")}`;
  return found ? "Import only" : "Import";
}

function Invitation({ failure, text }: { failure?: string; text: string }) {
  return (
    <div class="drop-here">
      <Empty icon={failure ? FileX : FileUp} title={failure ? "No creature was read" : "Or drop a file here"}>
        {failure && <p role="alert">{failure}</p>}
        {failure && text && <Button onClick={() => writeOwn({ text })}>Read it as a spell or feature</Button>}
        <p>
          Stat blocks as text or Markdown, a spreadsheet as CSV, or a file from 5etools, Improved Initiative
          or Roundkeeper, or a character sheet. You see what was read before it is kept.
        </p>
        <ChooseFiles>Choose a file</ChooseFiles>
      </Empty>
    </div>
  );
}

function Summary({ report }: { report: ImportReport }) {
  const unread = report.unread.map(({ name, message }) => (name ? `${name}: ${message}` : message));
  return (
    <>
      <p role="status">{report.text}</p>
      {unread.length + report.warnings.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a long list must be scrollable by keyboard
        <div class="file-warnings stack tight" tabIndex={0}>
          <Warnings title="Not read" warnings={unread} />
          <Warnings title="About the whole file" warnings={report.warnings} />
        </div>
      )}
    </>
  );
}

/** Offers to open an encounter file as a fight, instead of importing its creatures. */
function AsFight({ file }: { file: File }) {
  const { data: isFight } = useLoaded(file.name, async () =>
    /^combatants:|"combatants"\s*:/m.test(await file.text()),
  );
  return isFight ? (
    <Button onClick={() => addFight("encounters", file, !showing.value)}>Open as a fight</Button>
  ) : null;
}

/** Previews the first of the `files`, with the others to follow; or else `text`. */
export function ImportPane({ files = [], text: given }: { files?: File[]; text?: string }) {
  const [file, ...others] = files;
  const foot = useRef<HTMLDivElement>(null);
  const text = useSignal(given ?? inTab.read(TEXT_KEY, ""));
  const settled = useDebounced(text.value);
  const content = useMemo(() => file ?? (settled.trim() ? new Blob([settled]) : null), [settled]);
  const current = useSignal(0);
  const skipped = useSignal<number[]>([]);
  const clash = useSignal<Clash>("both");
  const count = useSignal("");
  const {
    data: report,
    fresh,
    failure,
    sheet,
    sheetFailure,
  } = usePreview(content, current.value, clash.value);
  const creatures = report?.creatures ?? [];
  const incoming = creatures[current.value];
  const defined = report?.definitions ?? [];
  const isTexts = report?.format === "srd-texts";
  const wanted = creatures.length - skipped.value.length;
  const ready = fresh && settled === text.value && (wanted > 0 || defined.length > 0 || isTexts);
  const clashes =
    creatures.filter((each) => each.clash).length +
    defined.filter(({ status }) => status === "edited").length;
  const known =
    !!incoming && !others.length && [...creatures, ...defined].every(({ status }) => status === "same");
  const single = creatures.length === 1 && !others.length && !defined.length;

  useLayoutEffect(() => {
    if (!file) inTab.write(TEXT_KEY, text.value || null);
  }, [text.value]);
  // Ticks are kept by index, so clear them when the text holds other creatures.
  useLayoutEffect(() => {
    skipped.value = [];
    current.value = 0;
    // On a tablet, the focus in a field would raise the keyboard over the preview.
    const typing = single && !matchMedia("(pointer: coarse)").matches;
    if (file || given === text.value)
      foot.current?.querySelector<HTMLElement>(typing ? "input" : ".primary")?.focus();
  }, [creatures.length]);
  // Permission to replace one creature must not carry over to the next that is pasted.
  useLayoutEffect(() => {
    if (creatures.length) clash.value = "both";
  }, [creatures.length, creatures[0]?.row.name]);

  async function store(andAdd: boolean) {
    if (!content || !ready) return;
    const skip = ranges(skipped.value.filter((at) => !andAdd || at !== current.value));
    const done = await attempted(() => readAs("/imports", content, { skip, clash: clash.value }));
    if (!done) return;
    if (!file) inTab.write(TEXT_KEY, null);
    changes.value += 1;
    const row = done.creatures[current.value]?.row;
    const alone = andAdd || done.creatures.length === 1;
    const source = done.creatures.every((each) => each.row.source === row?.source) ? row?.source : undefined;
    if (others.length) goTo({ at: "import", files: others }, { text: done.text });
    else if (!row) goTo({ at: isTexts ? "srd" : "own" }, { text: done.text });
    else
      goTo(alone ? { at: "search", row } : { at: "search", source, ruleset: row?.ruleset }, {
        text: done.text,
      });
    if (andAdd && row) addToFight(row, countOf(count.value));
  }

  return (
    <>
      <div class="spread-open importing">
        <div class={classes("origin", creatures.length > 1 && "many")}>
          {file ? (
            <h3>
              {file.name} {others.length > 0 && <small>then {counted(others.length, "more file")}</small>}
            </h3>
          ) : (
            <textarea
              aria-label="Stat block text"
              placeholder="Paste a stat block from a PDF or a web page, or rows from a spreadsheet."
              spellcheck={false}
              data-first
              value={text.value}
              onInput={(event) => (text.value = event.currentTarget.value)}
            />
          )}
          {report && <Summary report={report} />}
          {clashes > 0 && (
            <Segmented
              label={
                single
                  ? `The library has another ${incoming?.row.name}`
                  : `Namesakes in the library: ${clashes}`
              }
              choices={CLASHES}
              {...bound(clash)}
            />
          )}
          {creatures.length > (file ? 0 : 1) && (
            <ImportList creatures={creatures} current={current} skipped={skipped} />
          )}
        </div>
        {incoming && sheet ? (
          <StatBlockPreview
            key={current.value}
            sheet={sheet}
            above={<Warnings title="Not fully understood" warnings={incoming.warnings} />}
          >
            <span class="tag">{importStatus(incoming)}</span>
          </StatBlockPreview>
        ) : content && !failure && (incoming || !report) ? (
          <p class="hint aside">{sheetFailure?.message ?? "Reading…"}</p>
        ) : defined.length > 0 || isTexts ? (
          <p class="aside">
            {listed(
              defined.map(({ row }) => row.name),
              40,
            )}
          </p>
        ) : (
          <Invitation failure={failure?.message ?? report?.text} text={file ? "" : text.value} />
        )}
      </div>
      <div ref={foot} class="library-foot">
        <div class="row grow">
          <Button tone={single ? undefined : "primary"} disabled={!ready} onClick={() => store(false)}>
            {known ? "Show in the library" : importWords(creatures.length, wanted)}
          </Button>
          {file && <AsFight file={file} />}
          {file && single && incoming?.row.kind === "character" && (
            <Button onClick={() => openDialog(<Party file={file} />)}>Take to the party</Button>
          )}
          {others.length > 0 && (
            <Button onClick={() => goTo({ at: "import", files: others })}>Skip this file</Button>
          )}
        </div>
        {incoming && !others.length && (
          <AddBar count={count.value} onCount={(typed) => (count.value = typed)} onAdd={() => store(true)}>
            <Button submit tone={single ? "primary" : undefined} class="adds" disabled={!ready}>
              {incoming.status === "same" ? "Add" : "Import and add"}{" "}
              {single ? "to the fight" : several(countOf(count.value), incoming.row.name)}
            </Button>
          </AddBar>
        )}
      </div>
    </>
  );
}
