import { ArrowLeft, BookMarked, Download, FileDown, FileUp, LibraryBig, Plus, Sparkles, Undo2 } from "lucide";
import { Fragment } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { saveFile } from "../../../shared/net/save";
import { Button } from "../../../shared/ui/Button";
import { closeDialog, Dialog, dialog, openDialog } from "../../../shared/ui/Dialog";
import { CoveredPrompts } from "../prompts/Prompts";
import { hidden, joining } from "./adding";
import { atLibrary } from "./api";
import { Editor } from "./Editor";
import { ImportPane } from "./ImportPane";
import { NewEntry } from "./NewEntry";
import { back, goTo, note, type Pane, pane, searchFor } from "./navigation";
import { OwnEditor, OwnPane } from "./OwnPane";
import { SearchPane } from "./SearchPane";
import { SrdPane } from "./SrdPane";
import { getSrd, useSrd } from "./srd";

function titleOf(here: Pane): string {
  if (here.at === "edit") return here.id ? "Edit in the library" : "New in the library";
  if (here.at === "write") return here.of ? `Edit ${here.of.row.name}` : "New spell or feature";
  return { search: "Library", own: "Your spells and features", import: "Import creatures", srd: "The SRD" }[
    here.at
  ];
}

function StatusNote() {
  const shownNote = note.value;
  return (
    <div class="said" role="status">
      {shownNote && (
        <p key={shownNote} class="cut" title={shownNote.text}>
          {shownNote.text}
        </p>
      )}
      {shownNote?.undo && (shownNote.stands?.() ?? true) && (
        <Button icon={Undo2} class="tiny" onClick={shownNote.undo}>
          Undo
        </Button>
      )}
    </div>
  );
}

function Toolbar() {
  const { wanted } = useSrd();
  return (
    <>
      <Button icon={wanted ? Download : BookMarked} onClick={wanted ? getSrd : () => goTo({ at: "srd" })}>
        {wanted ? "Get the SRD" : "SRD"}
      </Button>
      <Button icon={Sparkles} onClick={() => goTo({ at: "own" })}>
        Spells and features
      </Button>
      <Button icon={FileUp} onClick={() => goTo({ at: "import" })}>
        Import
      </Button>
      <Button icon={Plus} onClick={() => goTo({ at: "edit", id: null })}>
        New
      </Button>
      <Button
        icon={FileDown}
        label="Save the library as a file"
        tone="quiet"
        onClick={() => saveFile(atLibrary("/export"))}
      />
    </>
  );
}

function OpenPane({ here }: { here: Pane }) {
  if (here.at === "search") return <SearchPane onReopen={reopenLibrary} />;
  if (here.at === "import") return <ImportPane {...here} />;
  if (here.at === "own") return <OwnPane id={here.id} />;
  if (here.at === "write") return <OwnEditor of={here.of} />;
  if (here.at === "srd") return <SrdPane />;
  return here.id ? <Editor id={here.id} copied={here.copied} /> : <NewEntry name={here.name} />;
}

function Library() {
  const here = pane.value;
  const searching = here.at === "search";

  // Restore the focus, which was lost when the previous pane's button was removed.
  useLayoutEffect(() => {
    const box = document.querySelector<HTMLElement>(".dialog.full");
    const first = box?.querySelector<HTMLInputElement>("[data-first]");
    (first ?? box)?.focus();
    if (searching) first?.select();
  }, [here.visit]);

  return (
    <Dialog
      title={titleOf(here)}
      size="full"
      onEscape={searching ? closeDialog : back}
      tools={
        <>
          <StatusNote />
          <CoveredPrompts />
          {searching ? (
            <Toolbar />
          ) : (
            <Button icon={ArrowLeft} shortcut="Esc" onClick={back}>
              Back to the library
            </Button>
          )}
        </>
      }
    >
      <Fragment key={here.visit}>
        <OpenPane here={here} />
      </Fragment>
    </Dialog>
  );
}

export function openLibrary(at: Pane = { at: "search" }): void {
  goTo(at);
  if (dialog.value?.content.type === Library) return;
  hidden.value = false;
  joining.value = "now";
  if (at.at !== "search") searchFor({});
  openDialog(<Library />);
}

/** Opens the library with its search and choices as they were left. */
function reopenLibrary(): void {
  openDialog(<Library />);
}

export function LibraryButton() {
  return (
    <Button icon={LibraryBig} tone="quiet" shortcut="B" onClick={openLibrary}>
      Library
    </Button>
  );
}
