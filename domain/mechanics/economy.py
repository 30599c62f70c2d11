"""Who may act now, and what acting costs: actions, reactions and counters."""

import re
from collections.abc import Mapping

from domain import names
from domain.base import memoized
from domain.engine import bonuses
from domain.engine.collector import Declarations
from domain.engine.decision import Decision, handles
from domain.engine.ruleset import Ruleset
from domain.mechanics import allowances
from domain.model.commands import SpendCounter
from domain.model.creatures import Economy
from domain.model.events import ActionSpent, NumberSet
from domain.model.state import Combatant
from domain.refusal import Code, Refusal

WORDS = {
    "action": "action",
    "bonus-action": "bonus action",
    "reaction": "reaction",
    "interaction": "item interaction",
}
_EITHER = frozenset({"action", "bonus-action"})


def require_turn(decision: Decision, actor: Combatant) -> None:
    if decision.hold and decision.hold.is_late:
        return
    if not decision.by_dm and (actor.id not in decision.fight.acting or decision.fight.paused):
        raise Refusal("not-your-turn", f"It is not {decision.name(actor)}'s turn.")


def require_able(decision: Decision, actor: Combatant) -> None:
    if hindrance := decision.rules.hindrance(decision.joined(actor)):
        secret = hindrance in [effect.name for effect in actor.effects if effect.secret]
        why = "" if secret and not decision.by_dm else f" while {hindrance}"
        decision.forbid("not-allowed", f"{decision.name(actor)} cannot act{why}.")


def can_react(rules: Declarations, combatant: Combatant) -> bool:
    return (
        "reaction" not in combatant.spent
        and not rules.hindrance(combatant)
        and not _no_reactions(rules, combatant)
    )


def _no_reactions(rules: Declarations, combatant: Combatant) -> bonuses.Borne | None:
    return bonuses.blocker(bonuses.of_combatant(rules, combatant), "reactions")


def take(decision: Decision, who: str, what: Economy, attacks_left: int = 0) -> None:
    """Spend an action, a bonus action, a reaction or the item interaction."""
    if what == "free":
        return
    if what == "attack":
        take_attack(decision, who)
        return
    spent = decision[who].spent
    if what == "reaction":
        if blocker := _no_reactions(decision.rules, decision[who]):
            decision.forbid(
                "not-allowed", f"{decision.name(decision[who])} cannot react{bonuses.why(blocker)}"
            )
        if allowances.take_spare(decision, who, what):
            return
    elif what in _EITHER and spent & (_EITHER - {what}) and allowances.either(decision, who):
        overstep(decision, who, "takes both an action and a bonus action, and may take only one")
    if what == "action" and what in spent and (spare := allowances.take_spare(decision, who, what)):
        attacks_left = 0 if spare.bonus.does else attacks_left
    elif what in spent:
        if _is_strict(decision) or what in ("reaction", "interaction"):
            name = decision.name(decision[who])
            decision.forbid("not-allowed", f"{name} has already used the {WORDS[what]}.")
        elif not decision.by_dm:
            decision.flag(who, f"takes one more {WORDS[what]} than they have.")
    decision.emit(ActionSpent(who, what, attacks_left))


def _is_strict(decision: Decision) -> bool:
    return decision.context.is_strict or (not decision.by_dm and decision.fight.settings["strict_actions"])


def overstep(decision: Decision, who: str, doing: str) -> None:
    """A player's turn holds more than it should. That is flagged to the DM, or refused if play is strict."""
    if _is_strict(decision):
        decision.forbid(
            "not-allowed", f"The rules do not allow this: {decision.name(decision[who])} {doing}."
        )
    elif not decision.by_dm:
        decision.flag(who, f"{doing}.")


def take_own_action(decision: Decision, actor: Combatant) -> None:
    """Spend the action of one whose turn it must be. Between fights, time is not counted."""
    if decision.fight.phase == "running":
        require_turn(decision, actor)
        require_able(decision, actor)
        take(decision, actor.id, "action")


def take_one_a_turn(decision: Decision, who: str, what: str) -> None:
    """Spend what a creature has once on any turn, such as a legendary action. A second one is flagged."""
    if (who, what) in decision.fight.spent_this_turn:
        decision.flag(who, f"takes more than one {what} on this turn.")
    elif decision.fight.phase == "running":
        decision.emit(ActionSpent(who, what, for_this_turn=True))


def take_once_a_turn(decision: Decision, who: str, name: str) -> None:
    """Use an entry that is limited to once on any turn. A second use is refused."""
    if (who, name) in decision.fight.spent_this_turn and decision.fight.phase == "running":
        decision.forbid("not-allowed", f"{name} can be used only once a turn.")
    elif decision.fight.phase == "running":
        decision.emit(ActionSpent(who, name, for_this_turn=True))


def take_attack(decision: Decision, who: str) -> None:
    """One attack of the Attack action, which is spent on the first."""
    attacker = decision[who]
    if attacker.attacks_left:
        decision.emit(ActionSpent(who, "action", attacker.attacks_left - 1))
    else:
        take(decision, who, "action", allowances.attacks_in_action(decision, who) - 1)


def supply_for(combatant: Combatant, name: str) -> str:
    """The supply that pays a cost for which there is no counter."""
    if name in combatant.pools:
        return ""
    return next((supply for supply in combatant.supplies if is_same_supply(supply, name)), "")


def is_same_supply(one: str, other: str) -> bool:
    """Its words may be plural, and in any order."""
    return _words(one) == _words(other)


@memoized
def _words(name: str) -> set[str]:
    return set(map(names.stem, re.findall(r"\w+", names.fold(name)))) - {"of"}


def holds(combatant: Combatant, name: str) -> bool:
    """Whether it has a counter or a supply of this name, even an empty one."""
    return name in combatant.creature.counters or bool(supply_for(combatant, name))


def shortfall(rules: Ruleset, combatant: Combatant, cost: Mapping[str, int]) -> Refusal | None:
    for name, amount in cost.items():
        if supply := supply_for(combatant, name):
            if (left := combatant.supplies[supply]) < amount:
                return Refusal(
                    "no-supply", f"{supply.replace('_', ' ')}: {left} left, and this takes {amount}."
                )
        elif (left := combatant.pools.get(name, 0)) < amount:
            pool = rules.pools(combatant.creature).get(name)
            code: Code = "no-supply" if name in combatant.creature.counters else "not-allowed"
            if pool and pool.when_empty and not left:
                return Refusal(code, pool.when_empty)
            label = pool.label if pool else name.replace("_", " ")
            return Refusal(code, f"{label}: {left} left, and this takes {amount}.")
    return None


def pay(decision: Decision, who: str, cost: Mapping[str, int], reason: str = "") -> None:
    if lack := shortfall(decision.rules, decision[who], cost):
        decision.forbid(lack.code, lack.message)
    for name, amount in cost.items():
        if supply := supply_for(decision[who], name):
            had = decision[who].supplies[supply]
            decision.emit(NumberSet(who, "supplies", max(0, had - amount), had, supply, reason))
            continue
        pool = decision.rules.pools(decision[who].creature).get(name)
        if amount and pool and pool.one_a_turn:
            take_one_a_turn(decision, who, pool.one_a_turn)
        set_pool(decision, who, name, decision[who].pools.get(name, 0) - amount, reason)


def set_pool(decision: Decision, who: str, name: str, value: int, reason: str = "") -> None:
    was = decision[who].pools.get(name, 0)
    if max(0, value) != was:
        decision.emit(NumberSet(who, "pools", max(0, value), was, name, reason))


def spendable_pools(rules: Ruleset, combatant: Combatant) -> list[str]:
    return [name for name, pool in rules.pools(combatant.creature).items() if not pool.tally]


@handles(SpendCounter)
def spend_counter(decision: Decision, command: SpendCounter) -> None:
    actor = decision.actor(command)
    pools = spendable_pools(decision.rules, actor)
    name = names.pick(command.counter, (*pools, *actor.supplies), "counter")
    if name in pools:
        pay(decision, actor.id, {name: command.amount}, "spent")
        return
    had = actor.supplies[name]
    if had < command.amount:
        decision.forbid(
            "no-supply", f"{name.replace('_', ' ')}: {had} left, and this takes {command.amount}."
        )
    decision.emit(NumberSet(actor.id, "supplies", max(0, had - command.amount), had, name, "spent"))
