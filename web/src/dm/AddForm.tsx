import { useSignal } from "@preact/signals";
import { damageTypes } from "../fight/smallForms";
import type { Row } from "../generated/protocol";
import { send } from "../net/outbox";
import { present } from "../net/store";
import { Button } from "../ui/Button";
import { Dialog, thenClose } from "../ui/Dialog";
import { bound, type Choices, Form, Section, Segmented, Select, Switch, TextField } from "../ui/fields";
import { wholeNumber } from "../ui/words";

const SIDES: Choices<Row["side"]> = [
  ["enemies", "Enemy"],
  ["allies", "Ally"],
  ["players", "Player character"],
];

function given(fields: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null && value !== ""));
}

/** One row for each kind of creature: Goblin 1 stands for Goblin 2. */
function kinds(): [string, Row][] {
  const others = present.value.filter((row) => row.side !== "players");
  return [...new Map(others.map((row) => [row.name.replace(/ \d+$/, ""), row]))];
}

export function AddForm() {
  const name = useSignal("");
  const side = useSignal<Row["side"]>("enemies");
  const count = useSignal("1");
  const hitPoints = useSignal("");
  const armor = useSignal("");
  const initiative = useSignal("");
  const hidden = useSignal(false);
  const attack = useSignal("");
  const toHit = useSignal("");
  const damage = useSignal("");
  const type = useSignal("");
  const attacks = [attack, toHit, damage].some((field) => field.value.trim());
  const arrival = () => ({ type: "add", count: wholeNumber(count.value), hidden: hidden.value }) as const;

  function create() {
    const weapon = given({
      name: attack.value.trim() || "Attack",
      to_hit: wholeNumber(toHit.value),
      damage: damage.value.trim(),
      damage_type: type.value,
    });
    const creature = given({
      side: side.value,
      [wholeNumber(hitPoints.value) === null ? "hit_dice" : "hit_points"]: hitPoints.value.trim(),
      armor_class: wholeNumber(armor.value),
      initiative: wholeNumber(initiative.value),
      attacks: attacks ? [weapon] : null,
    });
    send({ ...arrival(), name: name.value.trim(), creature }, thenClose());
  }

  return (
    <Dialog title="Add to the fight" size="wide">
      <Form onSubmit={create}>
        <Segmented label="Side" choices={SIDES} {...bound(side)} />
        <div class="pair">
          <TextField label="Name" value={name} required first />
          <div class="pair ends">
            <TextField label="How many" value={count} number required />
            <Switch label="Hidden" {...bound(hidden)} />
          </div>
        </div>
        <div class="thirds">
          <TextField
            label="Hit points"
            placeholder="7 or 2d6"
            value={hitPoints}
            required={side.value !== "players"}
          />
          <TextField label="Armour class" value={armor} number />
          <TextField label="Initiative" placeholder="Rolled" value={initiative} number="signed" />
        </div>
        <div class="quarters">
          <TextField label="Attack" placeholder="Optional" value={attack} />
          <TextField label="To hit" placeholder="+4" value={toHit} number="signed" />
          <TextField label="Damage" placeholder="1d6+2" value={damage} />
          <Select label="Damage type" choices={damageTypes("Any")} {...bound(type)} />
        </div>
        <Button submit tone="primary">
          Add to the fight
        </Button>
      </Form>
      {kinds().length > 0 && (
        <Section title={`Or add ${wholeNumber(count.value) ?? 1} more of`}>
          <div class="row">
            {kinds().map(([kind, row]) => (
              <Button key={kind} onClick={() => send({ ...arrival(), name: row.id }, thenClose())}>
                {kind}
              </Button>
            ))}
          </div>
        </Section>
      )}
    </Dialog>
  );
}
