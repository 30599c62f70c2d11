/** What a combatant uses with `do`: features, lasting spells, riders and the standard actions. */
import { Bell, BookOpen, Brain, type IconNode, Repeat, SlidersHorizontal, Sparkles } from "lucide";
import type { CombatantView, EntryButton } from "../../generated/protocol";
import { classes } from "../base/words";
import { send } from "../net/outbox";
import { view } from "../net/store";
import { Button } from "../ui/Button";
import { openDialog } from "../ui/Dialog";
import { Section } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { aimEntry, beginEntry, sendAsUsual } from "./aim";
import { slotName } from "./EntryChoices";
import { EntryDialog } from "./EntryText";
import { chosenUse, hasChoices, lackOf, payersOf, standardFor, timingOf, USUAL } from "./entries";
import { EntryTile } from "./Spells";
import { isConcentration } from "./sheet";
import { GaugeAmount } from "./vitals";

interface Props {
  actor: CombatantView;
  picked?: string[];
}

/** One that is offered at its moment, or is always on, has no button among the features. */
export const isUsedAtWill = (entry: EntryButton) => !!entry.usages && !entry.offered;

function Uses({ actor, entry }: { actor: CombatantView; entry: EntryButton }) {
  const gauge = payersOf(actor, entry).find(({ slot }) => !slot);
  return gauge ? <GaugeAmount gauge={gauge} mostPips={3} /> : null;
}

function Feature({ actor, entry, picked, icon }: Props & { entry: EntryButton; icon: IconNode }) {
  const lack = lackOf(actor, entry);
  const about = lack || [timingOf(entry), entry.gist].filter(Boolean).join(" · ");
  return (
    <li class="joined">
      <button
        type="button"
        class={classes("weapon feature", lack && "blocked")}
        onClick={() => beginEntry(actor, entry, picked)}
      >
        <Icon of={icon} />
        <span class="weapon-text">
          <strong>{entry.name}</strong>
          {about && <small>{about}</small>}
          {entry.left && <small class="left">Table: {entry.left}</small>}
        </span>
        <Uses actor={actor} entry={entry} />
      </button>
      <Button
        icon={BookOpen}
        label={`Read ${entry.name}`}
        tone="quiet"
        onClick={() => openDialog(<EntryDialog row={actor} name={entry.name} />)}
      />
    </li>
  );
}

/** The concentration, and what the effects in force let their bearer do. */
export function Lasting({ actor, picked }: Props) {
  const held = actor.conditions.find(isConcentration);
  if (!held && !actor.granted.length) return null;
  return (
    <ul class="stack tight lasting" aria-label={`Lasting effects of ${actor.name}`}>
      {held && (
        <li class="held">
          <Icon of={Brain} />
          <span class="weapon-text">
            <strong>{held.note || "Concentration"}</strong>
            <small>{["Concentrating", held.ends].filter(Boolean).join(" · ")}</small>
          </span>
          <Button
            label="Drop concentration"
            onClick={() => send({ type: "clear", targets: [actor.id], name: held.id })}
          >
            Drop
          </Button>
        </li>
      )}
      {actor.granted.map((entry) => (
        <Feature key={entry.name} actor={actor} entry={entry} picked={picked} icon={Repeat} />
      ))}
    </ul>
  );
}

/** While a fight runs, a feature that takes longer than a turn goes among the other actions. */
const isAside = ({ slow }: EntryButton) => !!slow && view.value?.turn.phase === "running";

export function Features({ actor, picked }: Props) {
  const usable = actor.features.filter((entry) => isUsedAtWill(entry) && !isAside(entry));
  if (!usable.length) return null;
  return (
    <Section title="Features">
      <ul class="stack tight" aria-label={`Features of ${actor.name}`}>
        {usable.map((entry) => (
          <Feature key={entry.name} actor={actor} entry={entry} picked={picked} icon={Sparkles} />
        ))}
      </ul>
    </Section>
  );
}

/** The features that need no button. A tap shows the text. */
export function StandingFeatures({ actor }: Props) {
  const standing = actor.features.filter((entry) => !isUsedAtWill(entry));
  if (!standing.length) return null;
  return (
    <Section title="Always on, or offered">
      <div class="row standing">
        {standing.map((entry) => (
          <Button key={entry.name} onClick={() => openDialog(<EntryDialog row={actor} name={entry.name} />)}>
            {entry.name} <Uses actor={actor} entry={entry} />
          </Button>
        ))}
      </div>
    </Section>
  );
}

/** The reactions that it asked not to be asked about. */
export function Muted({ actor }: Props) {
  return (
    <>
      {actor.muted.map((name) => (
        <Button
          key={name}
          icon={Bell}
          onClick={() => send({ type: "offers", actor: actor.id, state: "on", name })}
        >
          Ask about {name} again
        </Button>
      ))}
    </>
  );
}

export function StandardActions({ actor, picked }: Props) {
  const standard = [
    ...standardFor(actor),
    ...actor.features.filter((one) => isUsedAtWill(one) && isAside(one)),
  ];
  if (!standard.length) return null;
  return (
    <details class="standard">
      <summary>
        Other actions <small>{standard.map(({ name }) => name.toLowerCase()).join(", ")}</small>
      </summary>
      <ul class="spells" aria-label={`Other actions of ${actor.name}`}>
        {standard.map((entry) => (
          <EntryTile key={entry.name} actor={actor} entry={entry} picked={picked} />
        ))}
      </ul>
    </details>
  );
}

/** What can be added to the hit just made. One tap takes the usual choices. */
export function Riders({ actor }: Props) {
  if (!actor.riders.length) return null;
  return (
    <ul class="riders" aria-label="Add to the hit">
      {actor.riders.map((entry) => {
        const { payer } = chosenUse(actor, entry, USUAL);
        const about = [payer?.slot ? slotName(payer) : entry.gist, payer && `${payer.value} left`];
        return (
          <li key={entry.name} class="joined">
            <button type="button" class="weapon rider" onClick={() => sendAsUsual(actor, entry)}>
              <span class="weapon-text">
                <strong class="cut">{entry.name}</strong>
                <small class="cut">{about.filter(Boolean).join(" · ")}</small>
              </span>
            </button>
            {hasChoices(actor, entry) && (
              <Button
                icon={SlidersHorizontal}
                label={`Choices for ${entry.name}`}
                onClick={() => aimEntry(actor, entry)}
              />
            )}
          </li>
        );
      })}
    </ul>
  );
}
