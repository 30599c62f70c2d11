/** A face that opens the picker for its picture: in a dialog or, inside one, in place. */
import { useSignal } from "@preact/signals";
import { Camera } from "lucide";
import type { CombatantView } from "../../generated/protocol";
import { atEncounter } from "../net/http";
import { isDm, rowOf, rows } from "../net/store";
import { Dialog, openDialog, thenClose } from "./Dialog";
import { bound, Switch } from "./fields";
import { Icon } from "./Icon";
import { lazy } from "./lazy";
import { type Face, Portrait } from "./Portrait";

const PicturePicker = lazy(async () => (await import("./PicturePicker")).PicturePicker);
const PREVIEW = "9rem";
const kindOf = ({ name }: CombatantView) => name.replace(/ \d+$/, "");

interface FaceProps {
  of: Face;
  size?: string;
  expanded?: boolean;
  onClick(): void;
}

function FaceButton({ of, size = "2.75rem", expanded, onClick }: FaceProps) {
  const label = of.portrait ? "Change the picture" : "Add a picture";
  return (
    <button
      type="button"
      class="portrait-button"
      aria-label={label}
      title={label}
      aria-expanded={expanded}
      onClick={onClick}
    >
      <Portrait of={of} size={size} />
      <span class={of.portrait ? "camera shy" : "camera"}>
        <Icon of={Camera} />
      </span>
    </button>
  );
}

/** The route is fixed as the dialog opens, so that a picture never goes to a fight that was shown since. */
function PortraitDialog({ opened, path }: { opened: CombatantView; path: string }) {
  const row = rowOf(opened.id) ?? opened;
  const isCreature = row.side !== "players";
  const copies = rows.value.filter((other) => other.side !== "players" && kindOf(other) === kindOf(row));
  const hasCopies = isCreature && copies.length > 1;
  const alike = useSignal(true);
  return (
    <Dialog title={`Picture of ${row.name}`} size="small">
      <PicturePicker
        path={path}
        query={{ alike: hasCopies && alike.value }}
        present={!!row.portrait}
        preview={<Portrait of={{ ...row, defeated: false }} size={PREVIEW} />}
        framed
        onDone={thenClose().taken}
      >
        {hasCopies && <Switch label={`For all ${copies.length} called ${kindOf(row)}`} {...bound(alike)} />}
        {isCreature && (
          <p class="hint">Players do not see it while the creature is hidden or has an alias.</p>
        )}
      </PicturePicker>
    </Dialog>
  );
}

/** A combatant's face. The DM can change anyone's picture, and a player their own character's. */
export function PortraitButton({ row, size }: { row: CombatantView; size?: string }) {
  if (!isDm.value && !(row.mine && row.side === "players")) return <Portrait of={row} size={size} />;
  const path = atEncounter(`combatants/${row.id}/portrait`);
  return (
    <FaceButton
      of={row}
      size={size}
      onClick={() => openDialog(<PortraitDialog opened={row} path={path} />)}
    />
  );
}

interface FieldProps {
  of: Face;
  path: string;
  onDone?(): void;
}

/** It belongs in a row that wraps: the picker takes a line of its own, below the rest. */
export function PortraitField({ of, path, onDone }: FieldProps) {
  const open = useSignal(false);

  function done() {
    open.value = false;
    onDone?.();
  }

  return (
    <>
      <FaceButton of={of} size="4rem" expanded={open.value} onClick={() => (open.value = !open.value)} />
      {open.value && (
        <PicturePicker path={path} present={!!of.portrait} preview={null} framed onDone={done} />
      )}
    </>
  );
}
