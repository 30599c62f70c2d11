"""The buttons of spells and features.

A caster's list reads only its creature and the settings, so no slot, wound or turn draws it again.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import takewhile
from typing import Any

from msgspec.structs import replace

from domain import limits, names
from domain.base import memoized
from domain.engine import building
from domain.engine.ruleset import Ruleset
from domain.engine.situation import imagined
from domain.mechanics import aiming, creature_nodes, economy, payments, repertoire, riders
from domain.model.activities import HARMFUL, activity_of, every_node
from domain.model.creatures import Creature, Weapon
from domain.model.formulas import as_used
from domain.model.state import Combatant, Fight
from domain.refusal import Refusal
from domain.slicing import yielding
from projections import wording
from projections.entry_shapes import EntryButton, Usage
from projections.views import figures, summaries
from projections.wording import capital

_NAMED_BY_OPTIONS = ("", "effect", "end", "restore", "summon", "transform")
_ONLY = " can be used only "


def listed(fight: Fight, rules: Ruleset, who: str) -> dict[str, Any]:
    """The `spells` and `features` of a `CombatantView`."""
    creature = fight.combatants[who].creature
    used = {one.entry.name for one in repertoire.own(creature)}
    spells, features = [], []
    for entry in yielding(creature.repertoire):
        if entry.is_spell:
            spells.append(button(fight, rules, creature, entry, "cast"))
        elif entry.name in used:
            features.append(button(fight, rules, creature, entry))
        else:
            features.append(EntryButton(entry.name, "do", paid_by=_counters(rules, creature, entry)[0]))
    spells.sort(key=lambda spell: (spell.level, spell.name))
    return {"spells": tuple(spells), "features": tuple(features)}


def granted(fight: Fight, rules: Ruleset, who: str) -> tuple[EntryButton, ...]:
    """What its effects allow, and the standard actions that answer one of its conditions."""
    combatant, found = fight.combatants[who], {}
    standard = repertoire.standard(rules, fight, combatant) if combatant.effects else ()
    answers = (one for one in standard if repertoire.needed_conditions(one.entry))
    for one in (*repertoire.granted(combatant), *answers):
        if one.entry.name not in found and not one.entry.on:
            found[one.entry.name] = button(fight, rules, combatant.creature, one.entry)
    return tuple(found.values())


def carried(fight: Fight, rules: Ruleset, who: str) -> tuple[EntryButton, ...]:
    """The standard actions that spend a supply, each with that supply as this combatant spells it."""
    combatant = fight.combatants[who]
    has_any = combatant.supplies or combatant.creature.counters
    return tuple(
        replace(
            button(fight, rules, combatant.creature, one.entry),
            paid_by=tuple(economy.supply_for(combatant, name) or name for name in one.entry.cost),
        )
        for one in (repertoire.standard(rules, fight, combatant) if has_any else ())
        if one.entry.cost
    )


def open_riders(fight: Fight, rules: Ruleset, who: str) -> tuple[EntryButton, ...]:
    user = fight.combatants[who]
    return tuple(
        button(fight, rules, user.creature, one.entry, one.verb) for one in riders.open_to(rules, fight, user)
    )


def unusable(fight: Fight, rules: Ruleset, who: str) -> dict[str, str]:
    """Why entries cannot be used now, for those that have conditions. The screens see a spent counter."""
    combatant = fight.combatants[who]
    limited = (e for e in combatant.creature.repertoire if (e.requires or e.once_a_turn) and not e.on)
    whys = {entry.name: repertoire.why_not(rules, fight, combatant, entry) for entry in limited}
    for entry in combatant.creature.repertoire:
        if entry.fields and (why := rules.untimely(combatant, entry, fight)):
            whys[entry.name] = why
    return {name: _shortened(why) for name, why in whys.items() if why}


def _shortened(why: str) -> str:
    """The button has the name already."""
    case = why.partition(_ONLY)[2].removesuffix(".")
    return f"Only {case}" if case else why


@memoized
def standard(rules: Ruleset, edition: str) -> tuple[EntryButton, ...]:
    """The same for everyone, so these have no figures."""
    anyone = Creature("")
    common = filter(repertoire.is_for_everyone, repertoire.standard_definitions(rules, edition))
    entries = (building.with_own_numbers(entry, anyone) for entry in common)
    return tuple(_described(rules, anyone, entry, "do") for entry in entries)


def of_attack(rules: Ruleset, creature: Creature, weapon: Weapon) -> EntryButton | None:
    """An entry under `attacks` has such a button too, if using it involves a choice or a limit."""
    if not (
        weapon.options or weapon.times or weapon.targets or weapon.affects or weapon.scaling or weapon.left
    ):
        return None
    return _described(rules, creature, weapon, "attack")


def button(
    fight: Fight, rules: Ruleset, creature: Creature, entry: Weapon, command: Any = "do"
) -> EntryButton:
    described = _described(rules, creature, entry, command)
    user = Combatant("k", "", creature)
    alone = Fight(ruleset=rules.name, settings=fight.settings, combatants={user.id: user})
    used = as_used(entry, creature)
    gist = summaries.brief(used)
    # Dice with a variable that only their moment fills cannot be read, and must not cost the whole board.
    with suppress(Refusal):
        gist = figures.gist(rules, imagined(alone, user.id, used)) or gist
    if len(entry.options) > 1 and (not gist or activity_of(used).kind in _NAMED_BY_OPTIONS):
        gist = names.listed((variant.name for variant in entry.options), "or")
    return replace(described, gist=capital(gist) + ", or more" * bool(gist and described.takes_amount))


def _described(rules: Ruleset, creature: Creature, entry: Weapon, command: Any) -> EntryButton:
    paid_by, cost = _counters(rules, creature, entry)
    first, off_turn = as_used(entry, creature), rules.off_turn(entry)
    tags = (
        entry.casting_time and f"takes {entry.casting_time}",
        wording.reach_of(rules, first),
        first.duration,
    )
    return EntryButton(
        entry.name,
        command,
        tuple(_usage(creature, entry, option) for option in entry.option_names),
        level=entry.slot or entry.level,
        takes=first.takes,
        tags=tuple(tag for tag in tags if tag and tag not in summaries.EDGES),
        paid_by=paid_by,
        cost=cost,
        takes_amount=bool(entry.scaling and entry.scaling.by == "cost"),
        ritual=entry.ritual,
        concentration=entry.concentration,
        offered=summaries.chosen_at(entry.on.partition(",")[0]),
        slow=bool(entry.casting_time),
        off_turn=off_turn if off_turn in ("legendary", "lair") else "",
        left=entry.left,
    )


def _counters(rules: Ruleset, creature: Creature, entry: Weapon) -> tuple[tuple[str, ...], int]:
    """What can pay, and how much it takes. Of options that differ, the preview has each one's cost."""
    if entry.level:
        pools = (way.pool for way in payments.all_ways(creature, entry))
        return tuple(takewhile(bool, pools)), 1
    if entry.is_spell and entry.pool:
        return (entry.pool,), 1
    costs = [variant.cost or entry.cost for variant in entry.options] or [dict(rules.weapon_cost(entry))]
    shared = (name for name in costs[0] if all(name in cost for cost in costs))
    return next((((name,), min(cost[name] for cost in costs)) for name in shared), ((), 1))


def _usage(creature: Creature, entry: Weapon, option: str) -> Usage:
    used = as_used(entry, creature, option=option)
    affects = _affects(used)
    written = next((variant.targets for variant in entry.options if variant.name == option), "")
    grows = entry.level and not entry.slot and "@" in entry.times + entry.targets + written
    at_slots = [used, *_at_higher_slots(creature, entry, option)] if grows else [used]
    is_shared = not activity_of(used).calls_saves
    return Usage(
        figures.kind_of(used),
        affects,
        option,
        target_optional=affects != "self" and not (aiming.needs_target(used) or aiming.falls_on_user(used)),
        most=_counts(at_slots, _most) if affects != "self" else (),
        times=_counts(at_slots, aiming.repeats) if is_shared else (),
        names_creature=any(node.kind in creature_nodes.KINDS for node in every_node(used.nodes)),
    )


def _at_higher_slots(creature: Creature, entry: Weapon, option: str) -> Iterator[Weapon]:
    """Only the counts are wanted, so the nodes are left out of the scaling."""
    options = tuple(replace(variant, nodes=(), again=None) for variant in entry.options)
    counts = replace(entry, nodes=(), again=None, options=options)
    for slot in range((entry.level or 0) + 1, limits.SPELL_LEVEL + 1):
        yield as_used(counts, creature, slot=slot, option=option)


def _most(used: Weapon) -> int:
    """The screens aim an attack at one target at a time, though a command may name several."""
    most = aiming.most_targets(used)
    return most if most is not None else 0 if used.area else 1


def _counts(at_slots: list[Weapon], count: Callable[[Weapon], int]) -> tuple[int, ...]:
    """A choice that goes with a casting may count by that spell's slot, which it does not know yet."""
    counts = tuple(1 if "@" in used.times + used.targets else count(used) for used in at_slots)
    return () if set(counts) == {1} else counts


def _affects(used: Weapon) -> Any:
    """A rider joins the last hit, so it is not aimed."""
    if used.on == riders.HIT:
        return "self"
    if used.affects:
        return used.affects
    activity = activity_of(used)
    if activity.heals:
        return "friend" if activity.needs_target else "self"
    if not (aiming.needs_target(used) or activity.calls_saves or (used.area and activity.needs_target)):
        return "self"
    harms = any(node.kind in HARMFUL for node in every_node(activity.nodes))
    return "foe" if harms else "any"
