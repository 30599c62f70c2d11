"""Playing one fight to its end, with seeded dice and nothing stored."""

from collections.abc import Container, Iterator
from itertools import count
from random import Random

from msgspec.structs import replace

from domain import decide, names
from domain.engine.decision import Context, Decision, Sender
from domain.engine.ruleset import Ruleset
from domain.mechanics import allowances
from domain.model.commands import CancelPrompt, Command, NextTurn, ResumePlay, StartFight
from domain.model.creatures import Creature
from domain.model.state import LAIR, Fight
from domain.playouts import answers
from domain.playouts.assumptions import Assumptions, is_enemy, stands
from domain.playouts.figures import Cast
from domain.playouts.results import Ending, Record, Result, ending_of
from domain.playouts.turns import Turn
from domain.refusal import Refusal

ROUNDS = 50
"""A fight that lasts longer is cut off."""
_STEPS = 40
"""The most that one combatant does in a turn, and the most answers for each combatant to one command."""
_FORBIDDEN = ("not-allowed", "no-supply", "empty")


def require_two_sides(fight: Fight, rules: Ruleset) -> None:
    if fight.phase == "ended":
        raise Refusal("not-allowed", "The fight is over, so there is nothing to forecast.")
    standing = [one for one in fight.present() if stands(one)]
    for side, absent in ((True, "No enemy is"), (False, "Nobody of the party is")):
        if all(is_enemy(one) != side for one in standing):
            raise Refusal("not-allowed", f"{absent} standing. A forecast needs two sides.")
    if lacking := [one.name for one in standing if one.hit_points is None or not rules.armor(one)]:
        whom = names.listed(lacking[:5])
        raise Refusal("not-allowed", f"A forecast needs the hit points and the armour class of {whom}.")


class Playout:
    """Many fights from one start. Each depends only on its seed and its number.

    `library` has the creatures that can be summoned, or whose form can be taken, by folded name.
    """

    def __init__(
        self,
        fight: Fight,
        rules: Ruleset,
        assumptions: Assumptions,
        library: dict[str, Creature] | None = None,
    ) -> None:
        self.library = library or {}
        self.start = replace(fight, settings=fight.settings | {"dice": "auto"})
        self.rules, self.assumptions, self.cast = rules, assumptions, Cast(rules, self.start, self.library)

    def decisions(self, seed: int, number: int) -> Iterator[Decision]:
        return _Bout(self, seed, number).decisions()

    def result(self, seed: int, number: int) -> Result:
        bout, record = _Bout(self, seed, number), Record(self.rules, self.start)
        for decision in bout.decisions():
            record.add(decision)
        return record.result(number, bout.ending, bout.last_round, len(bout.refusals))

    def refusals(self, seed: int, number: int) -> list[str]:
        bout = _Bout(self, seed, number)
        for _ in bout.decisions():
            pass
        return bout.refusals

    def abilities(self) -> dict[str, tuple[str, ...]]:
        """The names of what each combatant could use in a fight."""
        parts = {one.id: self.cast[one] for one in self.start.present()}
        return {
            who: tuple(found.entry.name for found in part.own if not found.entry.casting_time)
            for who, part in parts.items()
        }


class _Bout:
    def __init__(self, playout: Playout, seed: int, number: int) -> None:
        self.rules, self.assumed, self.cast = playout.rules, playout.assumptions, playout.cast
        self.fight = playout.start
        self.ending: Ending | None = None
        self.last_round = 0
        self.refusals: list[str] = []
        self._random = random = Random(f"{seed}/{number}").random
        ids = count()
        self._context = Context(
            self.rules,
            Sender(),
            names.Names({}),
            lambda sides: int(random() * sides) + 1,
            lambda prefix: f"{prefix}z{next(ids)}",
            library=playout.library,
            is_strict=True,
        )

    @property
    def context(self) -> Context:
        if len(self._context.names) != len(self.fight.combatants):
            everyone = names.Names({one.id: one.name for one in self.fight.combatants.values()})
            self._context = replace(self._context, names=everyone)
        return self._context

    def decisions(self) -> Iterator[Decision]:
        yield from self._fighting()
        self.ending, self.last_round = ending_of(self.fight), self.fight.round
        if self.ending:
            yield from self._dying()

    def _turns(self) -> range:
        return range(2 * ROUNDS * (len(self.fight.combatants) + 1))

    def _fighting(self) -> Iterator[Decision]:
        last = max(1, self.fight.round) + ROUNDS - 1
        if self.fight.phase == "preparing" or self.fight.paused:
            yield from self._send(ResumePlay() if self.fight.paused else StartFight())
        yield from self._answers()
        for _ in self._turns():
            acting = self.fight.acting
            for who in acting:
                yield from self._turn(who)
            for one in () if LAIR in acting else tuple(self.fight.combatants.values()):
                if one.hit_points != 0 and self.cast[one].at["legendary"] and one.id not in acting:
                    yield from self._act(one.id, "legendary", 1)
            is_last = self.fight.round >= last and self.fight.acted.issuperset(self.fight.order)
            if is_last or self.fight.round > last or ending_of(self.fight):
                return
            if self.fight.acting == acting:
                yield from self._send(NextTurn())

    def _dying(self) -> Iterator[Decision]:
        """With one side down, turns go by until no character is dying. Only winners tend their friends."""
        failures_left = self.rules.dying.failures_left
        for _ in self._turns():
            if not any(one.is_character and failures_left(one) for one in self.fight.present()):
                return
            yield from self._send(NextTurn())
            for who in self.fight.acting if ending_of(self.fight) == self.ending == "won" else ():
                yield from self._turn(who)

    def _turn(self, who: str) -> Iterator[Decision]:
        if who != LAIR:
            yield from self._act(who, "turn", _STEPS)
        elif owner := self.rules.lair_owner(self.fight):
            yield from self._act(owner.id, "lair", 1)

    def _act(self, who: str, timing: str, steps: int) -> Iterator[Decision]:
        turn = Turn(self.rules, self.cast, self.assumed, timing, self._random())
        for _ in range(steps):
            user = self.fight.combatants[who]
            if not stands(user) or self.rules.hindrance(user):
                return
            for wish in turn.wishes(self.fight, user, lambda: self._has_spare_action(who)):
                context = replace(self.context, is_strict=False) if wish.follows else self.context
                decision = self._decided(wish.command, context, _FORBIDDEN)
                turn.note(wish, is_allowed=decision is not None)
                if decision:
                    yield decision
                    if self.fight.prompts:
                        yield from self._answers()
                    break
            else:
                return

    def _has_spare_action(self, who: str) -> bool:
        return bool(allowances.take_spare(decide.begin(self.fight, self.context), who, "action"))

    def _send(self, command: Command) -> Iterator[Decision]:
        if decision := self._decided(command, self.context):
            yield decision
        yield from self._answers()

    def _answers(self) -> Iterator[Decision]:
        for _ in range(_STEPS * len(self.fight.combatants)):
            if not self.fight.prompts:
                return
            answer = answers.next_answer(self.fight, self.assumed)
            decision = self._decided(answer, self.context, _FORBIDDEN)
            if decision := decision or self._decided(CancelPrompt(prompt=answer.prompt), self.context):
                yield decision

    def _decided(self, command: Command, context: Context, expected: Container[str] = ()) -> Decision | None:
        """The rules alone say which wishes are allowed. Any other refusal is a fault in the policies."""
        try:
            decision = decide.decide(self.fight, command, context)
        except Refusal as refusal:
            if refusal.code not in expected:
                self.refusals.append(f"{command}: {refusal.message}")
            return None
        self.fight = decision.fight
        return decision
