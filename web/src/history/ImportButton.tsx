import { useSignal } from "@preact/signals";
import { FileCheck } from "lucide";
import { useRef } from "preact/hooks";
import type { Created } from "../generated/protocol";
import { ask, atTable, type Failure } from "../net/http";
import { Button } from "../ui/Button";
import { openDialog } from "../ui/Dialog";
import { Copied } from "./Copied";

export async function importLog(file: File): Promise<void> {
  const { id } = await ask<Created>("POST", atTable("imports?show=false"), file);
  openDialog(
    <Copied title="Audit log imported" fight={id}>
      Its hash chain is whole.
    </Copied>,
  );
}

export function ImportButton() {
  const picker = useRef<HTMLInputElement>(null);
  const busy = useSignal(false);
  const failure = useSignal("");

  async function upload(input: HTMLInputElement) {
    const file = input.files?.[0];
    if (!file) return;
    busy.value = true;
    failure.value = "";
    try {
      await importLog(file);
    } catch (error) {
      failure.value = `${file.name}: ${(error as Failure).message}`;
    }
    busy.value = false;
    // The same file must count as a change when it is picked again.
    input.value = "";
  }

  return (
    <>
      <Button icon={FileCheck} disabled={busy.value} onClick={() => picker.current?.click()}>
        {busy.value ? "Checking the log…" : "Import an audit log"}
      </Button>
      <input
        ref={picker}
        type="file"
        hidden
        accept=".jsonl"
        aria-label="Audit log file"
        onChange={(event) => upload(event.currentTarget)}
      />
      {failure.value && (
        <p class="import-failure" role="alert">
          {failure.value}
        </p>
      )}
    </>
  );
}
