"""The time that is stored with an action."""

from collections.abc import Sequence
from datetime import UTC, datetime

from domain.model.events import Event
from domain.model.history import Action
from domain.model.state import DM


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def dm_only_action(number: int, events: Sequence[Event], seat: str = DM) -> Action:
    """An action of a table or a library, at the present time. No player reads those streams."""
    return Action(number, seat, seat, now(), tuple(events), (DM,) * len(events), ())
