import { computed } from "@preact/signals";
import { EllipsisVertical } from "lucide";
import type { LogEntry } from "../../../generated/protocol";
import { view } from "../../../shared/net/store";
import { openDialog } from "../../../shared/ui/Dialog";
import { Icon } from "../../../shared/ui/Icon";
import { LineMenu } from "./LineMenu";

/** The log is one stop for Tab, however long it is. The arrows go from line to line. */
const tabStop = computed(() => view.value?.log.filter((entry) => !entry.undone).pop()?.position);

function onArrow(event: KeyboardEvent) {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const button = event.currentTarget as HTMLElement;
  const all = [...(button.closest(".log")?.querySelectorAll<HTMLElement>(".line-button") ?? [])];
  all[all.indexOf(button) + step]?.focus();
}

/** Shows the line's number, which typed commands take. The stylesheet draws it, so it is not copied. */
export function LineButton({ entry }: { entry: LogEntry }) {
  const { position } = entry;
  if (entry.undone) return null;
  return (
    <button
      type="button"
      class="line-button"
      data-line={position}
      aria-label={`Line ${position}`}
      aria-haspopup="dialog"
      title={`Line ${position}: correct, undo or replay`}
      tabIndex={position === tabStop.value ? 0 : -1}
      onKeyDown={onArrow}
      onClick={({ currentTarget }) => openDialog(<LineMenu entry={entry} anchor={currentTarget} />)}
    >
      <Icon of={EllipsisVertical} />
    </button>
  );
}
