"""Opportunity attacks, and the space that a weapon controls."""

from msgspec.structs import replace

from domain.engine import modifiers
from domain.engine.collector import Condition, Declarations, Hook, Source
from domain.engine.decision import Decision
from domain.engine.procedures import NONE, Procedure, Task, run
from domain.engine.ruleset import Move
from domain.engine.situation import Situation, imagined
from domain.mechanics import ammunition, economy, effects, using
from domain.mechanics.foe_tests import as_seen
from domain.model.creatures import Weapon
from domain.model.events import RemarkMade
from domain.model.state import Circumstances, Combatant, Duration, Effect, Fight, Job, Option, RollInput
from domain.rulesets.d20 import attack_rolls, senses

TELEPORTED = "teleported"


OBSTACLE: Hook[[Situation], str] = Hook(lambda _: "", modifiers.in_attack)
"""The reason that a condition forbids an opportunity attack, or ""."""

TELEPORTING = Condition(
    "Provokes no opportunity attack this turn.",
    (OBSTACLE.change(lambda _, why, __: why or "A teleport provokes no opportunity attack.", on="other"),),
)


def _obstacle(rules: Declarations, situation: Situation) -> str:
    attacker, target, weapon = situation.attacker, situation.target, situation.weapon
    if modifiers.OFF_TURN(rules, weapon) not in ("opportunity", "reaction"):
        return f"{weapon.name} makes no opportunity attacks."
    seen = not target.hidden and senses.sees(rules, situation, attacker, target)
    unseen = "" if seen else "An opportunity attack needs a target that can be seen."
    return OBSTACLE(rules, situation) or unseen


def is_adjacent(_: Source, adjacent: bool, situation: Situation) -> bool:
    """A firearm controls 5 ft, so that is where its opportunity attack is made, typed or not."""
    said = situation.circumstances
    return adjacent or (said.opportunity and said.distance is None)


def check(_: Source, decision: Decision, situation: Situation) -> None:
    if not situation.circumstances.opportunity:
        return
    weapon, distance = situation.weapon, situation.circumstances.distance
    if why := _obstacle(decision.rules, situation):
        openly = replace(situation, attacker=as_seen(situation.attacker), target=as_seen(situation.target))
        known = decision.by_dm or why == _obstacle(decision.rules, openly)
        decision.forbid("not-allowed", why if known else "No opportunity attack is possible.")
    if "reaction" in situation.attacker.spent:
        decision.forbid("not-allowed", f"{decision.name(situation.attacker)} has already used the reaction.")
    space = 5 if weapon.shoots else attack_rolls.REACH(decision.rules, weapon)
    if distance is not None and distance > space:
        why = f"{weapon.name} controls {space} ft, and the target is {distance} ft away."
        decision.forbid("out-of-range", why)


def _usable(decision: Decision, attacker: Combatant, target: Combatant) -> list[Weapon]:
    rules = decision.rules
    return [
        weapon
        for weapon in (attacker.creature.attacks if economy.can_react(rules, attacker) else ())
        if not (
            _obstacle(rules, imagined(decision.fight, attacker.id, weapon, target.id))
            or ammunition.is_stowed(attacker, weapon)
            or ammunition.lack(rules, attacker, weapon)
            or economy.shortfall(rules, attacker, rules.weapon_cost(weapon))
        )
    ]


def _provoke(
    decision: Decision, mover: Combatant, others: list[Combatant], option: str, _: RollInput
) -> None:
    decision.require_running()
    decision.joined(mover)
    if option == "teleport":
        this_turn = effects.until(decision.fight, "start", mover.id)
        if mover.id in decision.fight.acting:
            this_turn = Duration(decision.fight.round, mover.id, "end")
        effects.lay(decision, mover.id, Effect("", TELEPORTED, source=mover.id, duration=this_turn))
        return
    effects.end_named(decision, mover.id, TELEPORTED, "moved on foot")
    decision.emit(RemarkMade(mover.id, "leaves a controlled space."))
    for other in others:
        if other.id != mover.id and other.place == "present":
            run(decision, Job(OFFER.name, other.id, mover.id))


def _offer(task: Task) -> None:
    decision = task.decision
    attacker, target = decision[task.job.who], decision[task.job.subject]
    weapons = {weapon.name: weapon for weapon in _usable(decision, attacker, target)}
    options = [*(Option(name, f"Attack with {name}") for name in weapons), Option(NONE, "Let it go")]
    name = target.known_as if attacker.is_played else target.name
    chosen = task.choose(attacker.id, "opportunity", f"{name} leaves your space. Attack?", options)
    if weapon := weapons.get(chosen):
        said = Circumstances(distance=5 if weapon.shoots else None, opportunity=True)
        strike = imagined(decision.fight, attacker.id, weapon, target.id, said)
        run(decision, using.strike_in_reaction(decision, strike))


def _is_moot(fight: Fight, job: Job) -> bool:
    attacker, target = fight.combatants[job.who], fight.combatants[job.subject]
    return target.place == "gone" or target.defeated or target.hidden or "reaction" in attacker.spent


OFFER = Procedure("opportunity", (("offer", _offer),), moot=_is_moot)
PROVOKE = Move(
    "provoke",
    "Leave controlled space",
    "Mark whose space this creature leaves. Those who may attack are asked.",
    _provoke,
    offered=lambda fight, combatant: fight.phase == "running",
    targets="many",
    options=(Option("move", "By moving"), Option("teleport", "By teleport")),
    dm_only=True,
)
