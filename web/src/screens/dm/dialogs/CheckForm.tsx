import { useSignal } from "@preact/signals";
import { titled, wholeNumber } from "../../../shared/base/words";
import { AdvantageControls, NO_ADVANTAGE } from "../../../shared/fight/AdvantageControls";
import { WAYS } from "../../../shared/fight/AimOptions";
import { namesOf } from "../../../shared/fight/turn";
import { send } from "../../../shared/net/outbox";
import { rowsOf, view } from "../../../shared/net/store";
import { Button } from "../../../shared/ui/Button";
import { Dialog, thenClose } from "../../../shared/ui/Dialog";
import { bound, Section, Segmented, TextField } from "../../../shared/ui/fields";

/** A click on an ability or a skill asks for the check. */
export function CheckForm({ targets }: { targets: string[] }) {
  const { abilities = [], skills = [] } = view.value?.rules ?? {};
  const dc = useSignal("");
  const edge = useSignal(NO_ADVANTAGE);
  const dice = useSignal<"" | "auto" | "manual">("");
  const ask = (skill: string) =>
    send(
      { type: "check", targets, skill, dc: wholeNumber(dc.value), ...edge.value, dice: dice.value || null },
      thenClose(),
    );
  const buttons = (title: string, names: readonly string[]) =>
    names.length > 0 && (
      <Section title={title}>
        <div class="tiles">
          {names.map((name) => (
            <Button key={name} onClick={() => ask(name)}>
              {titled(name)}
            </Button>
          ))}
        </div>
      </Section>
    );
  return (
    <Dialog title={`Check for ${namesOf(rowsOf(targets))}`} size="wide">
      <div class="pair ends">
        <TextField label="DC" placeholder="None: only roll" value={dc} number first />
        <AdvantageControls {...bound(edge)} />
      </div>
      <Segmented label="Dice" choices={WAYS} {...bound(dice)} />
      {buttons("Ability", abilities)}
      {buttons("Skill", skills)}
    </Dialog>
  );
}
