"""What came of one fight."""

from collections import Counter, defaultdict
from typing import Literal

from domain.base import Data
from domain.engine.decision import Decision
from domain.engine.ruleset import Ruleset
from domain.model import events as e
from domain.model.state import DEAD, SUMMONED, Combatant, Fight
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
    sides = set[bool]()
    for one in fight.combatants.values():
        if (side := is_enemy(one)) not in sides and stands(one):
            if sides:
                return None
            sides.add(side)
    return "won" if sides == {False} else "lost"


def own_health(who: Combatant) -> tuple[int, int]:
    """Hit points and their maximum, not counting those of a borrowed form."""
    own = who.form.own_form if who.form else None
    body = own if own and not own.keeps_health else who
    return body.hit_points or 0, body.max_hit_points or 0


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
                self._damage[self._answerable(event.source)] += event.amount
                if not stands(self._end.combatants[event.who]):
                    self._fell[event.who] = None
            elif type(event) is e.AttackDeclared:
                self._used[event.attacker][event.weapon.name] = None
                if event.weapon.capacity:
                    self._shots[event.attacker][f"{event.weapon.name} shots"] += 1
            elif type(event) is e.WeaponUsed:
                self._used[event.who][event.weapon] = None
                self._used[event.who].update(dict.fromkeys(event.said))

    def _answerable(self, who: str) -> str:
        """What a summoned creature deals counts for its summoner."""
        if who in self._start.combatants or who not in self._end.combatants:
            return who
        bond = self._end.combatants[who].effect(SUMMONED)
        return bond.source if bond else who

    def result(self, number: int, ending: Ending | None, last_round: int, refused: int) -> Result:
        """The `ending` came in the `last_round`, before the death saves were played out."""
        start, end = self._start, self._end
        party = {one.id: end.combatants[one.id] for one in start.present() if not is_enemy(one)}
        characters = [who for who in party if start.combatants[who].is_character]
        died = tuple(
            who for who in characters if party[who].has(DEAD) and not start.combatants[who].has(DEAD)
        )
        return Result(
            number,
            ending or "cut-off",
            last_round - max(1, start.round) + 1,
            end.turns - start.turns,
            self._commands,
            refused,
            {who: own_health(one)[0] for who, one in party.items()},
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
