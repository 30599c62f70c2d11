"""The board: all of a view but its log. Its parts are drawn again only when they may have changed."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from domain.base import Document
from domain.engine.ruleset import Ruleset
from domain.model.state import Combatant, Fight
from domain.slicing import yield_point
from projections.audience import THE_DM, THE_TABLE, Audience
from projections.secrecy import Sight, sight_of
from projections.shapes import ConditionView, PromptView, Row, TurnView
from projections.views import initiative
from projections.views.controls import buttons, moves
from projections.views.prompts import prompt_views


class Board(NamedTuple):
    name: str
    settings: Document
    turn: TurnView
    scene: tuple[ConditionView, ...]
    combatants: tuple[Row, ...]
    prompts: tuple[PromptView, ...]


def is_steady(was: Combatant, now: Combatant) -> bool:
    """Whether it changed at most as one who trades blows does, which alters its vitals and nothing else."""
    if (was.hit_points == 0) != (now.hit_points == 0):
        return False
    if was.hit_points != now.hit_points and _bloodies_a_button(was, now):
        return False
    if was.supplies is not now.supplies and _left(was) != _left(now):
        return False
    return now == replace(
        was,
        hit_points=now.hit_points,
        temp_hit_points=now.temp_hit_points,
        supplies=now.supplies,
        fired=now.fired,
        spent=now.spent,
        attacks_left=now.attacks_left,
        last_weapon=now.last_weapon,
        attacked_with=now.attacked_with,
        melee=now.melee,
    )


def _bloodies_a_button(was: Combatant, now: Combatant) -> bool:
    """A system's own field may change an attack at half hit points, as a swarm's does."""
    half = (now.max_hit_points or 0) // 2
    crosses = ((was.hit_points or 0) <= half) != ((now.hit_points or 0) <= half)
    return crosses and any(weapon.fields for weapon in now.creature.attacks)


def _left(combatant: Combatant) -> list[tuple[str, bool]]:
    return [(name, left > 0) for name, left in combatant.supplies.items()]


class BoardRenderer:
    """Draws the boards of one fight. A seat's is the table's, but for its own rows and prompts."""

    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self._boards: dict[bool, list[tuple[Fight, Sight, Board]]] = {True: [], False: []}
        self._rows: dict[tuple[str, bool, bool], tuple[Combatant, tuple[object, ...], Row]] = {}
        self._buttons: dict[tuple[str, bool], tuple[Combatant, tuple[object, ...], dict[str, Any]]] = {}

    def board(self, fight: Fight, audience: Audience) -> Board:
        sight, board = self._shared(fight, THE_DM if audience.is_dm else THE_TABLE)
        if not audience.characters:
            return board
        known = sight.fight.combatants
        rows = (
            self._row(fight, sight, known[row.id], mine=True) if audience.plays(known[row.id]) else row
            for row in board.combatants
        )
        return board._replace(combatants=tuple(rows), prompts=prompt_views(sight, audience, board.prompts))

    def _shared(self, fight: Fight, audience: Audience) -> tuple[Sight, Board]:
        """The last two are kept: every screen asks for the one before a command, and the one after."""
        recent = self._boards[audience.is_dm]
        for drawn, sight, board in recent:
            if drawn is fight:
                return sight, board
        sight = sight_of(fight, self.rules, audience)
        known = sight.fight
        board = Board(
            known.name,
            known.settings,
            initiative.turn(sight),
            initiative.conditions(sight, known.scene),
            tuple([self._row(fight, sight, one, mine=audience.is_dm) for one in initiative.in_order(known)]),
            prompt_views(sight, audience),
        )
        recent[:] = *recent[-1:], (fight, sight, board)
        return sight, board

    def _row(self, fight: Fight, sight: Sight, known: Combatant, *, mine: bool) -> Row:
        yield_point()
        real, key = fight.combatants[known.id], (known.id, sight.is_dm, mine)
        offered = mine and (
            sight.can_add_damage(known.id),
            self.rules.moves and moves(sight, known),
            sight.fight.scene,
        )
        around = (fight.settings, known.id in fight.delaying, offered)
        last = self._rows.get(key)
        # An effect's words follow the round and the names of others.
        if last is None or last[0] is not real or last[1] != around or real.effects:
            row = initiative.row(sight, known, self._buttons_of(sight, known) if mine else None)
            last = self._rows[key] = (real, around, row)
        return last[2]

    def _buttons_of(self, sight: Sight, known: Combatant) -> dict[str, Any]:
        key, around = (known.id, sight.is_dm), (sight.fight.settings, sight.fight.scene)
        last = self._buttons.get(key)
        if last is None or last[1] != around or not is_steady(last[0], known):
            last = self._buttons[key] = (known, around, buttons(sight, known))
        return last[2]
