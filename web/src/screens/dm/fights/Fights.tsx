import { Dices, Play, Undo2 } from "lucide";
import { useEffect } from "preact/hooks";
import type { EncounterView } from "../../../generated/protocol";
import { addFight, showing } from "../../../shared/fight/showing";
import { rulesTitle } from "../../../shared/forms/rulesets";
import { atTable, attempt } from "../../../shared/net/http";
import { table } from "../../../shared/net/store";
import { useFetched } from "../../../shared/net/useLoaded";
import { Button } from "../../../shared/ui/Button";
import { Dialog } from "../../../shared/ui/Dialog";
import { Section } from "../../../shared/ui/fields";
import { Icon } from "../../../shared/ui/Icon";
import { Page } from "../../../shared/ui/Page";
import { PartySummary } from "../party/PartySummary";
import { Backups } from "./Backups";
import { DeletedRow, FightRow, justDeleted } from "./FightRow";
import { NewFight } from "./NewFight";

const PHASES = ["running", "preparing", "ended"];

function List({ fights, label }: { fights: EncounterView[]; label: string }) {
  return (
    <ul class="stack tight" aria-label={label}>
      {fights.map((fight) =>
        fight.deleted ? (
          <DeletedRow key={fight.id} fight={fight} />
        ) : (
          <FightRow key={fight.id} fight={fight} />
        ),
      )}
    </ul>
  );
}

function Shelf({ fights, label, children }: { fights: EncounterView[]; label: string; children?: string }) {
  if (!fights.length) return null;
  return (
    <details>
      <summary>
        {label} ({fights.length})
      </summary>
      {children && <p class="hint">{children}</p>}
      <List label={label} fights={fights} />
    </details>
  );
}

function forgetDeleted() {
  justDeleted.value = null;
}

/** It stands below the list, so that no row moves under the pointer but the one that went. */
function UndoDelete({ deleted }: { deleted: EncounterView[] }) {
  const fight = justDeleted.value;
  useEffect(() => forgetDeleted, []);
  if (!fight || !deleted.some(({ id }) => id === fight.id)) return null;

  async function undo({ id, showing }: EncounterView) {
    const isBack = await attempt("POST", `encounters/${id}/restore`);
    if (isBack && showing) await attempt("PUT", atTable("showing"), { encounter: id });
  }

  return (
    <div class="notice sticks" role="status">
      <p class="grow">“{fight.name}” is deleted. The party keeps what happened in it.</p>
      <Button icon={Undo2} onClick={() => undo(fight)}>
        Undo
      </Button>
    </div>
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
  // Fights are prepared in the order of play. Of those that are over, the latest comes first.
  const all = [...(table.value?.encounters ?? [])].sort(
    (a, b) =>
      PHASES.indexOf(a.phase) - PHASES.indexOf(b.phase) ||
      (a.phase === "ended" ? b.added.localeCompare(a.added) : 0),
  );
  const deleted = all.filter((fight) => fight.deleted);
  const archived = all.filter((fight) => fight.archived && !fight.showing && !fight.deleted);
  const current = all.filter((fight) => !fight.deleted && !archived.includes(fight));
  const isNew = all.length === deleted.length;
  return (
    <>
      {current.length > 0 && (
        <Section title="At this table">
          <List label="Fights" fights={current} />
        </Section>
      )}
      <UndoDelete deleted={deleted} />
      {isNew && (
        <Section title="Try a demo">
          <Demos />
        </Section>
      )}
      <NewFight />
      <PartySummary />
      <Backups />
      {all.length > 0 && (
        <div>
          <Shelf label="Archived fights" fights={archived} />
          <Shelf label="Deleted fights" fights={deleted}>
            They stay here until whoever runs the server purges them.
          </Shelf>
          {!isNew && (
            <details>
              <summary>Try a demo</summary>
              <Demos />
            </details>
          )}
        </div>
      )}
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
  const { failure } = useFetched(`encounters/${id}/outline`);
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
