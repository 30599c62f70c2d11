"""How a spell or a feature is paid for: a slot, a use of its own, a counter, or nothing."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain import limits, names
from domain.base import Data
from domain.engine import predicates
from domain.engine.predicate_words import in_words
from domain.engine.ruleset import Ruleset
from domain.mechanics import economy
from domain.model.creatures import PACT_SLOT, Creature, Weapon, slot_pool
from domain.model.formulas import as_used, number
from domain.model.state import Combatant
from domain.refusal import Refusal


class Payment(Data, frozen=True):
    """One way to pay for an entry that has a level: at this `slot` level, for one of any `pool`."""

    slot: int
    pool: str = ""


def slots(creature: Creature) -> Iterator[Payment]:
    """Every kind of slot that it has, lowest first. A pact slot comes back sooner, so it goes first."""
    for level in range(1, limits.SPELL_LEVEL + 1):
        if PACT_SLOT in creature.counters and max(1, creature.pact_level) == level:
            yield Payment(level, PACT_SLOT)
        if slot_pool(level) in creature.counters:
            yield Payment(level, slot_pool(level))


def all_ways(creature: Creature, entry: Weapon) -> list[Payment]:
    """The ways to pay when nothing is spent, in the order in which they are used."""
    if not entry.level:
        return []
    least, every = entry.slot or entry.level, list(slots(creature))
    is_paid_otherwise = entry.cost or not {"uses", "recharge"}.isdisjoint(entry.fields)
    if entry.at_will or (is_paid_otherwise and not every and not entry.pool):
        own = [Payment(least)]
    else:
        own = [Payment(least, entry.pool)] if entry.pool and entry.is_spell else []
    return own + [way for way in every if way.slot >= least]


def ways_to_pay(combatant: Combatant, entry: Weapon) -> list[Payment]:
    """The ways that are left, the default first. A cantrip, or a feature with no level, needs none."""
    ways = all_ways(combatant.creature, entry)
    return [way for way in ways if not way.pool or combatant.pools.get(way.pool)]


def payment(combatant: Combatant, entry: Weapon, slot: int | None = None, pay: str = "") -> Payment | Refusal:
    """How to pay for an entry that has a level, or why not. A `slot` level or a counter to `pay` chooses."""
    if pay:
        return _from_counter(combatant, entry, slot, pay)
    least = entry.slot or entry.level or 0
    if slot is not None and slot < least:
        return Refusal("invalid", f"{entry.name} takes a slot of level {least} or higher.")
    left = ways_to_pay(combatant, entry)
    if way := next((way for way in left if slot in (None, way.slot)), None):
        return way
    if left:
        levels = names.listed(map(str, sorted({way.slot for way in left})), "or")
        return Refusal(
            "no-supply", f"No level {slot} slot is left. {entry.name} can be used at level {levels}."
        )
    if entry.pool and len(all_ways(combatant.creature, entry)) == 1:
        return Refusal("no-supply", f"No use of {entry.name} is left.")
    return Refusal("no-supply", f"No slot of level {least} or higher is left for {entry.name}.")


def _from_counter(combatant: Combatant, entry: Weapon, slot: int | None, typed: str) -> Payment | Refusal:
    ways = {way.pool: way for way in all_ways(combatant.creature, entry) if way.pool}
    way = ways[names.pick(typed, ways, f"counter for {entry.name}", "invalid")]
    if slot not in (None, way.slot):
        return Refusal("invalid", f"{way.pool} pays for {entry.name} at level {way.slot}, not {slot}.")
    return way if combatant.pools.get(way.pool) else Refusal("no-supply", f"Nothing is left of {way.pool}.")


def as_paid(
    entry: Weapon, combatant: Combatant, way: Payment | None, *, amount: int | None = None, option: str = ""
) -> Weapon:
    """The entry as it is used in this way. Its `cost` is all that it spends."""
    slot = entry.slot or (way.slot if way else None)
    if entry.level == 0 and entry.pool:
        way = Payment(0, entry.pool)
    if not option and entry.options and entry.options[0].uses and entry.pool in entry.cost:
        return _in_order(entry, combatant, amount or entry.cost[entry.pool] or 1)
    used = as_used(entry, combatant.creature, slot=slot, amount=amount, option=option)
    return replace(used, cost=used.cost | {way.pool: 1}) if way and way.pool else used


def _in_order(entry: Weapon, combatant: Combatant, amount: int) -> Weapon:
    """The next uses of an entry whose options share them, such as the hit dice of several classes."""
    creature, shares = combatant.creature, [(v.name, number(v.uses or 0)) for v in entry.options]
    counter = creature.counters.get(entry.pool)
    spent = max(0, counter.maximum - combatant.pools.get(entry.pool, 0)) if counter else 0
    parts, wanted = [], amount
    for name, share in shares:
        taken = wanted if name == shares[-1][0] else min(wanted, max(0, share - spent))
        parts += [as_used(entry, creature, amount=taken, option=name)] if taken else []
        wanted, spent = wanted - taken, max(0, spent - share)
    nodes, option = (
        tuple(node for part in parts for node in part.nodes),
        names.listed(p.option for p in parts),
    )
    return replace(parts[0], nodes=nodes, option=option, cost=entry.cost | {entry.pool: amount})


def lack(rules: Ruleset, combatant: Combatant, entry: Weapon) -> Refusal | None:
    """Why an entry cannot be paid for now, in any way and with any option, if it cannot."""
    way = payment(combatant, entry) if entry.level else None
    if isinstance(way, Refusal):
        return way
    costs = (
        rules.weapon_cost(as_paid(entry, combatant, way, option=option)) for option in entry.option_names
    )
    lacks = [economy.shortfall(rules, combatant, cost) for cost in costs]
    return lacks[0] if all(lacks) else None


def unmet(entry: Weapon, test: str) -> str:
    if words := predicates.named_by([test], "said"):
        typed = f"--with {names.typeable(words[0])}"
        return f'{entry.name} needs your word for it: tick "{words[0]}", or add {typed}'
    return f"{entry.name} can be used only {in_words([test])}."
