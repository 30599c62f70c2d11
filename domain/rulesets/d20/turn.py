"""What an attack takes of a turn."""

from domain.engine.decision import Decision
from domain.engine.situation import Situation
from domain.mechanics import attack_steps, economy
from domain.model.state import LAIR
from domain.refusal import Refusal
from domain.rulesets.d20 import masteries, monsters


def pay_for_attack(decision: Decision, situation: Situation, legendary: bool) -> None:
    attacker, weapon = situation.attacker, situation.weapon
    if weapon.fields.get("lair"):
        if LAIR not in decision.fight.acting:
            decision.flag(attacker.id, "takes a lair action outside the lair's turn.")
        elif not attack_steps.is_volley(decision):
            # One lair action may strike at several targets.
            economy.take_one_a_turn(decision, attacker.id, "lair action")
    elif legendary or weapon.fields.get("legendary"):
        monsters.take_legendary_action(decision, attacker, weapon)
    elif masteries.pays_for(decision, situation):
        return
    elif situation.circumstances.offhand:
        economy.take(decision, attacker.id, "bonus-action")
    else:
        pay_with_action(decision, situation, legendary=False)


def pay_with_action(decision: Decision, situation: Situation, legendary: bool) -> None:
    attacker, weapon = situation.attacker, situation.weapon
    if legendary:
        raise Refusal("invalid", "This rule system has no legendary actions.")
    if situation.activity.is_part_of_attack_action and "loading" not in weapon.properties:
        economy.take_attack(decision, attacker.id)
    else:
        economy.take(decision, attacker.id, weapon.takes)
