"""A cache of functions of a fight, which records the fields that each one reads.

A result holds for another state of the fight if none of those fields differs. So nobody lists what a view
depends on: a rule that looks at another combatant, such as an aura, is followed without a change here.
Only reads by attribute are recorded, so a cached function must not compare or encode a whole combatant.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping
from contextvars import ContextVar
from functools import cache
from itertools import compress
from operator import is_not, ne
from typing import Any, TypeVar, TypeVarTuple

from msgspec.structs import astuple, replace

from domain.model.state import Combatant, Fight
from domain.slicing import yield_point

T = TypeVar("T")
Ts = TypeVarTuple("Ts")
_Field = str | tuple[str, str]
"""The name of a field of the fight, or a combatant's id with the name of a field of that combatant."""

_ROSTER = "which combatants there are"
# A function may pause at a yield point while another one runs, and each has a context of its own.
_reads: ContextVar[set[_Field]] = ContextVar("reads")
_attribute = object.__getattribute__


class FightCache:
    """The results for one state. It starts with those of an `earlier` cache that still hold."""

    def __init__(self, fight: Fight, earlier: "FightCache | None" = None) -> None:
        self.fight = fight
        self._results: dict[Hashable, tuple[Any, set[_Field]]] = {}
        if earlier is not None:
            holds = _changed_fields(earlier.fight, fight).isdisjoint
            self._results = {key: kept for key, kept in earlier._results.items() if holds(kept[1])}

    def get(self, function: Callable[[Fight, *Ts], T], *arguments: *Ts) -> T:
        """`function(fight, *arguments)`. It must be pure, and its result must hold no fight or combatant."""
        if (kept := self._results.get(key := (function, arguments))) is None:
            yield_point()
            roster: Any = _TrackedRoster(self.fight.combatants)
            tracked = _TrackedFight(*astuple(replace(self.fight, combatants=roster)))
            reads: set[_Field] = set()
            _reads.set(reads)
            kept = self._results[key] = function(tracked, *arguments), reads
        result: T = kept[0]
        return result


class _TrackedFight(Fight, frozen=True):
    def __getattribute__(self, name: str) -> Any:
        _reads.get().add(name)
        return _attribute(self, name)


@cache
def _tracked(kind: Any) -> Any:
    """A subclass is made for each kind of combatant, since the players' kind has rules of its own."""

    def record(self: Combatant, name: str) -> Any:
        _reads.get().add((_attribute(self, "id"), name))
        return _attribute(self, name)

    return type(kind)(kind.__name__, (kind,), {"__getattribute__": record})


class _TrackedRoster(Mapping[str, Combatant]):
    def __init__(self, combatants: dict[str, Combatant]) -> None:
        self._combatants = combatants
        self._tracked: dict[str, Combatant] = {}

    def __getitem__(self, who: str) -> Combatant:
        if who not in self._tracked:
            _reads.get().add((who, "id"))
            combatant = self._combatants[who]
            self._tracked[who] = _tracked(type(combatant))(*astuple(combatant))
        return self._tracked[who]

    def __iter__(self) -> Iterator[str]:
        _reads.get().add(_ROSTER)
        return iter(self._combatants)

    def __len__(self) -> int:
        _reads.get().add(_ROSTER)
        return len(self._combatants)


def _changed_fields(before: Fight, after: Fight) -> set[_Field]:
    old, new = before.combatants, after.combatants
    changed: set[_Field] = set(_differing(replace(before, combatants=new), after))
    if tuple(old) != tuple(new):
        changed.add(_ROSTER)
        changed.update((who, "id") for who in old.keys() ^ new.keys())
    for who in compress(new, map(is_not, map(old.get, new), new.values())):
        if type(old.get(who)) is type(new[who]):
            changed.update([(who, name) for name in _differing(old[who], new[who])])
        else:
            changed.add((who, "id"))
    return changed


def _differing(one: Fight | Combatant, other: Fight | Combatant) -> Iterator[str]:
    return compress(one.__struct_fields__, map(ne, astuple(one), astuple(other)))
