"""Bonuses that change the entry that is used, or forbid it: its dice, ability, damage type and action."""

from typing import Any

from msgspec.structs import replace

from domain import names
from domain.dice import expressions
from domain.dice.expressions import Plan, Reason
from domain.engine import bonuses, modifiers, predicates, triggers
from domain.engine.bonuses import Borne, doing
from domain.engine.collector import LATE, Source
from domain.engine.decision import Decision
from domain.engine.situation import Situation
from domain.mechanics import once
from domain.model import formulas
from domain.model.activities import activity_of
from domain.model.creatures import Node, Scope, Weapon
from domain.model.state import Combatant

_OF_THE_WEAPON = ("die", "ability", "type", "magical")


def _better_dice(damage: str, offered: str) -> str:
    """The dice take the place of the damage's first term, if they are better."""
    first, *rest = expressions.parse(damage)
    new = expressions.of_type(offered, first.type)
    is_better = expressions.average(new * 2) > expressions.average([first] * 2)
    return expressions.written_with_types((*new, *rest)) if is_better else damage


def _with_dice(weapon: Weapon, offered: str) -> Weapon:
    own = activity_of(weapon).damage
    if not own:
        return weapon
    grips = {
        name: _better_dice(dice, offered) for name, dice in weapon.fields.items() if name.endswith("_damage")
    }
    better = _better_dice(own, offered)
    nodes = formulas.with_parts(
        weapon.nodes, Node, lambda n: (n.kind, n.dice) == ("damage", own), dice=better
    )
    return replace(weapon, damage=weapon.damage and better, nodes=nodes, fields=weapon.fields | grips)


def _with_type(weapon: Weapon, kind: str) -> Weapon:
    own = activity_of(weapon).damage_type

    def change(part: Any) -> Any:
        is_own = isinstance(part, Weapon) or (isinstance(part, Node) and part.kind == "damage")
        return replace(part, damage_type=kind) if is_own and part.damage_type == own else part

    return formulas.changed(weapon, change)


def _hastened(source: Source, situation: Situation) -> list[Borne]:
    scopes: tuple[Scope, ...] = ("actions", "casting") if situation.activity.is_spell else ("actions",)
    return doing(bonuses.of_attacker(source.rules, situation, *scopes), "bonus-action")


def _as_wielded(source: Source, weapon: Weapon, situation: Situation) -> Weapon:
    attacker = situation.attacker
    if not bonuses.carried(situation.fight, attacker, weapon.bonuses):
        return weapon
    for borne in doing(
        bonuses.of_attacker(source.rules, situation, "damage", *situation.scopes), *_OF_THE_WEAPON
    ):
        does, amount = borne.bonus.does, borne.bonus.amount
        if does == "die":
            weapon = _with_dice(weapon, amount)
        elif does == "type":
            weapon = _with_type(weapon, amount)
        elif does == "magical" and "magical" not in weapon.properties:
            weapon = replace(weapon, properties=(*weapon.properties, "magical"))
        elif does == "ability":
            usual = modifiers.ability_of(source.rules, replace(situation, weapon=weapon))
            if attacker.creature.modifier(amount) > attacker.creature.modifier(usual):
                weapon = replace(weapon, ability=amount)
    if weapon.takes == "action" and _hastened(source, situation):
        # It may take the bonus action. Once that is gone, the action will still do.
        is_second = "bonus-action" in attacker.spent and "action" not in attacker.spent
        weapon = weapon if is_second else replace(weapon, takes="bonus-action")
    return weapon


def _name_changes(source: Source, plan: Plan, situation: Situation) -> Plan:
    if not (found := bonuses.of_attacker(source.rules, situation, "damage")):
        return plan
    notes = (Reason(b.bonus.name, secret=b.has_secret_name) for b in doing(found, "die", "type"))
    return Plan(plan.terms, (*plan.reasons, *dict.fromkeys(notes)))


def _use_up(source: Source, decision: Decision, situation: Situation) -> None:
    if situation.weapon.takes == "bonus-action":
        once.use_up(decision, _hastened(source, situation))


def _kinds(entry: Weapon) -> list[Scope]:
    """The scopes that can block it."""
    activity = activity_of(entry)
    asked: dict[Scope, bool] = {
        "casting": entry.is_spell or (activity.is_spell and entry.is_attack_entry),
        "attack": activity.rolls_to_hit,
        "weapon-attack": activity.rolls_to_hit and not activity.is_spell,
        "actions": entry.takes in ("action", "attack", "bonus-action"),
        "reactions": entry.takes == "reaction",
    }
    return [scope for scope, is_one in asked.items() if is_one]


def _blocked(source: Source, reason: str, who: Combatant, weapon: Weapon) -> str:
    about = bonuses.of_combatant(source.rules, who, weapon)
    if reason or not bonuses.carried(about.fight, who):
        return reason
    found = doing(bonuses.holding(about, *_kinds(weapon)), "blocks")
    settled = [borne for borne in found if not predicates.depends_on_the_use(borne.bonus.when)]
    blocker = min(settled, key=lambda borne: borne.secret, default=None)
    return f"{weapon.name} cannot be used{bonuses.why(blocker)}" if blocker else ""


def _check_this_use(source: Source, decision: Decision, situation: Situation) -> None:
    if not bonuses.carried(situation.fight, situation.attacker):
        return
    weapon = situation.weapon
    for borne in doing(bonuses.of_attacker(source.rules, situation, *_kinds(weapon)), "blocks"):
        if predicates.depends_on_the_use(borne.bonus.when):
            words = () if borne.secret else predicates.named_by(borne.bonus.when, "said")
            hint = f" If this is so, add --with {names.typeable(words[0])}." if words else ""
            decision.forbid("not-allowed", f"{weapon.name} cannot be used{bonuses.why(borne)}{hint}")


RULES = (
    modifiers.AS_WIELDED.change(_as_wielded),
    modifiers.DAMAGE.change(_name_changes, order=LATE),
    modifiers.BLOCKED.change(_blocked, order=LATE),
    triggers.DECLARING.do(_check_this_use),
    triggers.USED.do(_use_up),
)
