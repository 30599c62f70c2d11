/** A combatant's spells: its favourites, and all of them by level with the slots that are left. */
import { Brain, Star } from "lucide";
import type { CombatantView, EntryButton } from "../../generated/protocol";
import { classes } from "../base/words";
import { Section } from "../ui/fields";
import { onHold } from "../ui/hold";
import { Icon } from "../ui/Icon";
import { aimEntry, beginEntry } from "./aim";
import { lackOf, payersOf, timingOf } from "./entries";
import { favouritesOf, isStarred } from "./favourites";
import { amountOf, GaugeAmount } from "./vitals";

/** A shorter list is in view as a whole, so its favourites would only repeat it. */
const FEW = 6;

interface Props {
  actor: CombatantView;
  /** Those who are selected already, as the first targets of an area. */
  picked?: string[];
}

/** A long press or a right-click always opens the sheet, with its text. */
export function EntryTile({ actor, entry, picked }: Props & { entry: EntryButton }) {
  const lack = lackOf(actor, entry);
  const uses = payersOf(actor, entry).find(({ slot }) => !slot);
  const about = lack || [timingOf(entry), entry.gist].filter(Boolean).join(" · ");
  return (
    <li>
      <button
        type="button"
        class={classes("weapon spell", lack && "blocked")}
        onClick={() => beginEntry(actor, entry, picked)}
        {...onHold(() => aimEntry(actor, entry, picked))}
      >
        <span class="spell-name">
          <strong>{entry.name}</strong>
          {isStarred(actor, entry.name) && <Icon of={Star} />}
          {entry.concentration && (
            <span role="img" aria-label="concentration" title="Concentration">
              <Icon of={Brain} />
            </span>
          )}
          {uses && <b>{amountOf(uses)}</b>}
        </span>
        {about && <small>{about}</small>}
        {entry.left && <small class="left">Table: {entry.left}</small>}
      </button>
    </li>
  );
}

function Tiles({ label, spells, ...rest }: Props & { label: string; spells: EntryButton[] }) {
  if (!spells.length) return null;
  return (
    <ul class="spells" aria-label={label}>
      {spells.map((spell) => (
        <EntryTile key={spell.name} entry={spell} {...rest} />
      ))}
    </ul>
  );
}

export function Favourites(props: Props) {
  const spells = favouritesOf(props.actor);
  if (!spells.length || props.actor.spells.length <= FEW) return null;
  return (
    <Section title="Favourite and recent spells">
      <Tiles label={`Favourites of ${props.actor.name}`} spells={spells} {...props} />
    </Section>
  );
}

export function Spells(props: Props) {
  const { spells, pools } = props.actor;
  const slots = pools.filter(({ slot }) => slot);
  const levels = [...new Set([...spells.map(({ level }) => level ?? 0), ...slots.map(({ slot }) => slot)])];
  return (
    <>
      {levels
        .sort((a, b) => a - b)
        .map((level) => {
          const title = level ? `Level ${level}` : "Cantrips";
          return (
            <section key={level} class="stack tight">
              <div class="spell-level">
                <h3 class="caption">{title}</h3>
                {slots
                  .filter(({ slot }) => slot === level)
                  .map((gauge) => (
                    <span key={gauge.name} class="slots">
                      <small>{gauge.name.startsWith("slot") ? "Slots" : "Pact slots"}</small>
                      <GaugeAmount gauge={gauge} />
                    </span>
                  ))}
              </div>
              <Tiles
                label={level ? `${title} spells` : title}
                spells={spells.filter((spell) => (spell.level ?? 0) === level)}
                {...props}
              />
            </section>
          );
        })}
    </>
  );
}
