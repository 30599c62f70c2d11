"""Recharge, daily uses, legendary actions, legendary resistance and lairs."""

import re
from collections.abc import Mapping
from typing import Any

from domain import fields, names
from domain.dice import expressions
from domain.dice.expressions import Plan
from domain.engine import modifiers, triggers
from domain.engine.collector import Source
from domain.engine.decision import Decision
from domain.engine.modifiers import OffTurn, Pool
from domain.engine.procedures import NONE, Procedure, Task, run
from domain.fields import Kind
from domain.mechanics import economy, offer_wording, offers, saves
from domain.model.activities import activity_of
from domain.model.creatures import Creature, Weapon
from domain.model.events import DiceRolled, SaveRolled
from domain.model.state import Combatant, Cue, Fight, Job, Option

ACTIONS, RESISTANCE = "legendary_actions", "legendary_resistance"
_RESISTING = "legendary-resistance"
_EVERY_TURN = 1
"""A recharge that cannot fail, and so is not rolled."""


def _read_recharge(value: Any) -> int:
    """The lowest face that recharges an attack, read from `5` or `5-6`."""
    return int(fields.number(1, 6).read(re.sub(r"\s*-\s*6$", "", expressions.plain_signs(str(value)))))


RECHARGE_ON = Kind("number", _read_recharge)


def _entries(creature: Creature) -> tuple[Weapon, ...]:
    return creature.attacks + creature.repertoire


def _limit(weapon: Weapon) -> int:
    return int(weapon.fields.get("uses", 1 if "recharge" in weapon.fields else 0))


def _uses(weapon: Weapon) -> Pool:
    name, lowest = weapon.name, weapon.fields.get("recharge")
    if lowest is None:
        return Pool(name, _limit(weapon), when_empty=f"{name} is spent for the day.")
    if lowest == _EVERY_TURN:
        return Pool(name, _limit(weapon), "short", when_empty=f"{name} is spent until its user's next turn.")
    faces = names.listed(map(str, range(lowest, 7)), "or")
    return Pool(name, _limit(weapon), "short", when_empty=f"{name} is spent. It recharges on a {faces}.")


def _count(creature: Creature, field: str) -> int:
    usual: int = creature.fields.get(field, 0)
    return creature.fields.get(f"{field}_in_lair", usual) if creature.fields.get("in_lair") else usual


def _pools(_: Source, pools: Mapping[str, Pool], creature: Creature) -> dict[str, Pool]:
    found = dict(pools) | {weapon.name: _uses(weapon) for weapon in _entries(creature) if _limit(weapon)}
    if actions := _count(creature, ACTIONS):
        found[ACTIONS] = Pool("Legendary actions", actions, spendable=True, one_a_turn="legendary action")
    if uses := _count(creature, RESISTANCE):
        found[RESISTANCE] = Pool("Legendary resistance", uses, spendable=True)
    return found


def _cost(_: Source, cost: Mapping[str, int], weapon: Weapon) -> Mapping[str, int]:
    return {**cost, weapon.name: 1} if _limit(weapon) else cost


def _tags(_: Source, weapon: Weapon) -> list[str]:
    words = {
        "recharge": "once a round" if weapon.fields.get("recharge") == _EVERY_TURN else "recharge {}+",
        "uses": "{} a day",
        "legendary": "legendary {}",
        "lair": "lair action",
    }
    return [text.format(weapon.fields[name]) for name, text in words.items() if weapon.fields.get(name)]


def off_turn(_: Source, __: OffTurn, weapon: Weapon) -> OffTurn:
    if weapon.fields.get("lair"):
        return "lair"
    if weapon.fields.get("legendary"):
        return "legendary"
    if weapon.takes == "reaction":
        return "reaction"
    return "opportunity" if activity_of(weapon).kind in ("attack", "") and not weapon.shoots else "no"


def take_legendary_action(decision: Decision, monster: Combatant, weapon: Weapon) -> None:
    name = decision.name(monster)
    if monster.id in decision.fight.acting:
        decision.forbid("not-allowed", f"{name} takes legendary actions only on others' turns.")
    if not monster.creature.fields.get(ACTIONS):
        decision.forbid("not-allowed", f"{name} has no legendary actions.")
    economy.pay(decision, monster.id, {ACTIONS: weapon.fields.get("legendary", 1)}, weapon.name)


def _untimely(_: Source, why: str, monster: Combatant, weapon: Weapon, fight: Fight) -> str:
    if not (cost := weapon.fields.get("legendary")):
        return why
    if monster.id in fight.acting:
        return "A legendary action: only on others' turns."
    left = monster.pools.get(ACTIONS, 0)
    if left >= cost:
        return why
    return f"Takes {cost} legendary actions: {left} left." if left else "No legendary action left."


def _refresh(_: Source, decision: Decision, who: str) -> None:
    creature = decision[who].creature
    if creature.fields.get(ACTIONS):
        economy.set_pool(decision, who, ACTIONS, _count(creature, ACTIONS), "its turn starts")
    own_jobs = (prompt.job for prompt in decision.fight.prompts.values() if prompt.who == who)
    asked = {job.subject for job in own_jobs if job.procedure == RECHARGE.name}
    for weapon in _entries(creature):
        if weapon.fields.get("recharge") == _EVERY_TURN:
            economy.set_pool(decision, who, weapon.name, _limit(weapon), "its turn starts")
        elif "recharge" in weapon.fields and weapon.name not in asked:
            run(decision, Job(RECHARGE.name, who, weapon.name, secret=True))


def _named(creature: Creature, name: str) -> Weapon | None:
    return next((entry for entry in _entries(creature) if entry.name == name and _limit(entry)), None)


def _roll_recharge(task: Task) -> None:
    decision, job = task.decision, task.job
    weapon = _named(decision[job.who].creature, job.subject)
    assert weapon is not None
    roll = task.roll(job.who, "recharge", f"Recharge {weapon.name}", Plan(expressions.parse("1d6")))
    ready = roll.total >= weapon.fields["recharge"]
    result = "ready" if ready else "not yet"
    decision.emit(DiceRolled(job.who, f"to recharge {weapon.name}", roll, result, secret=True))
    if ready:
        economy.set_pool(decision, job.who, weapon.name, _limit(weapon), "recharged")


def _needs_no_recharge(fight: Fight, job: Job) -> bool:
    monster = fight.combatants[job.who]
    weapon = _named(monster.creature, job.subject)
    return weapon is None or "recharge" not in weapon.fields or bool(monster.pools.get(job.subject))


RECHARGE = Procedure("recharge", (("roll", _roll_recharge),), moot=_needs_no_recharge)


def _offer_resistance(task: Task) -> None:
    decision, who, call = task.decision, task.job.who, task.job.subject
    left = decision[who].pools.get(RESISTANCE, 0)
    asked = decision.fight.saves[call]
    if asked.passed[who] or asked.call.check or not left:
        return
    options = (Option("resist", f"Succeed instead ({left} left)"), Option(NONE, "Let it fail"))
    title = "Failed the save. Use legendary resistance?"
    if decision[who].seen and not asked.call.secret:
        about = "" if decision[who].is_played else offer_wording.account(decision, Cue("", who, subject=call))
        choice = offers.ask_unnoticed(task, who, _RESISTING, title, options, about).choice
    else:
        choice = task.choose(who, _RESISTING, title, options)
    if choice != NONE:
        economy.pay(decision, who, {RESISTANCE: 1})
        decision.emit(SaveRolled(call, who, passed=True, reason="legendary resistance"))


SAVE_WITH_LEGENDARY_RESISTANCE = saves.SAVE.with_step(
    ("legendary-resistance", _offer_resistance), before="settle"
)


RULES = (
    modifiers.POOLS.change(_pools),
    modifiers.COST.change(_cost),
    modifiers.UNTIMELY.change(_untimely),
    modifiers.TAGS.add(_tags),
    triggers.TURN_STARTED.do(_refresh),
)
