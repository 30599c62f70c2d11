"""What a creature has to spend, what an attack takes of it, and what comes as a turn starts."""

from domain.engine.decision import Decision
from domain.engine.procedures import run
from domain.engine.ruleset import Pool, counters
from domain.engine.situation import Situation
from domain.mechanics import economy
from domain.model.creatures import Creature
from domain.model.events import AttackDeclared
from domain.model.state import LAIR, Job
from domain.refusal import Refusal
from domain.rulesets.fifth import dying, monsters


def pools(creature: Creature) -> dict[str, Pool]:
    lingers = creature.side == "players" or "death-saves" in creature.features
    return counters(creature) | monsters.pools(creature) | (dying.POOLS if lingers else {})


def pay_for_attack(decision: Decision, situation: Situation, legendary: bool) -> None:
    attacker, weapon = situation.attacker, situation.weapon
    if weapon.fields.get("lair"):
        if LAIR not in decision.fight.acting:
            decision.flag(attacker.id, "takes a lair action outside the lair's turn.")
        elif sum(isinstance(event, AttackDeclared) for event in decision.events) <= 1:
            # One lair action may strike at several targets.
            economy.take_one_a_turn(decision, attacker.id, "lair action")
    elif legendary or weapon.fields.get("legendary"):
        monsters.take_legendary_action(decision, attacker, weapon)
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


def turn_started(decision: Decision, who: str) -> None:
    monsters.turn_started(decision, who)
    run(decision, Job(dying.DEATH_SAVE.name, who))
