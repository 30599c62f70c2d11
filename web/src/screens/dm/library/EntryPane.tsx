import { ArchiveRestore, Copy, Pencil, Trash2 } from "lucide";
import type { LibraryEntry, LibraryRow } from "../../../generated/protocol";
import { randomId } from "../../../shared/net/tokens";
import { useFetched } from "../../../shared/net/useLoaded";
import { Button } from "../../../shared/ui/Button";
import { PortraitField } from "../../../shared/ui/PortraitButton";
import { atEntry, changeEntry, changes } from "./api";
import { goTo, note, searchFor } from "./navigation";
import { StatBlockPreview, Warnings } from "./StatBlockPreview";

async function restore(id: string) {
  const entry = await changeEntry("POST", atEntry(id, "/restore"));
  if (entry) goTo({ at: "search", row: entry.row }, { text: `${entry.row.name} is back.` });
}

async function copy(id: string) {
  const entry = await changeEntry("PUT", atEntry(randomId()), { copy: id });
  if (!entry) return;
  searchFor(entry);
  goTo({ at: "edit", id: entry.row.id, copied: true });
}

function Tools({ row: { id, name, deleted }, onDeleted }: { row: LibraryRow; onDeleted(): void }) {
  async function remove() {
    if (!(await changeEntry("DELETE", atEntry(id)))) return;
    note.value = { text: `Deleted ${name}.`, undo: () => restore(id) };
    onDeleted();
  }

  if (deleted) {
    return (
      <Button icon={ArchiveRestore} tone="primary" onClick={() => restore(id)}>
        Bring it back
      </Button>
    );
  }
  return (
    <div class="row">
      <Button icon={Pencil} tone="quiet" onClick={() => goTo({ at: "edit", id })}>
        Edit
      </Button>
      <Button icon={Copy} tone="quiet" onClick={() => copy(id)}>
        Copy
      </Button>
      <Button icon={Trash2} label={`Delete ${name}`} tone="quiet" onClick={remove} />
    </div>
  );
}

export function EntryPane({ id, onDeleted }: { id: string; onDeleted(): void }) {
  const { data, failure } = useFetched<LibraryEntry>(atEntry(id), changes.value);
  if (!data) return <p class="hint aside">{failure?.message ?? "Opening…"}</p>;
  return (
    <StatBlockPreview
      key={data.row.id}
      sheet={data.sheet}
      face={
        !data.row.deleted && (
          <PortraitField
            of={data.row}
            path={atEntry(data.row.id, "/portrait")}
            onDone={() => (changes.value += 1)}
          />
        )
      }
      below={<Warnings title="Noted when it was imported" warnings={data.warnings} />}
    >
      <Tools row={data.row} onDeleted={onDeleted} />
    </StatBlockPreview>
  );
}
