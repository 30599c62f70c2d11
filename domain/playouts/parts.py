"""All that one stat block can press, worked out once for all the fights."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from domain.base import Data
from domain.engine import building, predicates
from domain.engine.ruleset import Ruleset
from domain.mechanics import (
    aiming,
    ammunition,
    creature_nodes,
    metamagic,
    payments,
    repertoire,
    riders,
    said,
    using,
)
from domain.mechanics.repertoire import Usable
from domain.model.activities import activity_of, every_node
from domain.model.commands import CastSpell, DeclareAttack, MakeMove, UseCommand
from domain.model.creatures import Creature, Weapon, usual_hit_points
from domain.model.state import Circumstances, Combatant, Fight
from domain.names import fold
from domain.playouts import worth

_NOTHING_SAID = Circumstances()


class Stage(Data, frozen=True):
    """`empty` is a fight that holds only the settings. `library` has what can be summoned, or become."""

    rules: Ruleset
    empty: Fight
    library: dict[str, Creature]

    def __hash__(self) -> int:
        return hash(self.rules)


class Use:
    """One entry, with one option, one kind of ammunition and one way to pay."""

    def __init__(
        self, part: "Part", found: Usable, entry: Weapon, pay: str = "", how: Circumstances = _NOTHING_SAID
    ) -> None:
        self.part, self.found, self.entry, self.pay, self.how = part, found, entry, pay, how
        rules = part.stage.rules
        self.cost = dict(rules.weapon_cost(entry))
        if how.ammo:
            self.cost[how.ammo] = 1
            entry, _ = using.as_loaded(rules, part.alone, part.fresh, entry, how)
        self.activity = activity_of(entry)
        nodes = list(every_node(self.activity.nodes))
        self.takes = "action" if entry.takes == "attack" else entry.takes
        self.is_strike = self.activity.is_part_of_attack_action and not how.offhand
        timing = rules.off_turn(entry)
        self.timing = timing if timing in ("legendary", "lair") else "turn"
        most = aiming.most_targets(entry)
        self.most = 1 if entry.times or (most is None and not entry.area) else most
        self.is_area = bool(entry.area)
        named = (node.creature for node in nodes if node.kind in creature_nodes.KINDS)
        self.brings = part.stage.library.get(fold(next(named, "")))
        harms = not self.activity.is_own_check and worth.is_harmful(self.activity.nodes)
        harms = harms or (not entry.affects and any(worth.is_a_bane(rules, node) for node in nodes))
        may_harm = entry.affects != "friend" and most != 0 and not self.brings
        self.is_hostile = entry.affects == "foe" or (harms and may_harm)
        laid = {node.condition for node in nodes if not node.on_user}.intersection(rules.dying.conditions)
        self.steadies = not self.is_hostile and any(not rules.condition(one).incapacitates for one in laid)
        is_aimed = self.activity.needs_target and (aiming.needs_target(entry) or not self.brings)
        self.is_for_self = most == 0 or not (self.is_hostile or self.steadies or is_aimed)

    @property
    def needs_a_cause(self) -> bool:
        """A blow that is free and has no limit, as a riposte is, follows something that the table judges."""
        is_zone = self.is_area and not (self.cost or self.activity.rolls_to_hit)
        is_limited = self.entry.once_a_turn or self.found.origin == "effect"
        return (
            self.is_hostile and self.takes == "free" and self.timing == "turn" and not (is_zone or is_limited)
        )

    @property
    def repeats(self) -> int:
        """How many of the attacks of one action it can be."""
        entry, part = self.entry, self.part
        if not self.is_strike or "loading" in entry.properties:
            return 0
        most = entry.in_multiattack if part.has_routine else part.creature.attacks_per_action
        return min(most, 1 if self.cost else entry.capacity or most)

    def command(self, who: str, targets: tuple[str, ...], **more: Any) -> UseCommand:
        own = self.found.entry
        more |= {"actor": who, "targets": targets, "pay": self.pay}
        if own.options:
            more["option"] = self.entry.option
        if own.is_attack_entry:
            return DeclareAttack(
                weapon=own.name, offhand=self.how.offhand, ammo=self.how.ammo or None, **more
            )
        return (
            CastSpell(spell=own.name, **more)
            if self.found.verb == "cast"
            else MakeMove(move=own.name, **more)
        )


Ways = tuple[Use, ...]
"""The same use, paid for in each possible way, the cheapest first."""


class Part:
    """`fresh` is the creature with no wound and no condition, and `alone` a fight that holds only it."""

    def __init__(self, stage: Stage, creature: Creature) -> None:
        self.stage, self.creature = stage, creature
        health, edition = usual_hit_points(creature), stage.empty.edition
        fresh = Combatant("user", creature.name, creature, health, health, edition=edition)
        self.fresh = replace(fresh, supplies=creature.supplies)
        self.alone = replace(stage.empty, combatants={fresh.id: self.fresh})
        self._ways: dict[Usable, tuple[Ways, ...]] = {}
        self._standard: dict[object, tuple[Ways, ...]] = {}
        self.own = (*(Usable(weapon, "feature") for weapon in creature.attacks), *repertoire.own(creature))
        every = [*(ways for one in self.own for ways in self.pressed(one)), *self._other_attacks()]
        self.at = {
            timing: tuple(ways for ways in every if ways[0].timing == timing)
            for timing in ("turn", "legendary", "lair")
        }
        self.has_routine = any(use.is_strike and use.entry.in_multiattack for use, *_ in self.at["turn"])
        self.has_riders = any(one.entry.on == riders.HIT for one in self.own)
        self.has_metamagic = bool(metamagic.own(self.fresh))
        tests = (test for entry in creature.repertoire for bonus in entry.bonuses for test in bonus.when)
        self.has_teamwork = said.ALLY_BESIDE in predicates.named_by(tests, "said")

    def pressed(self, found: Usable) -> tuple[Ways, ...]:
        """An entry that has a moment is offered then, and is no choice of a turn."""
        return () if found.entry.on else tuple(w for w in self.ways(found) if not w[0].needs_a_cause)

    def ways(self, found: Usable) -> tuple[Ways, ...]:
        if (known := self._ways.get(found)) is None:
            known = self._ways[found] = tuple(self._variants(found))
        return known

    def _variants(self, found: Usable, how: Circumstances = _NOTHING_SAID) -> Iterator[Ways]:
        entry = found.entry
        paid = payments.all_ways(self.creature, entry) if entry.level else [None]
        if entry.casting_time or entry.takes == "reaction" or not paid:
            return
        for option in [variant.name for variant in entry.options] or [""]:
            used = ((way, payments.as_paid(entry, self.fresh, way, option=option)) for way in paid)
            yield tuple(Use(self, found, one, way.pool if way else "", how) for way, one in used)

    def _other_attacks(self) -> Iterator[Ways]:
        """Those of its second hand, and those with special ammunition."""
        rules = self.stage.rules
        for weapon in self.creature.attacks:
            found = Usable(weapon, "feature")
            if "offhand" in rules.own_flags and weapon.name in (self.creature.wielding or ())[1:]:
                yield from self._variants(found, Circumstances(offhand=True))
            usual = ammunition.supply_named(rules, self.fresh, weapon.ammo)
            for kind in () if weapon.capacity else rules.ammo_for(self.fresh, weapon):
                if kind != usual and kind in self.creature.supplies:
                    yield from self._variants(found, Circumstances(ammo=kind))

    def standard(self, user: Combatant, *, may_steady: bool) -> tuple[Ways, ...]:
        """The standard actions that its supplies and conditions open, such as a potion, and first aid."""
        key = tuple(user.supplies), tuple([effect.name for effect in user.effects]), may_steady
        if (known := self._standard.get(key)) is None:
            known = self._standard[key] = tuple(
                ways
                for one in repertoire.standard(self.stage.rules, self.stage.empty, user)
                if may_steady or not repertoire.is_for_everyone(one.entry)
                for ways in self.pressed(one)
                if ways[0].steadies or not repertoire.is_for_everyone(one.entry)
            )
        return known

    def volley(self, values: Iterable[tuple[Use, float]]) -> float:
        """What the best attacks that fit into one action add up to."""
        each = sorted((value for use, value in values for _ in range(use.repeats)), reverse=True)
        return sum(each[: self.creature.attacks_per_action])


@lru_cache(maxsize=256)
def part_of(stage: Stage, creature: Creature) -> Part:
    """A forecast that starts again finds most of its parts already worked out."""
    return Part(stage, creature)


@lru_cache(maxsize=256)
def brought_by(use: Use) -> Part:
    """The part of the creature that a use summons, or turns someone into."""
    assert use.brings is not None
    stage = use.part.stage
    return part_of(stage, building.built(use.brings, stage.rules, stage.empty.edition))


def creatures_named(fight: Fight) -> set[str]:
    """The folded names of the library creatures that its combatants could summon, or become."""
    found = set[str]()
    for entry in (e for one in fight.present() for e in (*one.creature.attacks, *one.creature.repertoire)):
        for variant in () if entry.casting_time else entry.options or (entry,):
            named = (n.creature for n in every_node(variant.nodes or entry.nodes) if n.creature)
            found.update(fold(name.replace("@option", variant.name)) for name in named)
    return found
