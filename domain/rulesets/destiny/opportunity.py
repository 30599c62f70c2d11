"""Opportunity attacks, and the space that a weapon controls."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.dice.expressions import Reason
from domain.engine import modifiers
from domain.engine.collector import Condition, Declarations, Hook, Source
from domain.engine.decision import Decision
from domain.engine.procedures import NONE, Procedure, Task, run
from domain.engine.ruleset import Move
from domain.engine.situation import Situation, imagined
from domain.mechanics import ammunition, attacks, economy, effects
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
    return OBSTACLE(rules, situation) or (
        "" if seen else "An opportunity attack needs a target that can be seen."
    )


def _openly(combatant: Combatant) -> Combatant:
    return replace(combatant, effects=tuple(effect for effect in combatant.effects if not effect.secret))


def is_adjacent(_: Source, adjacent: bool, situation: Situation) -> bool:
    """A firearm controls 5 ft, so that is where its opportunity attack is made, typed or not."""
    said = situation.circumstances
    return adjacent or (said.opportunity and said.distance is None)


def check(_: Source, decision: Decision, situation: Situation) -> None:
    if not situation.circumstances.opportunity:
        return
    weapon, distance = situation.weapon, situation.circumstances.distance
    if why := _obstacle(decision.rules, situation):
        openly = replace(situation, attacker=_openly(situation.attacker), target=_openly(situation.target))
        known = why == _obstacle(decision.rules, openly)
        decision.forbid(
            "not-allowed", why if known or decision.by_dm else "No opportunity attack is possible."
        )
    if "reaction" in situation.attacker.spent:
        decision.forbid("not-allowed", f"{decision.name(situation.attacker)} has already used the reaction.")
    space = 5 if weapon.shoots else attack_rolls.REACH(decision.rules, weapon)
    if distance is not None and distance > space:
        decision.forbid(
            "out-of-range", f"{weapon.name} controls {space} ft, and the target is {distance} ft away."
        )


def reasons(situation: Situation) -> Iterator[Reason]:
    band = situation.weapon.fields.get("range_band")
    if band in ("medium", "long") and situation.fight.settings["unwieldy_opportunity"]:
        yield Reason(f"{band}-range weapon on an opportunity attack", "disadvantage")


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
        fight = decision.fight
        acting = mover.id in fight.acting
        this_turn = (
            Duration(fight.round, mover.id, "end") if acting else effects.until(fight, "start", mover.id)
        )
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
    name = target.known_as if attacker.is_character else target.name
    weapon = weapons.get(
        task.choose(attacker.id, "opportunity", f"{name} leaves your space. Attack?", options)
    )
    if weapon is not None:
        said = Circumstances(distance=5 if weapon.shoots else None, opportunity=True)
        run(
            decision,
            attacks.strike_in_reaction(
                decision, imagined(decision.fight, attacker.id, weapon, target.id, said)
            ),
        )


def _is_moot(fight: Fight, job: Job) -> bool:
    target = fight.combatants[job.subject]
    return (
        target.place == "gone"
        or target.defeated
        or target.hidden
        or "reaction" in fight.combatants[job.who].spent
    )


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
