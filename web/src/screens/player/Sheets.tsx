import { useRef } from "preact/hooks";
import { AimPanel } from "../../shared/fight/AimPanel";
import { aiming, cancelAim } from "../../shared/fight/aim";
import { isAnswered } from "../../shared/fight/answers";
import { view } from "../../shared/net/store";
import { closeDialog, Dialog, DialogLayer, dialog } from "../../shared/ui/Dialog";
import { aside } from "./PromptDock";

export const openSheets = () => [dialog.value, aiming.value].filter(Boolean).length;
export const closeSheet = () => (dialog.value ? closeDialog() : cancelAim());

/** A sheet steps aside for a question that is asked while it is open, and comes back as it was left. */
export function Sheets() {
  const now = aiming.value;
  const asked = view.value?.prompts.filter((prompt) => prompt.mine && !isAnswered(prompt)) ?? [];
  const sheet = `${dialog.value?.key}|${now?.weapon.name}`;
  const opened = useRef({ sheet: "", over: asked });
  if (opened.current.sheet !== sheet) opened.current = { sheet, over: asked };
  const isNew = ({ id }: { id: string }) => !opened.current.over.some((prompt) => prompt.id === id);
  return (
    <div hidden={asked.some(isNew) && !aside.value}>
      {now && (
        <Dialog title={now.weapon.name} size="aim" onClose={cancelAim}>
          <AimPanel now={now} />
        </Dialog>
      )}
      <DialogLayer />
    </div>
  );
}
