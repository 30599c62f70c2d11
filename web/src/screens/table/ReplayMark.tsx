import { History } from "lucide";
import { Icon } from "../../shared/ui/Icon";

/** Frames the whole table screen, so that nobody who glances at it takes the past for the present. */
export function ReplayMark() {
  return (
    <p class="replay-mark" role="status">
      <span>
        <Icon of={History} /> <strong>Replay</strong> This is not live
      </span>
    </p>
  );
}
