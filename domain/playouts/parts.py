"""All that one stat block can press, worked out once for all the fights."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from domain import names
from domain.engine import predicates
from domain.engine.ruleset import Ruleset
from domain.mechanics import aiming, payments, repertoire, riders
from domain.mechanics.repertoire import Usable
from domain.model.activities import HARMFUL, activity_of, every_node
from domain.model.commands import CastSpell, DeclareAttack, MakeMove, UseCommand
from domain.model.creatures import Creature, Weapon
from domain.model.state import Combatant, Fight
from domain.playouts import worth
from domain.playouts.worth import Worth


class Use:
    """One entry, with one option and one way to pay."""

    def __init__(
        self, part: "Part", found: Usable, entry: Weapon, way: payments.Payment | None, *, offhand: bool
    ) -> None:
        self.part, self.found, self.entry, self.offhand = part, found, entry, offhand
        self.activity = activity_of(entry)
        self.pay = way.pool if way else ""
        self.cost = dict(part.rules.weapon_cost(entry))
        self.takes = "bonus-action" if offhand else entry.takes
        self.is_strike = self.activity.is_part_of_attack_action and not offhand
        timing = part.rules.off_turn(entry)
        self.timing = timing if timing in ("legendary", "lair") else "turn"
        most = aiming.most_targets(entry)
        self.most = 1 if entry.times or (most is None and not entry.area) else most
        aimed = (node for node in every_node(self.activity.nodes) if not node.on_user)
        harms = not self.activity.is_own_check and any(node.kind in HARMFUL for node in aimed)
        self.is_hostile = entry.affects == "foe" or (harms and entry.affects != "friend" and most != 0)
        self.is_for_self = most == 0 or not (self.is_hostile or self.activity.needs_target)
        self._worths: dict[Creature, Worth] = {}

    def on(self, target: Creature) -> Worth:
        if (known := self._worths.get(target)) is None:
            part = self.part
            known = self._worths[target] = worth.of_use(
                part.rules, part.empty, part.creature, self.entry, target, offhand=self.offhand
            )
        return known

    def command(self, who: str, targets: tuple[str, ...], **more: Any) -> UseCommand:
        name = self.found.entry.name
        more |= {"actor": who, "targets": targets, "pay": self.pay}
        more["option"] = self.entry.option if self.found.entry.options else ""
        if self.found.entry in self.part.creature.attacks:
            return DeclareAttack(weapon=name, offhand=self.offhand, **more)
        return CastSpell(spell=name, **more) if self.found.verb == "cast" else MakeMove(move=name, **more)


Ways = tuple[Use, ...]
"""The same use, paid for in each possible way, the cheapest first."""


class Part:
    def __init__(self, rules: Ruleset, empty: Fight, creature: Creature) -> None:
        self.rules, self.empty, self.creature = rules, empty, creature
        self._user = worth.fresh("user", creature, empty.edition)
        self._ways: dict[Usable, tuple[Ways, ...]] = {}
        self._standard: dict[object, tuple[Usable, ...]] = {}
        self._threats: dict[Creature, float] = {}
        self.own = (*(Usable(weapon, "feature") for weapon in creature.attacks), *repertoire.own(creature))
        every = [ways for one in self.own if not one.entry.on for ways in self.ways(one)]
        if len(creature.wielding or ()) == 2 and "offhand" in rules.own_flags:
            second = [one for one in self.own if one.entry.name in (creature.wielding or ())[1:]]
            every += (ways for one in second for ways in self._variants(one, offhand=True))
        self.at = {
            timing: tuple(ways for ways in every if ways[0].timing == timing)
            for timing in ("turn", "legendary", "lair")
        }
        self.has_riders = any(one.entry.on == riders.HIT for one in self.own)

    def ways(self, found: Usable) -> tuple[Ways, ...]:
        if (known := self._ways.get(found)) is None:
            known = self._ways[found] = tuple(self._variants(found, offhand=False))
        return known

    def _variants(self, found: Usable, *, offhand: bool) -> Iterator[Ways]:
        entry = found.entry
        paid = payments.all_ways(self.creature, entry) if entry.level else [None]
        if entry.casting_time or entry.takes == "reaction" or not paid:
            return
        for option in [variant.name for variant in entry.options] or [""]:
            used = ((way, payments.as_paid(entry, self._user, way, option=option)) for way in paid)
            yield tuple(Use(self, found, one, way, offhand=offhand) for way, one in used)

    def standard(self, user: Combatant) -> tuple[Usable, ...]:
        """The standard actions that its supplies and conditions open, such as a potion."""
        key = tuple(user.supplies), tuple([effect.name for effect in user.effects])
        if (known := self._standard.get(key)) is None:
            every = repertoire.standard(self.rules, self.empty, user)
            known = self._standard[key] = tuple(
                one for one in every if not repertoire.is_for_everyone(one.entry)
            )
        return known

    def threat(self, target: Creature) -> float:
        """The mean damage of a turn that spends nothing."""
        if (known := self._threats.get(target)) is None:
            free = (use for use, *_ in self.at["turn"] if use.is_hostile and not use.cost)
            harms = (
                u.on(target).harm * (self.creature.attacks_per_action if u.is_strike else 1) for u in free
            )
            known = self._threats[target] = max(1.0, max(harms, default=0))
        return known

    @cached_property
    def routine(self) -> frozenset[str]:
        """The attacks that its Multiattack names, unless that offers a choice."""
        text = " ".join(one.text for one in self.creature.texts if one.name.startswith("Multiattack"))
        sentences = (one for one in names.fold(text).split(".") if "makes" in one)
        first = next(sentences, "")
        strikes = (weapon.name for weapon in self.creature.attacks)
        named = (name for name in strikes if re.search(rf"\b{re.escape(names.stem(name))}", first))
        return frozenset(() if " or " in first else named)

    @cached_property
    def teamwork(self) -> tuple[str, ...]:
        """The words that give its attacks advantage, such as that an ally is beside the target."""
        bonuses = (bonus for entry in self.creature.repertoire for bonus in entry.bonuses)
        tests = [test for one in bonuses if one.advantage and "attack" in one.to for test in one.when]
        return tuple(word for word in predicates.named_by(tests, "said") if word.startswith("ally"))


class Cast:
    """The parts of a fight. Copies of a creature share one."""

    def __init__(self, rules: Ruleset, fight: Fight) -> None:
        self._rules, self._empty = rules, Fight(ruleset=fight.ruleset, settings=fight.settings)
        self._parts: dict[Creature, Part] = {}

    def __getitem__(self, creature: Creature) -> Part:
        if (known := self._parts.get(creature)) is None:
            known = self._parts[creature] = Part(self._rules, self._empty, creature)
        return known
