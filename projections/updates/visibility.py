"""Who may see a new action. This is stored with it, so that a replay shows what was known at the time."""

from collections.abc import Sequence

from domain.model.events import Event
from domain.model.state import Fight
from projections import secrecy
from projections.audience import EVERYONE, THE_TABLE, Audience, character_visibility
from projections.log import write_lines
from projections.views.board import BoardRenderer


def visibility_of(
    events: Sequence[Event], trail: Sequence[Fight], renderer: BoardRenderer, *, is_first: bool
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Who may see each event, and whose log or board the action changes. The DM is always among both.

    `trail` has the fight before each event, and after the last.
    """
    before, after = trail[0], trail[-1]
    visibility, public = secrecy.event_visibility(renderer.rules, events, trail)

    def changes_board(audience: Audience) -> bool:
        return renderer.board(before, audience) != renderer.board(after, audience)

    opening = secrecy.sight_of(before, renderer.rules, THE_TABLE)
    if is_first or any(write_lines(public, opening)) or changes_board(THE_TABLE):
        return visibility, (EVERYONE,)
    party = (character_visibility(c.joined_as) for c in after.present() if c.is_character)
    seen_by = (one for one in party if one in visibility or changes_board(Audience(one, frozenset({one}))))
    return visibility, tuple(seen_by)
