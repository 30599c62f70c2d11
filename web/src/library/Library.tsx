import { ArrowLeft, BookMarked, Download, FileDown, FileUp, LibraryBig, Plus, Undo2 } from "lucide";
import { Fragment } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { PromptsBehind } from "../dm/Prompts";
import { saveFile } from "../net/save";
import { Button } from "../ui/Button";
import { closeDialog, Dialog, dialog, openDialog } from "../ui/Dialog";
import { hidden, joining } from "./adding";
import { atLibrary } from "./api";
import { Editor } from "./Editor";
import { ImportPane } from "./ImportPane";
import { NewEntry } from "./NewEntry";
import { back, goTo, lookFor, note, type Place, place } from "./place";
import { Shelf } from "./Shelf";
import { SrdPane } from "./SrdPane";
import { getSrd, useSrd } from "./srd";

function titleOf(here: Place): string {
  if (here.at === "edit") return here.id ? "Edit in the library" : "New in the library";
  return { shelf: "Library", import: "Import creatures", srd: "The SRD" }[here.at];
}

function Said() {
  const said = note.value;
  return (
    <div class="said" role="status">
      {said && (
        <p key={said} class="cut" title={said.text}>
          {said.text}
        </p>
      )}
      {said?.undo && (said.stands?.() ?? true) && (
        <Button icon={Undo2} class="tiny" onClick={said.undo}>
          Undo
        </Button>
      )}
    </div>
  );
}

function Ways() {
  const { wanted } = useSrd();
  return (
    <>
      <Button icon={wanted ? Download : BookMarked} onClick={wanted ? getSrd : () => goTo({ at: "srd" })}>
        {wanted ? "Get the SRD" : "SRD"}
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

function Inside({ here }: { here: Place }) {
  if (here.at === "shelf") return <Shelf />;
  if (here.at === "import") return <ImportPane {...here} />;
  if (here.at === "srd") return <SrdPane />;
  return here.id ? <Editor id={here.id} copied={here.copied} /> : <NewEntry name={here.name} />;
}

function Library() {
  const here = place.value;
  const shelf = here.at === "shelf";

  // The button that led here is gone, and took the focus with it.
  useLayoutEffect(() => {
    const box = document.querySelector<HTMLElement>(".dialog.full");
    const first = box?.querySelector<HTMLInputElement>("[data-first]");
    (first ?? box)?.focus();
    if (shelf) first?.select();
  }, [here.visit]);

  return (
    <Dialog
      title={titleOf(here)}
      size="full"
      onEscape={shelf ? closeDialog : back}
      tools={
        <>
          <Said />
          <PromptsBehind />
          {shelf ? (
            <Ways />
          ) : (
            <Button icon={ArrowLeft} shortcut="Esc" onClick={back}>
              Back to the library
            </Button>
          )}
        </>
      }
    >
      <Fragment key={here.visit}>
        <Inside here={here} />
      </Fragment>
    </Dialog>
  );
}

export function openLibrary(at: Place = { at: "shelf" }): void {
  goTo(at);
  if (dialog.value?.content.type === Library) return;
  hidden.value = false;
  joining.value = "now";
  if (at.at !== "shelf") lookFor({});
  openDialog(<Library />);
}

/** With its search and choices as they were left. */
export function reopenLibrary(): void {
  openDialog(<Library />);
}

export function LibraryButton() {
  return (
    <Button icon={LibraryBig} tone="quiet" shortcut="B" onClick={openLibrary}>
      Library
    </Button>
  );
}
