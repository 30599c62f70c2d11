import { useSignal } from "@preact/signals";
import { FileCheck } from "lucide";
import { NewCopyDialog } from "../../../shared/history/NewCopyDialog";
import { openReplay } from "../../../shared/history/open";
import { postFight } from "../../../shared/net/fights";
import { atTable, type Failure } from "../../../shared/net/http";
import { openDialog } from "../../../shared/ui/Dialog";
import { FileButton } from "../../../shared/ui/FileButton";

export async function importLog(file: File): Promise<void> {
  const id = await postFight(atTable("imports?show=false"), file);
  openDialog(
    <NewCopyDialog title="Audit log imported" fight={id} onReplay={openReplay}>
      Its hash chain is whole.
    </NewCopyDialog>,
  );
}

export function ImportButton() {
  const busy = useSignal(false);
  const failure = useSignal("");

  async function upload(file: File) {
    busy.value = true;
    failure.value = "";
    try {
      await importLog(file);
    } catch (error) {
      failure.value = `${file.name}: ${(error as Failure).message}`;
    }
    busy.value = false;
  }

  return (
    <>
      <FileButton
        icon={FileCheck}
        field="Audit log file"
        accept=".jsonl"
        disabled={busy.value}
        onFiles={([file]) => upload(file)}
      >
        {busy.value ? "Checking the log…" : "Import an audit log"}
      </FileButton>
      {failure.value && (
        <p class="import-failure" role="alert">
          {failure.value}
        </p>
      )}
    </>
  );
}
