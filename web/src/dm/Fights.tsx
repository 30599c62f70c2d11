import { useSignal } from "@preact/signals";
import { Dices, FileUp, Play, Plus } from "lucide";
import { useRef } from "preact/hooks";
import { atTable, attempt } from "../net/http";
import { table } from "../net/store";
import { Button } from "../ui/Button";
import { Dialog, thenClose } from "../ui/Dialog";
import { bound, Form, Section, Select, TextField } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { Page } from "../ui/Page";

async function show(method: string, path: string, body?: object) {
  const { taken } = thenClose();
  if (await attempt(method, atTable(path), body)) taken();
}

function NewFight() {
  const systems = [...new Set(table.value?.demos?.map((demo) => demo.ruleset))];
  const name = useSignal("");
  const ruleset = useSignal(systems[0] ?? "");
  const picker = useRef<HTMLInputElement>(null);
  const create = () =>
    show("POST", "encounters", {
      name: name.value.trim() || "New fight",
      ruleset: ruleset.value || undefined,
      combatants: [],
    });

  async function open(input: HTMLInputElement) {
    const file = input.files?.[0];
    if (file) await show("POST", "encounters", file);
    // The same file, mended, must count as a change when it is picked again.
    input.value = "";
  }

  return (
    <Section title="Your own">
      <Form onSubmit={create}>
        <div class="new-fight">
          <TextField label="Name of the fight" placeholder="New fight" value={name} />
          {systems.length > 1 && (
            <Select
              label="Rules"
              choices={systems.map((each) => [each, each] as const)}
              {...bound(ruleset)}
            />
          )}
          <Button submit icon={Plus}>
            Create
          </Button>
          <Button icon={FileUp} onClick={() => picker.current?.click()}>
            Open a file
          </Button>
        </div>
      </Form>
      <input
        ref={picker}
        type="file"
        hidden
        accept=".yaml,.yml,.json"
        aria-label="Encounter file"
        onChange={(event) => open(event.currentTarget)}
      />
    </Section>
  );
}

function Choices() {
  const { encounters = [], demos = [] } = table.value ?? {};
  return (
    <>
      {encounters.length > 0 && (
        <Section title="At this table">
          <ul class="stack tight">
            {encounters.map(({ id, name, ruleset, showing }) => (
              <li key={id} class="item">
                <strong class="cut grow">{name}</strong>
                <span class="chip">{ruleset}</span>
                {showing ? (
                  <span class="presence on">Showing</span>
                ) : (
                  <Button label={`Show ${name}`} onClick={() => show("PUT", "showing", { encounter: id })}>
                    Show
                  </Button>
                )}
              </li>
            ))}
          </ul>
        </Section>
      )}
      {demos.length > 0 && (
        <Section title="Try a demo">
          <div class="demos">
            {demos.map(({ id, name, ruleset, about }) => (
              <button
                key={id}
                type="button"
                class="demo"
                onClick={() => show("POST", `demos/${encodeURIComponent(id)}`)}
              >
                <Icon of={Play} />
                <strong>{name}</strong>
                <span class="chip">{ruleset}</span>
                <span class="hint">{about}</span>
              </button>
            ))}
          </div>
        </Section>
      )}
      <NewFight />
    </>
  );
}

export function Fights() {
  return (
    <Dialog title="Fights" size="wide">
      <Choices />
    </Dialog>
  );
}

export function Welcome() {
  return (
    <Page icon={Dices} title="Choose a fight">
      <p class="hint">Play a demo to see how it goes, or set up your own.</p>
      <div class="welcome stack">
        <Choices />
      </div>
    </Page>
  );
}
