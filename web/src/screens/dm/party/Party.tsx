import { useSignal } from "@preact/signals";
import { ArrowLeft, ScrollText, Undo2, UserPlus } from "lucide";
import type { CharacterView, RetiredView } from "../../../generated/protocol";
import { listed } from "../../../shared/base/words";
import { ProposedCharacters } from "../../../shared/characters/ProposedCharacters";
import { ConditionChip, GaugeChip, Health, HealthBar, rowPools } from "../../../shared/fight/vitals";
import { rulesTitle } from "../../../shared/forms/rulesets";
import { connection } from "../../../shared/net/store";
import { Button } from "../../../shared/ui/Button";
import { Dialog } from "../../../shared/ui/Dialog";
import { Section } from "../../../shared/ui/fields";
import { Portrait } from "../../../shared/ui/Portrait";
import { lastChange, party, restore, tryCommand, useParty, versionsOf } from "./api";
import { NewCharacter } from "./CharacterForms";
import { CharacterPage } from "./CharacterPage";
import { Import } from "./Import";
import { Rests } from "./Rests";

const NEW = "new";
const IMPORT = "import";

function Card({ character, onOpen }: { character: CharacterView; onOpen(): void }) {
  const { row, calling, fight, summoned = [] } = character;
  const about = [
    calling,
    ...row.armor.map(({ label, value }) => `${label} ${value}`),
    fight && `In “${fight}”`,
    summoned.length &&
      `With ${listed(
        summoned.map(({ name }) => name),
        3,
      )}`,
  ];
  // Slots and uses are worth a chip only once some are spent.
  const drained = row.pools.filter(({ of_entries, value, maximum }) => of_entries && value !== maximum);
  const loaded = row.loaded.map((gauge) => ({ ...gauge, label: gauge.name }));
  return (
    <li>
      <button type="button" class="member" onClick={onOpen}>
        <strong class="title">
          <Portrait of={row} size="2.5rem" />
          {row.name}
        </strong>
        <Health row={row} />
        <HealthBar row={row} />
        <small class="hint">{about.filter(Boolean).join(" · ")}</small>
        <span class="member-chips">
          {row.conditions.map((condition) => (
            <ConditionChip key={condition.id} condition={condition} />
          ))}
          {[...rowPools(row), ...drained, ...loaded, ...row.supplies].map((gauge, index) => (
            <GaugeChip key={index} gauge={gauge} />
          ))}
        </span>
      </button>
    </li>
  );
}

function Group({ ruleset, onOpen }: { ruleset: string; onOpen(key: string): void }) {
  const members = (party.value?.characters ?? []).filter((character) => character.ruleset === ruleset);
  return (
    <Section title={rulesTitle(ruleset)}>
      <ul class="members" aria-label={`Characters for ${rulesTitle(ruleset)}`}>
        {members.map((character) => (
          <Card key={character.key} character={character} onOpen={() => onOpen(character.key)} />
        ))}
      </ul>
      <Rests onCommand={(command) => tryCommand(ruleset, command)} />
    </Section>
  );
}

function Retired({ retired }: { retired: readonly RetiredView[] }) {
  return (
    <details>
      <summary>Retired ({retired.length})</summary>
      <ul class="stack tight" aria-label="Retired">
        {retired.map(({ key, name, version }) => (
          <li key={key} class="item">
            <strong class="about-item">{name}</strong>
            <Button
              label={`Bring back ${name}`}
              onClick={() => restore({ [key]: version }, `${name} is back.`)}
            >
              Bring back
            </Button>
          </li>
        ))}
      </ul>
    </details>
  );
}

function LastChange() {
  const change = lastChange.value;
  if (!change?.words) return null;
  const now = versionsOf(party.value);
  const changed = Object.entries(change.after);
  const undoable = changed.length > 0 && changed.every(([key, version]) => (now[key] ?? 0) === version);
  return (
    <div class="notice last-change">
      <p class="grow" role="status">
        {change.words}
      </p>
      {undoable && (
        <Button icon={Undo2} onClick={() => restore(change.before, "That is undone.")}>
          Undo
        </Button>
      )}
    </div>
  );
}

function Everyone({ onOpen }: { onOpen(key: string): void }) {
  if (!party.value) {
    const offline = connection.value === "offline";
    return <p class="hint">{offline ? "The party opens when the connection returns." : "Opening…"}</p>;
  }
  const { characters, retired, rules } = party.value;
  return (
    <>
      <ProposedCharacters />
      {!characters.length && (
        <p class="hint">
          Nobody yet. Players can bring their own from the QR code. Or add a character here or to any fight of
          your own: they keep their wounds, supplies and levels from one fight to the next.
        </p>
      )}
      {Object.keys(rules).map((ruleset) => (
        <Group key={ruleset} ruleset={ruleset} onOpen={onOpen} />
      ))}
      <div class="row">
        <Button icon={ScrollText} onClick={() => onOpen(IMPORT)}>
          From a sheet or a class
        </Button>
      </div>
      {retired.length > 0 && <Retired retired={retired} />}
    </>
  );
}

/** With a `file`, it opens on that character sheet. */
export function Party({ file }: { file?: File }) {
  useParty();
  const opened = useSignal(file ? IMPORT : "");
  const unread = useSignal(file);
  function open(key: string) {
    opened.value = key;
    unread.value = undefined;
  }
  const character = party.value?.characters.find(({ key }) => key === opened.value);
  const adding = opened.value === NEW || opened.value === IMPORT;
  const within = adding || character;
  return (
    <Dialog
      key={within ? opened.value : ""}
      title={adding ? "A new character" : (character?.row.name ?? "The party")}
      size="wide"
      onEscape={within ? () => open("") : undefined}
      tools={
        <Button icon={within ? ArrowLeft : UserPlus} class="tool" onClick={() => open(within ? "" : NEW)}>
          {within ? "The party" : "Add a character"}
        </Button>
      }
    >
      {opened.value === NEW && <NewCharacter onAdded={() => open("")} />}
      {opened.value === IMPORT && <Import file={unread.value} onDone={() => open("")} />}
      {character && <CharacterPage character={character} />}
      {!within && <Everyone onOpen={open} />}
      {!adding && <LastChange />}
    </Dialog>
  );
}
