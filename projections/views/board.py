"""The board: all of a view but its log and its undo buttons."""

from collections import deque
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from domain.base import Document
from domain.engine.ruleset import Ruleset
from domain.model.state import Fight
from projections.audience import THE_DM, THE_TABLE, Audience
from projections.secrecy import Sight, sight_of
from projections.shapes import ConditionView, PromptView, Row, TurnView
from projections.views import controls, initiative
from projections.views.fight_cache import FightCache
from projections.views.prompts import prompt_views

# Each screen's update compares the state before a command with the one after, and a replay may be open too.
_STATES_KEPT = 3


class Board(NamedTuple):
    name: str
    settings: Document
    turn: TurnView
    scene: tuple[ConditionView, ...]
    combatants: tuple[Row, ...]
    prompts: tuple[PromptView, ...]


class BoardRenderer:
    """Draws the boards of one fight. Each part is drawn again only when a field that it read has changed."""

    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self._recent: deque[_Boards] = deque(maxlen=_STATES_KEPT)

    def board(self, fight: Fight, audience: Audience) -> Board:
        for boards in self._recent:
            if boards.fight is fight:
                return boards[audience]
        boards = _Boards(self.rules, fight, self._recent[0] if self._recent else None)
        self._recent.appendleft(boards)
        return boards[audience]


class _Boards(dict[Audience, Board]):
    """The boards of one state. A seat's board is the table's, with the controls of its own characters."""

    def __init__(self, rules: Ruleset, fight: Fight, earlier: "_Boards | None") -> None:
        self.fight, self._rules = fight, rules
        self._cache: FightCache = FightCache(fight, None if earlier is None else earlier._cache)
        self._players_cache: FightCache | None = None if earlier is None else earlier._players_cache
        self._players_sight = sight_of(fight, rules, THE_TABLE)

    def __missing__(self, audience: Audience) -> Board:
        if audience.is_dm:
            board = self._with_controls(self._without_controls(THE_DM), audience, self._cache)
        elif audience.characters:
            board = self._with_controls(self[THE_TABLE], audience, self._filtered_cache)
        else:
            board = self._without_controls(THE_TABLE)
        self[audience] = board
        return board

    @cached_property
    def _filtered_cache(self) -> FightCache:
        """A player's controls are worked out from the filtered fight, so that they cannot tell a secret."""
        self._players_cache = FightCache(self._players_sight.fight, self._players_cache)
        return self._players_cache

    def _without_controls(self, audience: Audience) -> Board:
        cached, rules = self._cache.get, self._rules
        rows = [cached(_row, rules, audience, who) for who in cached(_order, rules, audience)]
        prompts = prompt_views(self._sight(audience), audience)
        return Board(*cached(_heading, rules, audience), tuple(rows), prompts)

    def _with_controls(self, board: Board, audience: Audience, cache: FightCache) -> Board:
        sight, rules, is_dm = self._sight(audience), self._rules, audience.is_dm
        rows = [
            replace(
                row,
                mine=True,
                can_add_damage=sight.can_add_damage(row.id),
                **cache.get(controls.buttons, rules, row.id),
                **cache.get(controls.turn_controls, rules, row.id, is_dm),
            )
            if audience.runs(self.fight.combatants[row.id])
            else row
            for row in board.combatants
        ]
        return board._replace(combatants=tuple(rows), prompts=prompt_views(sight, audience, board.prompts))

    def _sight(self, audience: Audience) -> Sight:
        return sight_of(self.fight, self._rules, audience) if audience.is_dm else self._players_sight


def _heading(
    fight: Fight, rules: Ruleset, audience: Audience
) -> tuple[str, Document, TurnView, tuple[ConditionView, ...]]:
    sight = sight_of(fight, rules, audience)
    known = sight.course
    return known.name, known.settings, initiative.turn(sight), initiative.conditions(sight, known.scene)


def _order(fight: Fight, rules: Ruleset, audience: Audience) -> list[str]:
    return initiative.in_order(sight_of(fight, rules, audience))


def _row(fight: Fight, rules: Ruleset, audience: Audience, who: str) -> Row:
    return initiative.row(sight_of(fight, rules, audience), who)
