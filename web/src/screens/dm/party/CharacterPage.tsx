import { useSignal } from "@preact/signals";
import { HeartCrack, HeartPulse } from "lucide";
import type { AnyCommand, CharacterHistory, CharacterView } from "../../../generated/protocol";
import { wholeNumber } from "../../../shared/base/words";
import { ConditionChip, Health, HealthBar } from "../../../shared/fight/vitals";
import { atTable } from "../../../shared/net/http";
import { useFetched } from "../../../shared/net/useLoaded";
import { Button } from "../../../shared/ui/Button";
import { Form, Section, TextField } from "../../../shared/ui/fields";
import { PortraitField } from "../../../shared/ui/PortraitButton";
import { NumberFields } from "../stat-block/NumberFields";
import { party, restore, tryCommand } from "./api";
import { StatBlock } from "./CharacterForms";
import { Downtime } from "./Downtime";
import { Import } from "./Import";

interface Props {
  character: CharacterView;
}

/** A text field for a command. The text is cleared only once the command has succeeded. */
function useEntry({ character: { ruleset } }: Props) {
  const text = useSignal("");
  async function submit(command: AnyCommand) {
    if (await tryCommand(ruleset, command)) text.value = "";
  }
  return { text, submit };
}

function Wounds({ character }: Props) {
  const { text, submit } = useEntry({ character });
  const targets = [character.row.id];

  function apply(type: "heal" | "damage") {
    const amount = wholeNumber(text.value);
    if (amount !== null) submit({ type, targets, amount });
  }

  return (
    <Form onSubmit={() => apply("heal")}>
      <div class="entry">
        <TextField label="Amount" value={text} number required first />
        <Button submit icon={HeartPulse} tone="help">
          Heal
        </Button>
        <Button icon={HeartCrack} tone="harm" disabled={!text.value} onClick={() => apply("damage")}>
          Damage
        </Button>
      </div>
    </Form>
  );
}

function Conditions({ character }: Props) {
  const { text, submit } = useEntry({ character });
  const { row, ruleset } = character;
  const targets = [row.id];
  return (
    <Form onSubmit={() => submit({ type: "condition", targets, name: text.value })}>
      <div class="entry">
        <TextField label="Condition" placeholder="Poisoned, cursed, exhaustion 2" value={text} required />
        <Button submit label="Add the condition">
          Add
        </Button>
      </div>
      {row.conditions.length > 0 && (
        <div class="row">
          {row.conditions.map((condition) => (
            <ConditionChip
              key={condition.id}
              condition={condition}
              onClear={() => tryCommand(ruleset, { type: "clear", targets, name: condition.id })}
            />
          ))}
        </div>
      )}
    </Form>
  );
}

function History({ character: { key, version, row } }: Props) {
  const { data } = useFetched<CharacterHistory>(atTable(`party/${key}`), version);
  const versions = [...(data?.versions ?? [])].reverse();
  return (
    <ol class="stack tight" aria-label="History">
      {versions.map((one, index) => (
        <li key={one.version} class="item wraps">
          <div class="about-item">
            <strong>{one.cause}</strong>
            <small>{one.changes.join(" · ")}</small>
          </div>
          {index > 0 && (
            <Button onClick={() => restore({ [key]: one.version }, `${row.name} is as they were then.`)}>
              Go back to this
            </Button>
          )}
        </li>
      ))}
    </ol>
  );
}

/** Clearing its `summoned` condition sends a creature away. */
function Summoned({ character }: Props) {
  const { row } = character;
  return (
    <Section title={row.name}>
      <div class="member-health">
        <Health row={row} />
        <HealthBar row={row} />
      </div>
      <div class="pair member-entries">
        <Wounds character={character} />
        <Conditions character={character} />
      </div>
    </Section>
  );
}

export function CharacterPage({ character }: Props) {
  const { key, row, ruleset, drained_from, fight } = character;
  const importing = useSignal(false);
  const health = party.value?.rules[ruleset]?.hit_points_label ?? "hit points";
  const set = (field: string, value: string) =>
    tryCommand(ruleset, { type: "set", target: row.id, field, value });
  return (
    <>
      <div class="row">
        <PortraitField of={row} path={atTable(`party/${key}/portrait`)} />
        <div class="member-health grow">
          <Health row={row} />
          <HealthBar row={row} />
        </div>
      </div>
      {fight && <p class="hint">Playing in “{fight}”. What you change here changes there too.</p>}
      {drained_from && (
        <div class="notice">
          <p class="grow">The maximum is lowered from {drained_from}.</p>
          <Button onClick={() => set("max_hit_points", `${drained_from}`)}>Restore it</Button>
        </div>
      )}
      <div class="pair member-entries">
        <Wounds character={character} />
        <Conditions character={character} />
      </div>
      <Downtime character={character} />
      <Section title="Right now">
        <NumberFields row={row} health={health} onSet={set} />
      </Section>
      {character.summoned?.map((one) => (
        <Summoned key={one.id} character={{ ...character, row: one }} />
      ))}
      <details>
        <summary>Level up, or edit the stat block</summary>
        <StatBlock character={character} />
      </details>
      <details onToggle={(event) => (importing.value = event.currentTarget.open)}>
        <summary>Import a new sheet</summary>
        {importing.value && <Import character={character} />}
      </details>
      <details>
        <summary>History</summary>
        <History character={character} />
      </details>
      <div class="row">
        <Button
          label={`Retire ${row.name}`}
          onClick={() => restore({ [key]: 0 }, `${row.name} has retired.`)}
        >
          Retire
        </Button>
      </div>
    </>
  );
}
