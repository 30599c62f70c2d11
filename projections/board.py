"""The board: all of a view but its log, and the changes from one board to the next."""

from functools import cache
from typing import Any, NamedTuple

from msgspec.structs import asdict

from domain.base import Document
from domain.creatures import ABILITIES
from domain.ruleset import Ruleset
from domain.settings import setting_fields
from domain.statblocks import read_weapon
from domain.state import Combatant, Fight
from projections import initiative, wording
from projections.audience import Audience
from projections.controls import can_add_damage, moves
from projections.forms import field_views
from projections.prompts import prompt_views
from projections.secrecy import Sight, sight_of
from projections.views import ConditionView, Detail, PromptView, Row, RulesView, TurnView


class Board(NamedTuple):
    name: str
    settings: Document
    turn: TurnView
    scene: tuple[ConditionView, ...]
    combatants: tuple[Row, ...]
    prompts: tuple[PromptView, ...]


class Painter:
    """Draws boards for one audience, and draws a row again only when it may have changed."""

    def __init__(self, rules: Ruleset, audience: Audience) -> None:
        self._rules = rules
        self._audience = audience
        self._rows: dict[str, tuple[Combatant, tuple[object, ...], Row]] = {}

    def board(self, fight: Fight) -> Board:
        sight = sight_of(fight, self._rules, self._audience)
        known = sight.fight
        rows = tuple(self._row(fight, sight, combatant) for combatant in initiative.in_order(known))
        return Board(
            known.name,
            known.settings,
            initiative.turn(known),
            initiative.conditions(sight, known.scene),
            rows,
            prompt_views(sight, self._audience),
        )

    def _row(self, fight: Fight, sight: Sight, known: Combatant) -> Row:
        real = fight.combatants[known.id]
        mine = self._audience.runs(known) and (
            can_add_damage(sight, known.id),
            moves(sight, known),
            fight.scene,
        )
        around = (fight.settings, known.id in fight.delaying, mine)
        last = self._rows.get(known.id)
        # An effect's words follow the round and the names of others.
        if last is None or last[0] is not real or last[1] != around or real.effects:
            last = self._rows[known.id] = (real, around, initiative.row(sight, known, self._audience))
        return last[2]


def differences(old: Board, new: Board) -> dict[str, Any]:
    """The fields of `Changes` that turn one board into the other."""
    changed = {name: now for name, was, now in zip(Board._fields, old, new, strict=True) if was != now}
    if changed.pop("combatants", None) is not None:
        before = {row.id: row for row in old.combatants}
        patches = (_patch(before.get(row.id), row) for row in new.combatants if before.get(row.id) is not row)
        changed["combatants"] = tuple(patch for patch in patches if len(patch) > 1)
        order = tuple(row.id for row in new.combatants)
        if order != tuple(before):
            changed["order"] = order
    return changed


def _patch(old: Row | None, new: Row) -> Document:
    return {
        name: now
        for name, now in asdict(new).items()
        if name == "id" or old is None or getattr(old, name) != now
    }


@cache
def rules_view(rules: Ruleset) -> RulesView:
    return RulesView(
        rules.name,
        rules.title,
        ABILITIES,
        tuple(Detail(name, condition.about) for name, condition in rules.conditions.items()),
        rules.damage_types,
        field_views(setting_fields(rules)),
        rules.hit_points_name,
        rules.edges_stack,
        tuple(
            Detail(entry["name"], wording.about_weapon(rules, read_weapon(entry, rules)))
            for entry in rules.armory
        ),
        tuple(Detail(kind, about) for kind, about in rules.ammunition.items()),
    )
