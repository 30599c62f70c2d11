/** Forms for the commands that need only a word or two. */
import { useSignal } from "@preact/signals";
import type { CombatantView } from "../../generated/protocol";
import { onDevice } from "../base/storage";
import { send } from "../net/outbox";
import { isDm, view } from "../net/store";
import { Button } from "../ui/Button";
import { Dialog, thenClose } from "../ui/Dialog";
import { bound, choicesOf, Form, Segmented, Select, Switch, TextField } from "../ui/fields";
import { WAYS } from "./AimOptions";

const COMMON_DICE = ["d4", "d6", "d8", "d10", "d12", "d20", "d100"];

export const damageTypes = (none: string) => choicesOf(view.value?.rules.damage_types ?? [], none);

export function ExtraDamage({ actor }: { actor: CombatantView }) {
  // The dice are remembered, because the same feature tends to add the same dice every turn.
  const key = `extra.${actor.name}`;
  const [lastDice, lastType] = onDevice.read<[string, string]>(key, ["", ""]);
  const expression = useSignal(lastDice);
  const type = useSignal(view.value?.rules.damage_types.includes(lastType) ? lastType : "");

  function submit() {
    onDevice.write(key, [expression.value, type.value]);
    send(
      { type: "extra", actor: actor.id, expression: expression.value, damage_type: type.value },
      thenClose(),
    );
  }

  return (
    <Dialog title="Extra damage on the last hit" size="small">
      <Form onSubmit={submit}>
        <div class="pair">
          <TextField label="Dice" placeholder="2d6" value={expression} required first />
          <Select label="Type" choices={damageTypes("As the weapon")} {...bound(type)} />
        </div>
        <Button submit tone="primary">
          Add damage
        </Button>
      </Form>
    </Dialog>
  );
}

export function RollDice({ actor }: { actor?: CombatantView }) {
  const expression = useSignal("");
  const secret = useSignal(false);
  const dice = useSignal<"" | "auto" | "manual">("");
  const roll = (written: string) =>
    send(
      { type: "roll", actor: actor?.id, expression: written, secret: secret.value, dice: dice.value || null },
      thenClose(),
    );
  return (
    <Dialog title="Roll dice" size="small">
      <Form onSubmit={() => roll(expression.value)}>
        <div class="row">
          {COMMON_DICE.map((die) => (
            <Button key={die} class="grow" onClick={() => roll(die)}>
              {die}
            </Button>
          ))}
        </div>
        <TextField label="Or any dice" placeholder="2d6+3" value={expression} required first={isDm.value} />
        <Segmented label="Who rolls" choices={WAYS} {...bound(dice)} />
        <Switch label="Secret" {...bound(secret)} />
        <Button submit tone="primary">
          Roll
        </Button>
      </Form>
    </Dialog>
  );
}

export function Concentrate({ actor }: { actor: CombatantView }) {
  const name = useSignal("");
  return (
    <Dialog title={`${actor.name} concentrates`} size="small">
      <Form onSubmit={() => send({ type: "concentrate", actor: actor.id, name: name.value }, thenClose())}>
        <TextField label="On what" value={name} required first />
        <Button submit tone="primary">
          Concentrate
        </Button>
      </Form>
    </Dialog>
  );
}

export function Ready({ actor }: { actor: CombatantView }) {
  const trigger = useSignal("");
  return (
    <Dialog title={`${actor.name} readies an action`} size="small">
      <Form onSubmit={() => send({ type: "ready", actor: actor.id, trigger: trigger.value }, thenClose())}>
        <TextField label="Trigger (optional)" placeholder="When the door opens" value={trigger} first />
        <Button submit tone="primary">
          Ready
        </Button>
      </Form>
    </Dialog>
  );
}

export function Wield({ actor }: { actor: CombatantView }) {
  const main = useSignal(actor.wielding?.[0] ?? actor.weapon);
  const other = useSignal(actor.wielding?.[1] ?? "");
  const names = actor.attacks.map(({ name }) => [name, name] as const);
  const weapons = () => [...new Set([main.value, other.value])].filter(Boolean);
  return (
    <Dialog title={`${actor.name} takes in hand`} size="small">
      <Form onSubmit={() => send({ type: "wield", actor: actor.id, weapons: weapons() }, thenClose())}>
        <div class="pair">
          <Select label="Main hand" choices={names} {...bound(main)} />
          <Select label="Other hand" choices={[["", "Nothing"], ...names]} {...bound(other)} />
        </div>
        <Button submit tone="primary">
          Wield
        </Button>
      </Form>
    </Dialog>
  );
}
