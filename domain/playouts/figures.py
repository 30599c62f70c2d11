"""Combatants as their choices are valued: a stat block under its present conditions, with no wounds.

What a use is worth depends on nothing else. So it can be cached, and a fight's result does not depend on
which fights were played before it.
"""

from functools import lru_cache

from msgspec.structs import replace

from domain.engine.ruleset import Ruleset
from domain.model.creatures import Creature
from domain.model.state import Combatant, Effect, Fight
from domain.playouts import worth
from domain.playouts.parts import Part, Stage, Use, part_of
from domain.playouts.worth import Worth

_OF_A_USER = frozenset({"attack", "weapon-attack", "damage"})
_OF_A_TARGET = frozenset({"armor-class", "save", "condition", *worth.AGAINST})


class Figure:
    def __init__(self, part: Part, effects: tuple[Effect, ...]) -> None:
        self.part, self.combatant = part, replace(part.fresh, effects=effects)


_figure = lru_cache(maxsize=2048)(Figure)


def plain(part: Part) -> Figure:
    return _figure(part, ())


@lru_cache(maxsize=16_384)
def worth_of(use: Use, user: Figure, target: Figure) -> Worth:
    stage = use.part.stage
    return worth.of_use(stage.rules, stage.empty, user.combatant, use.entry, target.combatant, use.how)


@lru_cache(maxsize=2048)
def threat(part: Part, target: Part) -> float:
    """The mean damage of a turn that spends nothing."""
    free = (use for use, *_ in part.at["turn"] if use.is_hostile and not use.cost)
    harms = [(use, worth_of(use, plain(part), plain(target)).harm) for use in free]
    return max(1.0, part.volley(harms), *(harm for _, harm in harms))


class Cast:
    """The parts of a fight. Copies of a creature share one."""

    def __init__(self, rules: Ruleset, fight: Fight, library: dict[str, Creature]) -> None:
        self._stage = Stage(rules, Fight(ruleset=fight.ruleset, settings=fight.settings), library)
        self._parts: dict[Creature, Part] = {}
        self._latest: dict[str, tuple[Creature, Part]] = {}

    def __getitem__(self, who: Combatant) -> Part:
        creature, latest = who.creature, self._latest.get(who.id)
        if latest is None or latest[0] is not creature:
            # Each summoning has a group of its own.
            alike = replace(creature, group="")
            part = self._parts.setdefault(alike, part_of(self._stage, alike))
            latest = self._latest[who.id] = creature, part
        return latest[1]

    def as_user(self, who: Combatant) -> Figure:
        return self._under(who, _OF_A_USER)

    def as_target(self, who: Combatant) -> Figure:
        return self._under(who, _OF_A_TARGET)

    def _under(self, who: Combatant, scopes: frozenset[str]) -> Figure:
        kept = {}
        for effect in who.effects:
            bonuses = tuple([bonus for bonus in effect.bonuses if not scopes.isdisjoint(bonus.to)])
            condition = self._stage.rules.condition(effect.name, who.edition)
            if bonuses or condition.rules or condition.wards_off:
                kept[effect.name] = Effect("", effect.name, effect.level, bonuses=bonuses)
        return _figure(self[who], tuple([kept[name] for name in sorted(kept)]))
