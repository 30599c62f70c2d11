import { EyeOff, History, Play } from "lucide";
import type { ComponentChildren } from "preact";
import { show } from "../fight/showing";
import { watch } from "../net/live";
import { table } from "../net/store";
import { Button } from "../ui/Button";
import { closeDialog, Dialog } from "../ui/Dialog";

interface Props {
  title: string;
  fight: string;
  onReplay(fight: string): void;
  children: ComponentChildren;
}

/** A branch or an import reaches the players' screens only when the DM says so. */
export function NewCopyDialog({ title, fight, onReplay, children }: Props) {
  const name = table.value?.encounters?.find(({ id }) => id === fight)?.name;

  function openUnseen() {
    watch(fight);
    closeDialog();
  }

  return (
    <Dialog title={title}>
      <p>
        <strong>{name}</strong> is now among this table's fights. {children}
      </p>
      <div class="pair close">
        <Button icon={History} onClick={() => onReplay(fight)}>
          Replay it
        </Button>
        <Button icon={EyeOff} onClick={openUnseen}>
          Open unseen
        </Button>
        <Button icon={Play} tone="primary" class="whole" onClick={() => show(fight)}>
          Show it to the players
        </Button>
      </div>
    </Dialog>
  );
}
