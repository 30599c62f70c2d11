import { useSignal } from "@preact/signals";
import type { PromptView } from "../../generated/protocol";
import { Button } from "../ui/Button";
import { bound, Form, Segmented, TextField } from "../ui/fields";
import { AdvantageControls, NO_ADVANTAGE } from "./AdvantageControls";
import { COVERS } from "./AimOptions";
import type { Cover } from "./aim";
import { sendAbout } from "./answers";

/** Adds advantage or a bonus to an attack that waits for its roll. */
export function Modify({ prompt, onDone }: { prompt: PromptView; onDone(): void }) {
  const edge = useSignal(NO_ADVANTAGE);
  const cover = useSignal<Cover>("");
  const bonus = useSignal("");
  const change = { ...edge.value, cover: cover.value, bonus: bonus.value.trim() };
  return (
    <Form
      onSubmit={() => sendAbout(prompt, { type: "modify", prompt: prompt.id, ...change }, { taken: onDone })}
    >
      <AdvantageControls {...bound(edge)} />
      <div class="pair close">
        <Segmented label="Cover" choices={COVERS} {...bound(cover)} />
        <TextField label="Bonus" placeholder="2 or 1d4" value={bonus} />
      </div>
      <Button submit disabled={!Object.values(change).some(Boolean)}>
        Add to the roll
      </Button>
    </Form>
  );
}
