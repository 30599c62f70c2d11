/** Backing up this table, and setting it back to a backup. */
import { useSignal } from "@preact/signals";
import { Download, Undo2, Upload } from "lucide";
import { useState } from "preact/hooks";
import type { Restored } from "../../../generated/protocol";
import { counted, listed } from "../../../shared/base/words";
import { ask, atTable, attempted, request } from "../../../shared/net/http";
import { watch } from "../../../shared/net/live";
import { saveFile } from "../../../shared/net/save";
import { table } from "../../../shared/net/store";
import { randomId } from "../../../shared/net/tokens";
import { useLoaded } from "../../../shared/net/useLoaded";
import { Button } from "../../../shared/ui/Button";
import { closeDialog, Dialog, openDialog } from "../../../shared/ui/Dialog";
import { FileButton } from "../../../shared/ui/FileButton";
import { Section } from "../../../shared/ui/fields";
import { when } from "./dates";

const MOST_NAMES = 6;

/** A file, or the number of the restore before which the table is wanted. */
type Source = File | number;

function Contents({ backup }: { backup: Restored }) {
  return (
    <dl class="backup-contents">
      <dt>Table</dt>
      <dd>{backup.table_name}</dd>
      <dt>As it was</dt>
      <dd>{when(backup.made)}</dd>
      <dt>Fights</dt>
      <dd>{listed(backup.fights, MOST_NAMES) || "None"}</dd>
      <dt>Party</dt>
      <dd>{listed(backup.party, MOST_NAMES) || "Nobody"}</dd>
    </dl>
  );
}

function RestoreDialog({ source }: { source: Source }) {
  const [file, before] = typeof source === "number" ? [undefined, source] : [source, 0];
  const path = atTable(`restores?before=${before}`);
  const [key] = useState(randomId);
  const busy = useSignal(false);
  const done = useSignal<Restored | null>(null);
  const { data, failure } = useLoaded(busy.value || done.value ? null : key, () =>
    ask<Restored>("POST", `${path}&preview=true`, file),
  );
  const seen = useSignal(data);

  async function restore() {
    seen.value = data;
    busy.value = true;
    const headers = { "Idempotency-Key": key };
    done.value = await attempted(async () => (await request("POST", path, file, { headers })).json());
    busy.value = false;
    if (done.value) watch(null);
  }

  if (done.value) {
    const { unread = [] } = done.value;
    return (
      <Dialog key="done" title="The table is restored">
        <Contents backup={done.value} />
        {unread.length > 0 && (
          <p class="warning" role="alert">
            {counted(unread.length, "fight")} in the backup could not be read: {listed(unread, MOST_NAMES)}.
          </p>
        )}
        <p>To go back to how it was just now, open Fights and look under Backups.</p>
        <Button tone="primary" onClick={closeDialog}>
          Done
        </Button>
      </Dialog>
    );
  }
  const backup = data ?? seen.value;
  return (
    <Dialog title="Restore a backup">
      {failure && (
        <p class="import-failure" role="alert">
          {file && `${file.name}: `}
          {failure.message}
        </p>
      )}
      {!backup && !failure && <p class="hint">Reading the backup…</p>}
      {backup && (
        <>
          <Contents backup={backup} />
          <p>
            The backup's fights, party and library take the place of this table's, on every screen. The table
            as it is now is kept, and you can go back to it. Links and seats do not change.
          </p>
          <div class="pair close">
            <Button disabled={busy.value} onClick={closeDialog}>
              Cancel
            </Button>
            <Button tone="primary" disabled={busy.value} onClick={restore}>
              {busy.value ? "Restoring…" : "Restore"}
            </Button>
          </div>
        </>
      )}
    </Dialog>
  );
}

export function openRestore(source: Source): void {
  openDialog(<RestoreDialog source={source} />);
}

function Replaced({ number, time }: { number: number; time: string }) {
  const words = `the table before the restore of ${when(time)}`;
  return (
    <li class="item wraps">
      <span class="about-item">Before the restore of {when(time)}</span>
      <Button icon={Undo2} label={`Go back to ${words}`} onClick={() => openRestore(number)}>
        Go back
      </Button>
      <Button
        icon={Download}
        label={`Download ${words}`}
        tone="quiet"
        onClick={() => saveFile(atTable(`backup?before=${number}`))}
      />
    </li>
  );
}

export function Backups() {
  const restores = table.value?.restores ?? [];
  return (
    <Section title="Backups">
      <div class="row">
        <Button icon={Download} onClick={() => saveFile(atTable("backup"))}>
          Download a backup
        </Button>
        <FileButton
          icon={Upload}
          field="Backup file"
          accept=".backup"
          onFiles={([file]) => openRestore(file)}
        >
          Restore a backup
        </FileButton>
      </div>
      <p class="hint">One file holds this table's fights, party and library, with your secrets.</p>
      {restores.length > 0 && (
        <ul class="stack tight" aria-label="Kept by restores">
          {restores
            .map(({ time }, index) => <Replaced key={time} number={index + 1} time={time} />)
            .reverse()}
        </ul>
      )}
    </Section>
  );
}
