"""A cache of functions of a fight, which records the fields that each one reads.

A result holds for another state of the fight if none of those fields differs. So nobody lists what a view
depends on: a rule that looks at another combatant, such as an aura, is followed without a change here.
Only reads by attribute are recorded, so a cached function must not compare or encode a whole combatant.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import cache
from itertools import compress, repeat
from operator import ne, not_
from typing import Any, TypeVar, TypeVarTuple

from msgspec import defstruct
from msgspec.structs import astuple, replace

from domain.model.state import Combatant, Fight
from domain.slicing import yield_point
from projections.secrecy import Sight

T = TypeVar("T")
Ts = TypeVarTuple("Ts")
_Field = str | tuple[str, str]
"""The name of a field of the fight, or a combatant's id with the name of a field of that combatant."""

_ROSTER = "which combatants there are"


class FightCache:
    """The results for one sight of one state. It starts with those of an `earlier` cache that still hold."""

    def __init__(self, sight: Sight, earlier: "FightCache | None" = None) -> None:
        self.sight = sight
        self._results: dict[Hashable, Any] = {}
        self._reads: dict[Hashable, set[_Field]] = {}
        self._ever_read: set[str] = set()
        if earlier is not None:
            self._results, self._reads = earlier._results.copy(), earlier._reads.copy()
            self._ever_read = earlier._ever_read
            holds = _changed_fields(earlier.sight, sight, self._ever_read).isdisjoint
            for key in compress(earlier._reads, map(not_, map(holds, earlier._reads.values()))):
                del self._results[key], self._reads[key]

    def get(self, function: Callable[[Fight, *Ts], T], *arguments: *Ts) -> T:
        """`function(sight.fight, *arguments)`. It must be pure, and its result must hold no combatant."""
        result: T | None = self._results.get(key := (function, arguments))
        if result is None:
            yield_point()
            roster: Any = _TrackedRoster(self.sight.fight.combatants)
            fight = _tracked(replace(self.sight.fight, combatants=roster), roster.fight_fields)
            result = self._results[key] = function(fight, *arguments)
            self._reads[key] = roster.reads()
            self._ever_read.update(roster.combatant_fields, roster.fight_fields & {"attacks", _ROSTER})
        return result


def _changed_fields(before: Sight, after: Sight, read: set[str]) -> set[_Field]:
    """Attacks, the roster and each combatant are slow to filter, so they are compared only if `read`."""
    changed: set[_Field] = {
        name for name in _differing(before.outline, after.outline) if name != "combatants"
    }
    if "attacks" in read and before.fight.attacks != after.fight.attacks:
        changed.add("attacks")
    if _ROSTER in read and list(before.fight.combatants) != list(after.fight.combatants):
        changed.add(_ROSTER)
    for who in read:
        if (was := before.combatant(who)) != (now := after.combatant(who)):
            fields = _differing(was, now) if was and now and type(was) is type(now) else ["id"]
            changed.update(zip(repeat(who), fields))
    return changed


def _differing(one: Fight | Combatant, other: Fight | Combatant) -> Iterator[str]:
    return compress(one.__struct_fields__, map(ne, astuple(one), astuple(other)))


class _TrackedRoster(Mapping[str, Combatant]):
    """Stands in for `Fight.combatants` during one call, and collects the names of the fields read."""

    def __init__(self, combatants: dict[str, Combatant]) -> None:
        self.fight_fields: set[str] = set()
        self.combatant_fields: dict[str, set[str]] = {}
        self._combatants = combatants
        self._tracked: dict[str, Combatant | None] = {}

    def reads(self) -> set[_Field]:
        reads: set[_Field] = {*self.fight_fields}
        for who, names in self.combatant_fields.items():
            reads.update(zip(repeat(who), names))
        return reads

    def get(self, who: str, default: Any = None) -> Any:
        if who not in self._tracked:
            # The id stands for whether there is such a combatant.
            names = self.combatant_fields[who] = {"id"}
            self._tracked[who] = _tracked(self._combatants[who], names) if who in self._combatants else None
        return self._tracked[who] or default

    def __getitem__(self, who: str) -> Combatant:
        combatant: Combatant = self.get(who) or self._combatants[who]
        return combatant

    def __iter__(self) -> Iterator[str]:
        self.fight_fields.add(_ROSTER)
        return iter(self._combatants)

    def __len__(self) -> int:
        self.fight_fields.add(_ROSTER)
        return len(self._combatants)


def _tracked(original: Fight | Combatant, names: set[str]) -> Any:
    """A copy that adds the name of each field that is read to `names`. So do the copies made by `replace`."""
    return _tracking_subclass(type(original))(*astuple(original), names)


@cache
def _tracking_subclass(kind: Any) -> Any:
    def tracking(name: str, value_in: Callable[[object], object]) -> property:
        def read(self: Any) -> object:
            self.names_read.add(name)
            return value_in(self)

        return property(read)

    subclass = defstruct(kind.__name__, [("names_read", Any, None)], bases=(kind,))
    for name in kind.__struct_fields__:
        setattr(subclass, name, tracking(name, getattr(kind, name).__get__))
    return subclass
