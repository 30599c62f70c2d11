/** Spells and features between fights, such as healing, hit dice and spells that last. */
import { useState } from "preact/hooks";
import type { CharacterView, EntryButton } from "../../../generated/protocol";
import { toggled } from "../../../shared/base/words";
import { naming } from "../../../shared/fight/aim";
import { EntryChoiceFields } from "../../../shared/fight/EntryChoices";
import { LeftToTable } from "../../../shared/fight/EntryText";
import { choiceFields, chosenUse, gistOf, USUAL } from "../../../shared/fight/entries";
import { isUsedAtWill } from "../../../shared/fight/Features";
import { Target } from "../../../shared/fight/Target";
import { Button } from "../../../shared/ui/Button";
import { Section, Select } from "../../../shared/ui/fields";
import { party, tryCommand } from "./api";

interface Props {
  character: CharacterView;
}

function Using({ character: { row, ruleset }, entry }: Props & { entry: EntryButton }) {
  const [choices, setChoices] = useState(USUAL);
  const [chosen, setChosen] = useState([row.id]);
  const use = chosenUse(row, entry, choices);
  const isAimed = use.usage.affects !== "self";
  const picked = isAimed ? chosen.slice(-use.most) : [];
  const members = (party.value?.characters ?? []).filter((one) => one.ruleset === ruleset);
  const command = {
    ...naming(entry.command, entry.name),
    actor: row.id,
    targets: picked,
    ...choiceFields(use),
  };
  return (
    <>
      {entry.gist && <p class="hint">{gistOf(use)}</p>}
      <LeftToTable left={entry.left} />
      <EntryChoiceFields row={row} use={use} onChange={(change) => setChoices({ ...choices, ...change })} />
      {isAimed && (
        <ul class="offers" aria-label="Targets">
          {members.map(({ row: one }) => (
            <li key={one.id}>
              <Target
                row={one}
                picked={picked.includes(one.id)}
                onPick={() => setChosen(toggled(picked, one.id))}
              />
            </li>
          ))}
        </ul>
      )}
      <Button tone="primary" onClick={() => tryCommand(ruleset, command)}>
        {entry.command === "cast" ? "Cast" : "Use"} {entry.name}
      </Button>
    </>
  );
}

export function Downtime({ character }: Props) {
  const { row } = character;
  const [name, setName] = useState("");
  const entries = [...row.features, ...row.spells, ...row.carried].filter(
    (entry) => isUsedAtWill(entry) && entry.usages?.some(({ affects }) => affects !== "foe"),
  );
  const entry = entries.find((one) => one.name === name);
  if (!entries.length) return null;
  return (
    <Section title="Spells and features">
      <Select
        label="Cast or use"
        value={name}
        choices={[["", "Choose…"], ...entries.map((one) => [one.name, one.name] as const)]}
        onChange={setName}
      />
      {entry && <Using key={name} character={character} entry={entry} />}
    </Section>
  );
}
