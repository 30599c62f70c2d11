import type { CombatantView, Detail, Sheet, StatBlockView } from "../../generated/protocol";
import { isUsedAtWill, StandingFeatures } from "../../shared/fight/Features";
import { Traits } from "../../shared/fight/sheet";
import { atEncounter } from "../../shared/net/http";
import { view } from "../../shared/net/store";
import { useFetched } from "../../shared/net/useLoaded";
import { dialog } from "../../shared/ui/Dialog";
import { Section } from "../../shared/ui/fields";

const LINES = ["Speed", "Senses", "Skills"];

/** The row's own traits, and what else the stat block says that has no button. Each name comes once. */
function traitsOf(row: CombatantView, block: StatBlockView): Detail[] {
  const passages = block.sections.flatMap((section) => section.passages);
  const written = passages
    .filter(({ name, text, attacks, entries }) => name && text && !attacks.length && !entries.length)
    .filter(({ text }) => text !== row.multiattack)
    .map(({ name, text }) => ({ label: name, amount: text }));
  const standing = passages
    .flatMap(({ entries }) => entries)
    .filter(({ name }) => row.features.some((entry) => entry.name === name && !isUsedAtWill(entry)))
    .map(({ name, summary, notes, left }) => ({
      label: name,
      amount: [...summary, notes, left && `Table: ${left}`].filter(Boolean).join("\n"),
    }));
  const all = [...block.lines.filter(({ label }) => LINES.includes(label)), ...written, ...standing];
  const others = all.filter(
    ({ label }, at) => ![...row.traits, ...all.slice(0, at)].some((one) => one.label === label),
  );
  return [...others, ...row.traits];
}

/** What the DM has to remember of a creature. A character's features are its player's to remember. */
export function Reminders({ row }: { row: CombatantView }) {
  const path = row.side === "players" ? null : atEncounter(`combatants/${encodeURIComponent(row.id)}/sheet`);
  // These words seldom change: fetch them again each round, and after a dialog in which they could be edited.
  const { data, failure } = useFetched<Sheet>(path, `${view.value?.turn.round} ${!dialog.value}`);
  const traits = data ? traitsOf(row, data.block) : row.traits;
  return (
    <>
      {traits.length > 0 && (
        <Section title="Traits">
          <Traits row={{ ...row, traits }} />
        </Section>
      )}
      {(!path || failure) && <StandingFeatures actor={row} />}
    </>
  );
}
