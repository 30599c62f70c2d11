"""The running totals of a forecast.

Every total is a whole number or a set, so the order in which batches are merged changes nothing. One seed
therefore gives one result on any number of cores.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from domain.playouts.results import Ending, Result


class FightEnd(NamedTuple):
    """How a fight ended, with the hit points that the party's side had left in all."""

    ending: Ending
    rounds: int
    fell: int
    died: int
    hit_points: int


@dataclass
class Tally:
    """`first` has the lowest number of a fight with each end. `spent` is by combatant and label."""

    ends: Counter[FightEnd] = field(default_factory=Counter)
    first: dict[FightEnd, int] = field(default_factory=dict)
    hit_points: defaultdict[str, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    fell: Counter[str] = field(default_factory=Counter)
    died: Counter[str] = field(default_factory=Counter)
    spent: Counter[tuple[str, str]] = field(default_factory=Counter)
    damage: Counter[str] = field(default_factory=Counter)
    abilities: dict[str, tuple[str, ...]] = field(default_factory=dict)
    used: set[tuple[str, str]] = field(default_factory=set)
    fights: int = 0
    refused: int = 0

    def add(self, result: Result) -> None:
        left = sum(result.hit_points.values())
        end = FightEnd(result.ending, result.rounds, len(result.fell), len(result.died), left)
        self.ends[end] += 1
        self._note(end, result.number)
        for who, hit_points in result.hit_points.items():
            self.hit_points[who][hit_points] += 1
        self.fell.update(result.fell)
        self.died.update(result.died)
        self.spent.update({(who, what): n for who, all_ in result.spent.items() for what, n in all_.items()})
        self.damage.update(result.damage)
        self.used.update((who, name) for who, names in result.used.items() for name in names)
        self.fights += 1
        self.refused += result.refused

    def merge(self, other: "Tally") -> None:
        self.ends.update(other.ends)
        for end, number in other.first.items():
            self._note(end, number)
        for who, counts in other.hit_points.items():
            self.hit_points[who].update(counts)
        self.fell.update(other.fell)
        self.died.update(other.died)
        self.spent.update(other.spent)
        self.damage.update(other.damage)
        self.abilities |= other.abilities
        self.used |= other.used
        self.fights += other.fights
        self.refused += other.refused

    def _note(self, end: FightEnd, number: int) -> None:
        self.first[end] = min(number, self.first.get(end, number))
