"""What came of one fight."""

from collections import Counter, defaultdict
from typing import Literal

from domain.base import Data
from domain.engine.decision import Decision
from domain.engine.ruleset import Ruleset
from domain.model import events as e
from domain.model.state import DEAD, Combatant, Fight
from domain.playouts.assumptions import is_enemy, stands

Ending = Literal["won", "lost", "cut-off"]


class Result(Data, frozen=True):
    """The maps are by combatant. `hit_points` and `spent` are the party's, and `damage` is what each dealt.

    `refused` counts the commands that the rules turned down, which is a fault in the policies.
    """

    number: int
    ending: Ending
    rounds: int
    turns: int
    commands: int
    refused: int
    hit_points: dict[str, int]
    fell: tuple[str, ...]
    died: tuple[str, ...]
    spent: dict[str, dict[str, int]]
    damage: dict[str, int]
    used: dict[str, tuple[str, ...]]


def ending_of(fight: Fight) -> Ending | None:
    """If the last of both sides fall together, the party has not won."""
    sides = {is_enemy(one) for one in fight.combatants.values() if stands(one)}
    return None if len(sides) == 2 else "won" if sides == {False} else "lost"


class Record:
    """Reads a fight's events as it is played."""

    def __init__(self, rules: Ruleset, start: Fight) -> None:
        self._rules, self._start, self._end, self._commands = rules, start, start, 0
        self._fell: dict[str, None] = {}
        self._damage = Counter[str]()
        self._shots: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._used: defaultdict[str, dict[str, None]] = defaultdict(dict)

    def add(self, decision: Decision) -> None:
        self._end = decision.fight
        self._commands += 1
        for event in decision.events:
            if type(event) is e.DamageTaken:
                self._damage[event.source] += event.amount
                if not stands(self._end.combatants[event.who]):
                    self._fell[event.who] = None
            elif type(event) is e.AttackDeclared:
                self._used[event.attacker][event.weapon.name] = None
                if event.weapon.capacity:
                    self._shots[event.attacker][f"{event.weapon.name} shots"] += 1
            elif type(event) is e.WeaponUsed:
                self._used[event.who][event.weapon] = None

    def result(self, number: int, refused: int) -> Result:
        start, end = self._start, self._end
        party = {one.id: end.combatants[one.id] for one in start.present() if not is_enemy(one)}
        characters = [who for who in party if start.combatants[who].is_character]
        died = tuple(
            who for who in characters if party[who].has(DEAD) and not start.combatants[who].has(DEAD)
        )
        return Result(
            number,
            ending_of(end) or "cut-off",
            end.round - max(1, start.round) + 1,
            end.turns - start.turns,
            self._commands,
            refused,
            {who: one.hit_points or 0 for who, one in party.items()},
            tuple(who for who in characters if who in self._fell or who in died),
            died,
            {who: self._spent(start.combatants[who], one) for who, one in party.items()},
            {who: amount for who, amount in self._damage.items() if who in start.combatants},
            {who: tuple(used) for who, used in self._used.items() if who in start.combatants},
        )

    def _spent(self, before: Combatant, after: Combatant) -> dict[str, int]:
        spent = {
            pool.label: before.pools.get(name, 0) - after.pools.get(name, 0)
            for name, pool in self._rules.pools(before.creature).items()
            if not pool.tally and name not in self._rules.absorbs
        }
        spent |= {name: had - after.supplies.get(name, 0) for name, had in before.supplies.items()}
        return {name: count for name, count in (spent | self._shots[before.id]).items() if count > 0}
