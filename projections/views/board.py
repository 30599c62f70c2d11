"""The board: all of a view but its log and its undo buttons."""

from typing import NamedTuple

from msgspec.structs import replace

from domain.base import Document
from domain.engine.ruleset import Ruleset
from domain.model.state import Fight
from projections.audience import THE_DM, THE_TABLE, Audience, character_visibility
from projections.entry_shapes import EntryButton
from projections.secrecy import Sight, sight_of
from projections.shapes import CombatantView, ConditionView, PromptView, TurnView
from projections.views import controls, entries, initiative
from projections.views.fight_cache import FightCache
from projections.views.prompts import prompt_views

# Each screen's update compares the state before a command with the one after, and a replay may be open too.
_STATES_KEPT = 3


class Board(NamedTuple):
    """`rows` and `controls` are by id. They are kept apart so that all seats can share the table's rows."""

    name: str
    settings: Document
    turn: TurnView
    scene: tuple[ConditionView, ...]
    order: tuple[str, ...]
    prompts: tuple[PromptView, ...]
    rows: dict[str, CombatantView]
    controls: dict[str, tuple[Document, Document, Document, Document]]
    standard: tuple[EntryButton, ...] = ()

    def combatant(self, who: str) -> CombatantView:
        """Its row, with its controls if this audience runs it."""
        if who not in self.controls:
            return self.rows[who]
        after_hit, buttons, listed, turn_controls = self.controls[who]
        return replace(self.rows[who], mine=True, **after_hit, **buttons, **listed, **turn_controls)


class BoardRenderer:
    """Draws the boards of one fight. Each part is drawn again only when a field that it read has changed."""

    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        # The key is the id of a state. The boards keep their state alive, so no other can get that id.
        self._recent: dict[int, _Boards] = {}

    def board(self, fight: Fight, audience: Audience) -> Board:
        """A new state starts from the one that was last asked for, which is usually the one before it."""
        recent = self._recent
        if (boards := recent.pop(id(fight), None)) is None:
            boards = _Boards(self.rules, fight, next(reversed(recent.values()), None))
        recent[id(fight)] = boards
        if len(recent) > _STATES_KEPT:
            del recent[next(iter(recent))]
        return boards[audience]


class _Boards(dict[Audience, Board]):
    """The boards of one state. A seat's board is the table's, with the controls of its own characters."""

    def __init__(self, rules: Ruleset, fight: Fight, earlier: "_Boards | None") -> None:
        self._rules = rules
        # A player's controls are worked out from the filtered fight, so that they cannot tell a secret.
        self._caches: dict[Audience, FightCache] = {
            audience: FightCache(
                sight_of(fight, rules, audience), None if earlier is None else earlier._caches[audience]
            )
            for audience in (THE_DM, THE_TABLE)
        }

    def __missing__(self, audience: Audience) -> Board:
        cache = self._caches[THE_DM if audience.is_dm else THE_TABLE]
        sight, rules = cache.sight, self._rules
        shared = self[THE_TABLE] if audience.characters else self._shared(sight, audience)
        party = self._caches[THE_DM].get(_party)
        played = [who for one in audience.characters for who in party.get(one, ())]
        own = {
            who: (
                self._after_hit(who) if who in sight.can_add_damage else {},
                cache.get(controls.buttons, rules, who),
                cache.get(entries.listed, rules, who),
                cache.get(controls.turn_controls, rules, who, sight.is_dm),
            )
            for who in (shared.order if audience.is_dm else played)
        }
        prompts = prompt_views(sight, audience, shared.prompts) if audience.characters else shared.prompts
        standard = entries.standard(rules, shared.settings.get("edition", "")) if audience.seat else ()
        board = self[audience] = shared._replace(prompts=prompts, controls=own, standard=standard)
        return board

    def _after_hit(self, who: str) -> Document:
        """The players' sight leaves out what a hit dealt, so the riders come from the whole fight."""
        return {
            "can_add_damage": True,
            "riders": self._caches[THE_DM].get(entries.open_riders, self._rules, who),
        }

    def _shared(self, sight: Sight, audience: Audience) -> Board:
        """Rows are cached by what they read of the whole fight, since filtering is a part of drawing one."""
        cached, rules, known = self._caches[THE_DM].get, self._rules, sight.outline
        order = cached(_order, rules, audience)
        return Board(
            known.name,
            known.settings,
            initiative.turn(sight),
            initiative.conditions(sight, known.scene),
            order,
            prompt_views(sight, audience),
            {who: cached(_row, rules, audience, who) for who in order},
            controls={},
        )


def _order(fight: Fight, rules: Ruleset, audience: Audience) -> tuple[str, ...]:
    return sight_of(fight, rules, audience).in_order()


def _party(fight: Fight) -> dict[str, list[str]]:
    """The ids of the characters on the table's board, by the visibility that their seats hold."""
    party: dict[str, list[str]] = {}
    for one in fight.combatants.values():
        if one.is_played and one.seen:
            party.setdefault(character_visibility(one.player), []).append(one.id)
    return party


def _row(fight: Fight, rules: Ruleset, audience: Audience, who: str) -> CombatantView:
    return initiative.row(sight_of(fight, rules, audience), who)
