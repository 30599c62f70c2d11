import {
  Crosshair,
  Flame,
  HeartPulse,
  type IconNode,
  Plus,
  RefreshCw,
  Repeat,
  Sparkles,
  Sword,
} from "lucide";
import type { AttackButton, CombatantView } from "../../generated/protocol";
import { capital, classes } from "../base/words";
import { send } from "../net/outbox";
import { rowsOf } from "../net/store";
import { Button, Key } from "../ui/Button";
import { openDialog } from "../ui/Dialog";
import { onHold } from "../ui/hold";
import { Icon } from "../ui/Icon";
import { repeatable, takeAim } from "./aim";
import { loadOf, needsOtherKind, reload } from "./ammunition";
import { ExtraDamage } from "./smallForms";
import { namesOf } from "./turn";
import { amountOf } from "./vitals";

const KINDS: Record<AttackButton["kind"], IconNode> = {
  attack: Sword,
  save: Flame,
  healing: HeartPulse,
  other: Sparkles,
};

export function weaponIcon({ kind, long_range }: AttackButton, shoots = false): IconNode {
  return kind === "attack" && (shoots || long_range) ? Crosshair : KINDS[kind];
}

/** Dice are shown without a label. A bare number or a DC would be unclear without one. */
export function figureWords({ figures }: AttackButton): string[] {
  return figures.map(({ label, value }) => (/^([+−-]|DC )?\d+$/.test(value) ? `${label} ${value}` : value));
}

interface Props {
  actor: CombatantView;
  weapon: AttackButton;
  shortcut?: string;
  picked?: string[];
}

export function Weapon({ actor, weapon, shortcut, picked }: Props) {
  const shots = loadOf(actor, weapon) ?? actor.supplies.find((gauge) => gauge.name === weapon.ammo);
  const empty = weapon.reload === "needed";
  const otherKind = needsOtherKind(actor, weapon);
  // A weapon's tag, where it has one, already says what using it costs.
  const timing =
    ["legendary", "lair", "reaction"].includes(weapon.off_turn) &&
    (weapon.tags.find((tag) => tag.startsWith(weapon.off_turn)) ?? weapon.off_turn);
  const about = [...figureWords(weapon), timing, weapon.stowed && "stowed"].filter(Boolean).join(" · ");
  const aim = () => takeAim(actor, weapon, weapon.targets === "foes" ? picked : []);
  return (
    <li class="joined">
      <button
        type="button"
        class={classes(
          "weapon",
          empty && "is-empty",
          !empty && !otherKind && weapon.blocked && "blocked",
          weapon.name === actor.weapon && "usual",
        )}
        aria-keyshortcuts={shortcut}
        onClick={empty ? () => reload(actor, weapon) : aim}
        {...onHold(aim)}
      >
        <Icon of={empty ? RefreshCw : weaponIcon(weapon, !!shots)} />
        <span class="weapon-text">
          <strong>{empty ? `Reload ${weapon.name}` : weapon.name}</strong>
          <small>{otherKind ? `${weapon.blocked} Pick another kind.` : weapon.blocked || about}</small>
          {weapon.ammo_note && <small>{capital(weapon.ammo_note)}</small>}
        </span>
        {shots && <b class="shots">{amountOf(shots)}</b>}
        {shortcut && <Key name={shortcut} />}
      </button>
      {weapon.reload === "possible" && (
        <Button icon={RefreshCw} label={`Reload ${weapon.name}`} onClick={() => reload(actor, weapon)} />
      )}
    </li>
  );
}

/** With `keys`, each button shows the key that presses it. */
export function Weapons({
  actor,
  keys,
  picked,
}: {
  actor: CombatantView;
  keys?: boolean;
  picked?: string[];
}) {
  const again = repeatable(actor);
  return (
    <>
      {actor.multiattack && (
        <p class="about">
          <strong>Multiattack.</strong> {actor.multiattack}
        </p>
      )}
      <ul class="stack tight" aria-label={`Attacks of ${actor.name}`}>
        {actor.attacks.map((weapon, index) => (
          <Weapon
            key={weapon.name}
            actor={actor}
            weapon={weapon}
            picked={picked}
            shortcut={keys && index < 9 ? `${index + 1}` : undefined}
          />
        ))}
      </ul>
      {again && (
        <Button icon={Repeat} class="again" shortcut={keys ? "R" : undefined} onClick={() => send(again)}>
          Again: {again.weapon}
          {again.ammo && ` (${again.ammo})`}
          {!!again.targets?.length && ` on ${namesOf(rowsOf(again.targets), 2)}`}
        </Button>
      )}
    </>
  );
}

export function ExtraDamageButton({ actor, shortcut }: { actor: CombatantView; shortcut?: string }) {
  if (!actor.can_add_damage) return null;
  return (
    <Button icon={Plus} shortcut={shortcut} onClick={() => openDialog(<ExtraDamage actor={actor} />)}>
      Extra damage
    </Button>
  );
}
