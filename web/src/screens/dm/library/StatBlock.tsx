import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type {
  AbilityView,
  AttackButton,
  EntryText,
  StatBlockItem,
  StatBlockView,
} from "../../../generated/protocol";
import { classes } from "../../../shared/base/words";
import { EntryArticle } from "../../../shared/fight/EntryText";
import { FigureChip } from "../../../shared/fight/Figure";
import { figureWords, weaponIcon } from "../../../shared/fight/Weapons";
import { Button } from "../../../shared/ui/Button";
import { Icon } from "../../../shared/ui/Icon";

interface Presses {
  onAttack(attack: AttackButton): void;
  onSave(ability: AbilityView): void;
  /** Without it, a spell or a feature can only be read. */
  onEntry?(name: string): void;
}

/** A row of names, any one of which opens to its text. */
function Entries({ entries, onEntry }: { entries: readonly EntryText[] } & Pick<Presses, "onEntry">) {
  const [name, setName] = useState("");
  const open = entries.find((entry) => entry.name === name);
  if (!entries.length) return null;
  return (
    <>
      <div class="row listed">
        {entries.map((entry) => (
          <Button
            key={entry.name}
            expanded={entry === open}
            onClick={() => setName(entry === open ? "" : entry.name)}
          >
            {entry.name}
          </Button>
        ))}
      </div>
      {open && (
        <div class="opened-entry stack tight">
          <EntryArticle text={open} />
          {onEntry && open.usable && (
            <Button tone="primary" onClick={() => onEntry(open.name)}>
              Use {open.name}
            </Button>
          )}
        </div>
      )}
    </>
  );
}

function Abilities({ abilities, onSave }: { abilities: readonly AbilityView[] } & Pick<Presses, "onSave">) {
  return (
    <div class="abilities">
      {abilities.map((ability) => (
        <div key={ability.name}>
          <span class="caption">{ability.label.slice(0, 3)}</span>
          <span>
            <b>{ability.score}</b> <small>{ability.modifier}</small>
          </span>
          <button
            type="button"
            class="roller"
            aria-label={`Save ${ability.save.value}, ${ability.name}`}
            disabled={!ability.roll}
            onClick={() => onSave(ability)}
          >
            <small>Save</small> <b>{ability.save.value}</b>
          </button>
        </div>
      ))}
    </div>
  );
}

function Words({ passage, onAttack, onEntry }: { passage: StatBlockItem } & Omit<Presses, "onSave">) {
  const { name, text, attacks } = passage;
  const named = name && !attacks.some((attack) => attack.name === name);
  const buttons = attacks.length > 0 && (
    <div class="row">
      {attacks.map((attack) => (
        <button
          key={attack.name}
          type="button"
          class={classes("roller attack", attack.blocked && "blocked")}
          onClick={() => onAttack(attack)}
        >
          <Icon of={weaponIcon(attack)} />
          <strong>{attack.name}</strong>
          <small>
            {attack.blocked ||
              [...figureWords(attack), attack.reach, ...attack.tags].filter(Boolean).join(" · ")}
          </small>
        </button>
      ))}
    </div>
  );
  return (
    <div class={classes("passage", passage.entries.length > 0 && "listing")}>
      {!named && buttons}
      {(named || text) && (
        <p>
          {named && <strong>{name}. </strong>}
          {text}
        </p>
      )}
      {named && buttons}
      <Entries entries={passage.entries} onEntry={onEntry} />
    </div>
  );
}

/** `face` stands before the name, and `children` after it. */
export function StatBlock(
  props: { block: StatBlockView; face?: ComponentChildren; children?: ComponentChildren } & Presses,
) {
  const { block, face, children, onAttack, onSave, onEntry } = props;
  return (
    <article class="stat-block" aria-label={`Stat block of ${block.name}`}>
      <div class="stat-head">
        {face}
        <div class="grow">
          <h3>{block.name}</h3>
          <p>{block.subtitle}</p>
        </div>
        {children}
      </div>
      <div class="row stat-figures">
        {block.figures.map((figure) => (
          <FigureChip key={figure.label} figure={figure} />
        ))}
      </div>
      {block.abilities.length > 0 && <Abilities abilities={block.abilities} onSave={onSave} />}
      {block.lines.length > 0 && (
        <dl class="stat-lines">
          {block.lines.map(({ label, amount }) => (
            <div key={label}>
              <dt>{label}</dt> <dd>{amount}</dd>
            </div>
          ))}
        </dl>
      )}
      {block.sections.map(({ title, passages }) => (
        <div key={title} class="stat-section">
          <h4>{title}</h4>
          {passages.map((passage, index) => (
            <Words key={index} passage={passage} onAttack={onAttack} onEntry={onEntry} />
          ))}
        </div>
      ))}
      {(block.source || block.attribution) && (
        <p class="credit">
          {block.source && <b>Source: {block.source}. </b>}
          {block.attribution}
        </p>
      )}
    </article>
  );
}
