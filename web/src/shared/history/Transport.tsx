import { ChevronLeft, ChevronRight, type IconNode, Pause, Play, SkipBack, SkipForward } from "lucide";
import { useLayoutEffect } from "preact/hooks";
import { keyboardIsOnControl } from "../base/input";
import { classes } from "../base/words";
import { Segmented } from "../ui/fields";
import { Icon } from "../ui/Icon";
import type { Playhead } from "./playhead";

const SPEEDS = [
  ["0.5", "½×"],
  ["1", "1×"],
  ["2", "2×"],
  ["4", "4×"],
] as const;

interface KeyProps {
  icon: IconNode;
  label: string;
  shortcut: string;
  main?: boolean;
  spent?: boolean;
  onClick(): void;
}

/** Not `disabled` at the end of the timeline, since that would lose the focus. Every quick tap counts. */
function TransportKey({ icon, label, shortcut, main, spent, onClick }: KeyProps) {
  return (
    <button
      type="button"
      class={classes("button square", main && "primary")}
      aria-label={label}
      aria-keyshortcuts={shortcut}
      aria-disabled={spent}
      title={`${label} (${shortcut.replace("Arrow", "")})`}
      data-repeatable
      onClick={onClick}
    >
      <Icon of={icon} />
    </button>
  );
}

function useKeys(head: Playhead) {
  useLayoutEffect(() => {
    // Space presses a control that the keyboard has reached, but not one that was last clicked.
    const isForReplay = ({ key, target }: KeyboardEvent) =>
      key === " " && !((target as Element).matches("button, [type=checkbox]") && keyboardIsOnControl());
    const onRelease = (event: KeyboardEvent) => isForReplay(event) && event.preventDefault();

    function onKey(event: KeyboardEvent) {
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      const direction = ({ ArrowLeft: -1, ArrowRight: 1 } as const)[event.key];
      if (direction && event.shiftKey) head.skipTurn(direction);
      else if (direction) head.seek(head.at.value + direction);
      else if (isForReplay(event)) head.toggle();
      else return;
      event.preventDefault();
    }
    document.addEventListener("keydown", onKey);
    document.addEventListener("keyup", onRelease);
    return () => {
      document.removeEventListener("keydown", onKey);
      document.removeEventListener("keyup", onRelease);
    };
  }, [head]);
}

export function Transport({ head }: { head: Playhead }) {
  useKeys(head);
  const at = head.at.value;
  const first = at === 0;
  const last = at === head.timeline.value?.position;
  const playing = head.playing.value;
  return (
    <div class="transport">
      <div class="joined">
        <TransportKey
          icon={SkipBack}
          label="A turn back"
          shortcut="Shift+ArrowLeft"
          spent={first}
          onClick={() => head.skipTurn(-1)}
        />
        <TransportKey
          icon={ChevronLeft}
          label="Step back"
          shortcut="ArrowLeft"
          spent={first}
          onClick={() => head.seek(head.at.value - 1)}
        />
        <TransportKey
          icon={playing ? Pause : Play}
          label={playing ? "Pause" : "Play"}
          shortcut="Space"
          main
          onClick={head.toggle}
        />
        <TransportKey
          icon={ChevronRight}
          label="Step forward"
          shortcut="ArrowRight"
          spent={last}
          onClick={() => head.seek(head.at.value + 1)}
        />
        <TransportKey
          icon={SkipForward}
          label="A turn forward"
          shortcut="Shift+ArrowRight"
          spent={last}
          onClick={() => head.skipTurn(1)}
        />
      </div>
      <Segmented
        label="Speed"
        choices={SPEEDS}
        value={`${head.speed.value}`}
        onChange={(speed) => (head.speed.value = Number(speed))}
      />
    </div>
  );
}
