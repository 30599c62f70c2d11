"""Who may act now, and what acting costs: actions, reactions and counters."""

from collections.abc import Mapping

from domain import names
from domain.commands import SpendCounter
from domain.creatures import Economy
from domain.events import ActionSpent, NumberSet
from domain.mechanics.handlers import handles
from domain.play import Play
from domain.refusal import Code, Refusal
from domain.ruleset import Ruleset
from domain.state import Combatant

WORDS = {
    "action": "action",
    "bonus-action": "bonus action",
    "reaction": "reaction",
    "interaction": "item interaction",
}


def require_turn(play: Play, actor: Combatant) -> None:
    if not play.by_dm and (actor.id not in play.fight.acting or play.fight.paused):
        raise Refusal("not-your-turn", f"It is not {play.name(actor)}'s turn.")


def require_able(play: Play, actor: Combatant) -> None:
    if hindrance := play.rules.hindrance(play.joined(actor)):
        secret = hindrance in [effect.name for effect in actor.effects if effect.secret]
        why = "" if secret and not play.by_dm else f" while {hindrance}"
        play.forbid("not-allowed", f"{play.name(actor)} cannot act{why}.")


def can_react(rules: Ruleset, combatant: Combatant) -> bool:
    return "reaction" not in combatant.spent and not rules.hindrance(combatant)


def take(play: Play, who: str, what: Economy, attacks_left: int = 0) -> None:
    """Spend an action, a bonus action, a reaction or the item interaction."""
    if what == "free":
        return
    if what in play.fight.combatants[who].spent:
        if what in ("reaction", "interaction") or (not play.by_dm and play.fight.settings["strict_actions"]):
            play.forbid("not-allowed", f"{play.name(play[who])} has already used the {WORDS[what]}.")
        elif not play.by_dm:
            play.flag(who, f"takes one more {WORDS[what]} than they have.")
    play.emit(ActionSpent(who, what, attacks_left))


def take_one_a_turn(play: Play, who: str, what: str) -> None:
    """Spend what a creature has once on any turn, such as a legendary action. A second one is flagged."""
    if (who, what) in play.fight.spent_this_turn:
        play.flag(who, f"takes more than one {what} on this turn.")
    elif play.fight.phase == "running":
        play.emit(ActionSpent(who, what, for_this_turn=True))


def take_attack(play: Play, who: str) -> None:
    """One attack of the Attack action, which is spent on the first."""
    attacker = play.fight.combatants[who]
    if attacker.attacks_left:
        play.emit(ActionSpent(who, "action", attacker.attacks_left - 1))
    else:
        take(play, who, "action", attacker.creature.attacks_per_action - 1)


def shortfall(rules: Ruleset, combatant: Combatant, cost: Mapping[str, int]) -> Refusal | None:
    for name, amount in cost.items():
        if (left := combatant.pools.get(name, 0)) < amount:
            pool = rules.pools(combatant.creature).get(name)
            code: Code = "no-supply" if name in combatant.creature.counters else "not-allowed"
            if pool and pool.when_empty and not left:
                return Refusal(code, pool.when_empty)
            label = pool.label if pool else name
            return Refusal(code, f"{label}: {left} left, and this takes {amount}.")
    return None


def pay(play: Play, who: str, cost: Mapping[str, int], reason: str = "") -> None:
    if lack := shortfall(play.rules, play[who], cost):
        play.forbid(lack.code, lack.message)
    for name, amount in cost.items():
        pool = play.rules.pools(play[who].creature).get(name)
        if amount and pool and pool.one_a_turn:
            take_one_a_turn(play, who, pool.one_a_turn)
        set_pool(play, who, name, play[who].pools.get(name, 0) - amount, reason)


def set_pool(play: Play, who: str, name: str, value: int, reason: str = "") -> None:
    was = play[who].pools.get(name, 0)
    if max(0, value) != was:
        play.emit(NumberSet(who, "pools", max(0, value), was, name, reason))


def spendable_pools(rules: Ruleset, combatant: Combatant) -> list[str]:
    return [name for name, pool in rules.pools(combatant.creature).items() if not pool.tally]


@handles(SpendCounter)
def spend_counter(play: Play, command: SpendCounter) -> None:
    actor = play.actor(command)
    pools = spendable_pools(play.rules, actor)
    name = names.pick(command.counter, (*pools, *actor.supplies), "counter")
    if name in pools:
        pay(play, actor.id, {name: command.amount}, "spent")
        return
    had = actor.supplies[name]
    if had < command.amount:
        play.forbid("no-supply", f"{name}: {had} left, and this takes {command.amount}.")
    play.emit(NumberSet(actor.id, "supplies", max(0, had - command.amount), had, name, "spent"))
