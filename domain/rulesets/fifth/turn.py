"""What a creature has to spend, what an attack takes of it, and what comes as a turn starts."""

from domain.creatures import Creature
from domain.events import AttackDeclared
from domain.mechanics import attacks, economy
from domain.play import Play
from domain.procedures import run
from domain.refusal import Refusal
from domain.ruleset import Pool, counters
from domain.rulesets.fifth import dying, monsters
from domain.situation import Situation
from domain.state import LAIR, Job


def pools(creature: Creature) -> dict[str, Pool]:
    lingers = creature.side == "players" or "death-saves" in creature.features
    return counters(creature) | monsters.pools(creature) | (dying.POOLS if lingers else {})


def pay_for_attack(play: Play, situation: Situation, legendary: bool) -> None:
    attacker, weapon = situation.attacker, situation.weapon
    if weapon.fields.get("lair"):
        if LAIR not in play.fight.acting:
            play.flag(attacker.id, "takes a lair action outside the lair's turn.")
        elif sum(isinstance(event, AttackDeclared) for event in play.events) <= 1:
            # One lair action may strike at several targets.
            economy.take_one_a_turn(play, attacker.id, "lair action")
    elif legendary or weapon.fields.get("legendary"):
        monsters.take_legendary_action(play, attacker, weapon)
    elif situation.circumstances.offhand:
        economy.take(play, attacker.id, "bonus-action")
    else:
        pay_with_action(play, situation, legendary=False)


def pay_with_action(play: Play, situation: Situation, legendary: bool) -> None:
    attacker, weapon = situation.attacker, situation.weapon
    if legendary:
        raise Refusal("invalid", "This rule system has no legendary actions.")
    if (
        weapon.takes == "action"
        and attacks.rolls_to_hit(weapon)
        and "spell" not in weapon.properties
        and "loading" not in weapon.properties
    ):
        economy.take_attack(play, attacker.id)
    else:
        economy.take(play, attacker.id, weapon.takes)


def turn_started(play: Play, who: str) -> None:
    monsters.turn_started(play, who)
    run(play, Job(dying.DEATH_SAVE.name, who))
