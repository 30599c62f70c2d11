import { History, Play } from "lucide";
import type { ComponentChildren } from "preact";
import { atTable, attempt } from "../net/http";
import { table } from "../net/store";
import { Button } from "../ui/Button";
import { Dialog, thenClose } from "../ui/Dialog";
import { openReplay } from "./open";

interface Props {
  title: string;
  fight: string;
  children: ComponentChildren;
}

/** A branch or an import reaches the players' screens only when the DM says so. */
export function NewFight({ title, fight, children }: Props) {
  const name = table.value?.encounters?.find(({ id }) => id === fight)?.name;

  async function show() {
    const { taken } = thenClose();
    if (await attempt("PUT", atTable("showing"), { encounter: fight })) taken();
  }

  return (
    <Dialog title={title}>
      <p>
        <strong>{name}</strong> is now among this table's fights. {children}
      </p>
      <div class="pair close">
        <Button icon={History} onClick={() => openReplay(fight)}>
          Look through it
        </Button>
        <Button icon={Play} tone="primary" onClick={show}>
          Show it to the table
        </Button>
      </div>
    </Dialog>
  );
}
