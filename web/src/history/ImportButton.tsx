import { FileCheck } from "lucide";
import { useRef } from "preact/hooks";
import type { Created } from "../generated/protocol";
import { atTable, attempt } from "../net/http";
import { Button } from "../ui/Button";
import { openDialog } from "../ui/Dialog";
import { Copied } from "./Copied";

async function upload(input: HTMLInputElement) {
  const file = input.files?.[0];
  const response = file && (await attempt("POST", atTable("imports?show=false"), file));
  // The same file must count as a change when it is picked again.
  input.value = "";
  if (!response) return;
  const { id }: Created = await response.json();
  openDialog(
    <Copied title="Audit log imported" fight={id}>
      Its hash chain is whole.
    </Copied>,
  );
}

export function ImportButton() {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button icon={FileCheck} onClick={() => picker.current?.click()}>
        Import an audit log
      </Button>
      <input
        ref={picker}
        type="file"
        hidden
        accept=".jsonl"
        aria-label="Audit log file"
        onChange={(event) => upload(event.currentTarget)}
      />
    </>
  );
}
