/** A file that is dropped anywhere on the console, or a stat block that is pasted there, is imported. */
import { useSignal } from "@preact/signals";
import { FileUp } from "lucide";
import { useLayoutEffect } from "preact/hooks";
import { isTyping } from "../../../shared/base/input";
import { dialog } from "../../../shared/ui/Dialog";
import { Icon } from "../../../shared/ui/Icon";
import { importFiles } from "./importFiles";
import { openLibrary } from "./Library";

function onPaste(event: ClipboardEvent) {
  const target = event.target as Element;
  const searching = target.matches?.(".search input");
  const idle = !isTyping(target) && (!dialog.value || document.querySelector(".finder"));
  const text = event.clipboardData?.getData("text/plain") ?? "";
  // A single line is a name to search for, unless it is JSON.
  if (!(searching || idle) || !/\n|^[[{]/.test(text.trim())) return;
  event.preventDefault();
  openLibrary({ at: "import", text });
}

export function DropZone() {
  const over = useSignal(false);

  useLayoutEffect(() => {
    function onDrag(event: DragEvent) {
      if (!event.dataTransfer?.types.includes("Files")) return;
      // Left alone, the browser would open the file in place of the console.
      event.preventDefault();
      over.value = event.type === "dragover" || (event.type === "dragleave" && !!event.relatedTarget);
      if (event.type === "drop") importFiles([...event.dataTransfer.files], openLibrary);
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
