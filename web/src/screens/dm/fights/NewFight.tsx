import { useSignal } from "@preact/signals";
import { EyeOff, FileUp, Plus } from "lucide";
import { useEffect } from "preact/hooks";
import { inTab } from "../../../shared/base/storage";
import { listed } from "../../../shared/base/words";
import { addFight, showing } from "../../../shared/fight/showing";
import { rulesets } from "../../../shared/forms/rulesets";
import { table, view } from "../../../shared/net/store";
import { Button } from "../../../shared/ui/Button";
import { FileButton } from "../../../shared/ui/FileButton";
import { bound, Form, Section, Switch, TextField } from "../../../shared/ui/fields";
import { RulesSelect } from "../stat-block/RulesSelect";
import { Edition } from "./Edition";
import { ImportButton } from "./ImportButton";

const NAME_KEY = "draft.fight";
const MOST_NAMES = 6;

export function NewFight() {
  const name = useSignal(inTab.read(NAME_KEY, ""));
  const chosen = useSignal(view.value?.rules.name ?? table.value?.party?.[0]?.ruleset);
  const party = useSignal(true);
  const ruleset = chosen.value ?? rulesets.value[0]?.name;
  const members = (table.value?.party ?? []).filter((member) => member.ruleset === ruleset);
  const hasParty = members.length > 0;
  const named = listed(
    members.map((member) => member.name),
    MOST_NAMES,
  );
  // A new fight never displaces the players' one unless the DM says so.
  const alone = !showing.value;
  useEffect(() => name.subscribe((text) => inTab.write(NAME_KEY, text || null)), []);

  async function create(shown: boolean) {
    // A new fight inherits the open fight's settings, so that house rules are chosen only once.
    // Its edition is the table's.
    const inherited = view.value?.rules.name === ruleset ? view.value?.settings : undefined;
    const settings = table.value?.edition ? { ...inherited, edition: undefined } : inherited;
    const fight = {
      settings,
      name: name.value.trim() || "New fight",
      ruleset,
      party: hasParty && party.value,
    };
    if (await addFight("encounters", fight, shown)) inTab.write(NAME_KEY, null);
  }

  return (
    <Section title="A new fight">
      <Form onSubmit={() => create(alone)}>
        <div class="pair">
          <TextField label="Name of the fight" placeholder="New fight" value={name} />
          <RulesSelect value={ruleset} onChange={(next) => (chosen.value = next)} />
        </div>
        <Edition ruleset={ruleset} />
        {hasParty && <Switch label={`Bring the party: ${named}`} {...bound(party)} />}
        <div class="row">
          <Button submit tone="primary" icon={alone ? Plus : EyeOff}>
            {alone ? "Create" : "Prepare unseen"}
          </Button>
          {!alone && (
            <Button icon={Plus} onClick={() => create(true)}>
              Create and show
            </Button>
          )}
          <FileButton
            icon={FileUp}
            field="Encounter file"
            accept=".yaml,.yml,.json"
            onFiles={([file]) => addFight("encounters", file, alone)}
          >
            Open a file
          </FileButton>
          <ImportButton />
        </div>
      </Form>
    </Section>
  );
}
