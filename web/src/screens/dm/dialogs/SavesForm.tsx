import { useSignal } from "@preact/signals";
import type { CallSaves, Preview } from "../../../generated/protocol";
import { onDevice } from "../../../shared/base/storage";
import { wholeNumber } from "../../../shared/base/words";
import { AdvantageControls, NO_ADVANTAGE } from "../../../shared/fight/AdvantageControls";
import { COVERS, WAYS } from "../../../shared/fight/AimOptions";
import type { Cover } from "../../../shared/fight/aim";
import { CausedBy, concentrationLabel } from "../../../shared/fight/CausedBy";
import { damageTypes } from "../../../shared/fight/smallForms";
import { namesOf } from "../../../shared/fight/turn";
import { send } from "../../../shared/net/outbox";
import { rowsOf, view } from "../../../shared/net/store";
import { Button } from "../../../shared/ui/Button";
import { Dialog, thenClose } from "../../../shared/ui/Dialog";
import { bound, choicesOf, Form, Segmented, Select, Switch, TextField } from "../../../shared/ui/fields";

export function SavesForm({ targets }: { targets: string[] }) {
  const { abilities = [], conditions = [] } = view.value?.rules ?? {};
  const last = onDevice.read("saves", { ability: "dexterity", dc: "13" });
  const ability = useSignal(abilities.includes(last.ability) ? last.ability : (abilities[0] ?? ""));
  const dc = useSignal(last.dc);
  const damage = useSignal("");
  const type = useSignal("");
  const cause = useSignal("");
  const half = useSignal(true);
  const magical = useSignal(false);
  const condition = useSignal("");
  const rounds = useSignal("");
  const repeat = useSignal(false);
  const concentration = useSignal(false);
  const edge = useSignal(NO_ADVANTAGE);
  const cover = useSignal<Cover>("");
  const dice = useSignal<"" | "auto" | "manual">("");
  const previews = useSignal<readonly Preview[]>([]);

  const command = (): CallSaves => ({
    type: "save",
    actor: cause.value || null,
    targets,
    ability: ability.value,
    dc: wholeNumber(dc.value) ?? 0,
    ...edge.value,
    cover: cover.value,
    magical: magical.value,
    dice: dice.value || null,
    ...(damage.value.trim() && {
      damage_roll: damage.value,
      damage_type: type.value,
      half: half.value,
    }),
    ...(condition.value && {
      on_fail: condition.value,
      rounds: wholeNumber(rounds.value),
      repeat: repeat.value,
      concentration: concentration.value,
    }),
  });

  function submit() {
    onDevice.write("saves", { ability: ability.value, dc: dc.value });
    send(command(), thenClose());
  }

  return (
    <Dialog title={`Saves for ${namesOf(rowsOf(targets))}`} size="wide">
      <Form onSubmit={submit}>
        <div class="quarters">
          <TextField label="Damage" placeholder="28 or 8d6" value={damage} first />
          <TextField label="DC" value={dc} number required />
          <Select label="Ability" choices={choicesOf(abilities)} {...bound(ability)} />
          <Select label="Damage type" choices={damageTypes("Any")} {...bound(type)} />
        </div>
        <div class="pair">
          <Switch label="Half damage on a success" {...bound(half)} />
          <Switch label="Magical" {...bound(magical)} />
          <CausedBy cause={cause} unnamed="Nobody: a trap or a hazard" />
          <Select
            label="Condition on a failure"
            choices={choicesOf(
              conditions.map(({ label }) => label),
              "None",
            )}
            {...bound(condition)}
          />
          {condition.value && (
            <>
              <TextField label="Rounds that it lasts" placeholder="Until cleared" value={rounds} number />
              <Switch label="Save again each turn" {...bound(repeat)} />
              <Switch label={concentrationLabel(cause.value)} {...bound(concentration)} />
            </>
          )}
        </div>
        <details>
          <summary>Advantage, cover and dice</summary>
          <div class="stack">
            <AdvantageControls {...bound(edge)} />
            <Segmented label="Cover" choices={COVERS} {...bound(cover)} />
            <Segmented label="Dice" choices={WAYS} {...bound(dice)} />
          </div>
        </details>
        {previews.value.map((preview) => (
          <p key={preview.target} class="preview" role="status">
            {preview.text}
          </p>
        ))}
        <div class="pair">
          <Button
            onClick={() =>
              send({ ...command(), showmods: true }, { previewed: (shown) => (previews.value = shown) })
            }
          >
            Show modifiers
          </Button>
          <Button submit tone="primary">
            Call for saves
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}
