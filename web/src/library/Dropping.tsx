/** A file that is dropped anywhere on the console, or a stat block that is pasted there, is imported. */
import { useSignal } from "@preact/signals";
import { FileUp } from "lucide";
import { useLayoutEffect } from "preact/hooks";
import { importLog } from "../history/ImportButton";
import { trouble } from "../net/trouble";
import { dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { isTyping } from "../ui/input";
import { openLibrary } from "./Library";

/** Every audit log starts with its first event's number. */
const AUDIT_LOG = /^\s*\{\s*"n":\s*0\s*,/;

export async function takeFiles(files: File[]): Promise<void> {
  const [first] = files;
  if (!first) return;
  try {
    const start = await first.slice(0, 64).text();
    if (files.length === 1 && AUDIT_LOG.test(start)) await importLog(first);
    else openLibrary({ at: "import", files });
  } catch (error) {
    const cause =
      error instanceof DOMException ? "It cannot be read. Is it a folder?" : (error as Error).message;
    trouble.value = { message: `${first.name}: ${cause}`, cause: null, ways: [] };
  }
}

function onPaste(event: ClipboardEvent) {
  const target = event.target as Element;
  const searching = target.matches?.(".search input");
  const idle = !isTyping(target) && (!dialog.value || document.querySelector(".finder"));
  const text = event.clipboardData?.getData("text/plain") ?? "";
  // One line is a name to look for, unless it is JSON.
  if (!(searching || idle) || !/\n|^[[{]/.test(text.trim())) return;
  event.preventDefault();
  openLibrary({ at: "import", text });
}

export function Dropping() {
  const over = useSignal(false);

  useLayoutEffect(() => {
    function onDrag(event: DragEvent) {
      if (!event.dataTransfer?.types.includes("Files")) return;
      // Left alone, the browser would open the file in place of the console.
      event.preventDefault();
      over.value = event.type === "dragover" || (event.type === "dragleave" && !!event.relatedTarget);
      if (event.type === "drop") takeFiles([...event.dataTransfer.files]);
    }

    const drags = ["dragover", "dragleave", "drop"] as const;
    for (const name of drags) addEventListener(name, onDrag);
    document.addEventListener("paste", onPaste);
    return () => {
      for (const name of drags) removeEventListener(name, onDrag);
      document.removeEventListener("paste", onPaste);
    };
  }, []);

  return over.value ? (
    <div class="dropping">
      <Icon of={FileUp} />
      <strong>Drop it to import</strong>
      <p>Creatures are shown to you before they are kept. An audit log becomes a fight.</p>
    </div>
  ) : null;
}
