import { useSignal } from "@preact/signals";
import { HeartCrack, HeartPulse, ShieldPlus } from "lucide";
import { errorNotice } from "../base/errorNotice";
import { lastControl } from "../base/input";
import { wholeNumber } from "../base/words";
import { send } from "../net/outbox";
import { isDm, rowsOf } from "../net/store";
import { Button } from "../ui/Button";
import { Dialog, openDialog, thenClose } from "../ui/Dialog";
import { bound, Form, Select, Switch } from "../ui/fields";
import { DigitPad } from "../ui/Keypad";
import { damageTypes } from "./smallForms";
import { namesOf } from "./turn";
import { healthName } from "./vitals";

type Change = "damage" | "heal" | "temp";

const CHANGES = [
  ["damage", "Damage", HeartCrack, "harm"],
  ["heal", "Heal", HeartPulse, "help"],
  ["temp", "Temp", ShieldPlus, undefined],
] as const;

function HitPoints({ targets, usual, anchor }: { targets: string[]; usual: Change; anchor: Element | null }) {
  const text = useSignal("");
  const type = useSignal("");
  const magical = useSignal(false);
  // A plus turns only damage into healing: elsewhere it already means what the box does.
  const sign = text.value.trim()[0];
  const onEnter = sign === "-" ? "damage" : sign === "+" && usual === "damage" ? "heal" : usual;

  function apply(change: Change) {
    const typed = wholeNumber(text.value);
    if (typed === null) {
      errorNotice.value = {
        message: "Give the amount first, as a whole number.",
        cause: lastControl(),
        remedies: [],
      };
      return;
    }
    const amount = Math.abs(typed);
    if (change !== "damage") send({ type: change, targets, amount }, thenClose());
    else
      send({ type: change, targets, amount, damage_type: type.value, magical: magical.value }, thenClose());
  }

  return (
    <Dialog title={namesOf(rowsOf(targets))} size="small" anchor={anchor}>
      <Form onSubmit={() => apply(onEnter)}>
        <input
          class="amount"
          aria-label="Amount"
          placeholder="Amount"
          inputMode={isDm.value ? "numeric" : "none"}
          autocomplete="off"
          data-first
          value={text.value}
          onInput={(event) => (text.value = event.currentTarget.value)}
        />
        {!isDm.value && <DigitPad value={text} />}
        <div class="pair ends">
          <Select label="Damage type" choices={damageTypes("Any")} {...bound(type)} />
          <Switch label="Magical" {...bound(magical)} />
        </div>
        <div class="row spread">
          {CHANGES.map(([change, label, icon, tone]) => (
            <Button
              key={change}
              icon={icon}
              tone={tone}
              class="grow"
              submit={change === onEnter}
              onClick={change === onEnter ? undefined : () => apply(change)}
            >
              {label}
            </Button>
          ))}
        </div>
        {isDm.value && (
          <p class="hint">
            Enter{" "}
            {{ damage: "deals damage", heal: "heals", temp: `gives temporary ${healthName()}` }[onEnter]}.
            {usual === "damage" && onEnter === usual && " Start with + to heal."}
          </p>
        )}
      </Form>
    </Dialog>
  );
}

export function changeHitPoints(targets: string[], usual: Change = "damage"): void {
  openDialog(<HitPoints targets={targets} usual={usual} anchor={isDm.value ? lastControl() : null} />);
}
