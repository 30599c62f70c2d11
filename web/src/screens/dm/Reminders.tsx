import type { CombatantView, Sheet } from "../../generated/protocol";
import { Traits } from "../../shared/fight/sheet";
import { atEncounter } from "../../shared/net/http";
import { view } from "../../shared/net/store";
import { useFetched } from "../../shared/net/useLoaded";
import { dialog } from "../../shared/ui/Dialog";
import { Section } from "../../shared/ui/fields";

const LINES = ["Speed", "Senses", "Skills"];

/** What a creature's stat block says that no button does: the DM has to remember it. */
export function Reminders({ row }: { row: CombatantView }) {
  const path = row.side === "players" ? null : atEncounter(`combatants/${encodeURIComponent(row.id)}/sheet`);
  // These words seldom change: fetch them again each round, and after a dialog in which they could be edited.
  const { data } = useFetched<Sheet>(path, `${view.value?.turn.round} ${!dialog.value}`);
  const lines = data?.block.lines.filter(({ label }) => LINES.includes(label)) ?? [];
  const passages = (data?.block.sections ?? [])
    .flatMap((section) => section.passages)
    .filter(({ name, text, attacks, entries }) => name && text && !attacks.length && !entries.length)
    .filter(({ text }) => text !== row.multiattack);
  const traits = [
    ...lines,
    ...row.traits,
    ...passages.map(({ name, text }) => ({ label: name, amount: text })),
  ];
  if (!traits.length) return null;
  return (
    <Section title="Traits">
      <Traits row={{ ...row, traits }} />
    </Section>
  );
}
