import { Archive, ArchiveRestore, Dices, Play } from "lucide";
import type { EncounterView } from "../../../generated/protocol";
import { classes } from "../../../shared/base/words";
import { addFight, show, showing } from "../../../shared/fight/showing";
import { rulesTitle } from "../../../shared/forms/rulesets";
import { attempt } from "../../../shared/net/http";
import { watch } from "../../../shared/net/live";
import { encounter, table } from "../../../shared/net/store";
import { useFetched } from "../../../shared/net/useLoaded";
import { Button } from "../../../shared/ui/Button";
import { closeDialog, Dialog } from "../../../shared/ui/Dialog";
import { Section } from "../../../shared/ui/fields";
import { Icon } from "../../../shared/ui/Icon";
import { Page } from "../../../shared/ui/Page";
import { PartySummary } from "../party/PartySummary";
import { NewFight } from "./NewFight";

const PHASES = ["running", "preparing", "ended"];

function phaseWords({ phase, showing }: EncounterView): string {
  if (phase === "running") return showing ? "Under way" : "Paused";
  return phase === "ended" ? "Over" : "Not started";
}

function Fight({ fight }: { fight: EncounterView }) {
  const { id, name, showing, archived } = fight;
  const here = id === encounter.value;

  function open() {
    watch(showing ? null : id);
    closeDialog();
  }

  async function shelve() {
    const done = await attempt("PUT", `encounters/${id}/archived`, { archived: !archived });
    if (done && here && !archived) watch(null);
  }

  return (
    <li class={classes("item wraps", here && "here")}>
      <div class="about-item">
        <strong>{name}</strong>
        <small>{[phaseWords(fight), rulesTitle(fight.ruleset)].filter(Boolean).join(" · ")}</small>
      </div>
      <div class="row">
        {showing && <span class="presence on">Showing</span>}
        {!here && (
          <Button label={`Open ${name}`} onClick={open}>
            {showing ? "Open" : "Open unseen"}
          </Button>
        )}
        {!showing && !archived && (
          <Button label={`Show ${name}`} onClick={() => show(id)}>
            Show
          </Button>
        )}
        {!showing && (
          <Button
            icon={archived ? ArchiveRestore : Archive}
            label={`${archived ? "Bring back" : "Archive"} ${name}`}
            tone="quiet"
            onClick={shelve}
          />
        )}
      </div>
    </li>
  );
}

function List({ fights, label }: { fights: EncounterView[]; label: string }) {
  return (
    <ul class="stack tight" aria-label={label}>
      {fights.map((fight) => (
        <Fight key={fight.id} fight={fight} />
      ))}
    </ul>
  );
}

function Demos() {
  return (
    <div class="demos">
      {table.value?.demos?.map(({ id, name, ruleset, about }) => (
        <button
          key={id}
          type="button"
          class="demo"
          onClick={() => addFight(`demos/${encodeURIComponent(id)}`, undefined, true)}
        >
          <Icon of={Play} />
          <strong>{name}</strong>
          <span class="hint">
            <b>{rulesTitle(ruleset)}</b> {about}
          </span>
        </button>
      ))}
    </div>
  );
}

function Choices() {
  const all = [...(table.value?.encounters ?? [])].sort(
    (a, b) => PHASES.indexOf(a.phase) - PHASES.indexOf(b.phase),
  );
  const archived = all.filter((fight) => fight.archived && !fight.showing);
  if (!all.length) {
    return (
      <>
        <Section title="Try a demo">
          <Demos />
        </Section>
        <NewFight />
        <PartySummary />
      </>
    );
  }
  return (
    <>
      <Section title="At this table">
        <List label="Fights" fights={all.filter((fight) => !archived.includes(fight))} />
      </Section>
      <NewFight />
      <PartySummary />
      <div>
        {archived.length > 0 && (
          <details>
            <summary>Archived fights ({archived.length})</summary>
            <List label="Archived fights" fights={archived} />
          </details>
        )}
        <details>
          <summary>Try a demo</summary>
          <Demos />
        </details>
      </div>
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

/** Shown when a fight is showing but the console has none, which means the server could not read it. */
function Unreadable({ fight: { id, name } }: { fight: EncounterView }) {
  const { failure } = useFetched(`encounters/${id}/summary`);
  return failure?.code === "unavailable" ? (
    <p class="warning" role="alert">
      “{name}” cannot be opened. {failure.message}
    </p>
  ) : null;
}

export function Welcome() {
  return (
    <Page icon={Dices} title="Choose a fight">
      <p class="hint">Play a demo to see how it goes, or set up your own.</p>
      {showing.value && <Unreadable fight={showing.value} />}
      <div class="welcome stack">
        <Choices />
      </div>
    </Page>
  );
}
