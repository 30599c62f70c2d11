import { useSignal } from "@preact/signals";
import { wholeNumber } from "../../../shared/base/words";
import { AdvantageControls, NO_ADVANTAGE } from "../../../shared/fight/AdvantageControls";
import { send } from "../../../shared/net/outbox";
import { Button } from "../../../shared/ui/Button";
import { Dialog, thenClose } from "../../../shared/ui/Dialog";
import { bound, Form, Switch, TextField } from "../../../shared/ui/fields";

export function SceneForm() {
  const name = useSignal("");
  const edge = useSignal(NO_ADVANTAGE);
  const bonus = useSignal("");
  const rounds = useSignal("");
  const secret = useSignal(false);

  function submit() {
    const effect = { ...edge.value, bonus: bonus.value.trim(), rounds: wholeNumber(rounds.value) };
    send({ type: "scene", name: name.value.trim(), secret: secret.value, ...effect }, thenClose());
  }

  return (
    <Dialog title="Set the scene">
      <Form onSubmit={submit}>
        <TextField
          label="What lies on the fight"
          placeholder="Fog, a gale, a light"
          value={name}
          required
          first
        />
        <p class="hint">These apply to every attack roll until it ends.</p>
        <AdvantageControls {...bound(edge)} />
        <div class="pair close">
          <TextField label="Bonus" placeholder="-2 or 1d4" value={bonus} />
          <TextField label="Rounds" placeholder="Until cleared" value={rounds} number />
        </div>
        <Switch label="Secret from the players" {...bound(secret)} />
        <Button submit tone="primary">
          Lay it on the scene
        </Button>
      </Form>
    </Dialog>
  );
}
