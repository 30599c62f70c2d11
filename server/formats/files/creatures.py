"""One creature of a file."""

from typing import Any

from domain import fields
from domain.engine import statblocks
from domain.engine.ruleset import Ruleset
from domain.mechanics import roster
from domain.model.creatures import Arrival
from server.formats.files.definitions import OwnEntries, copied_in


def read_fit(value: Any, rules: Ruleset, own: OwnEntries | None = None) -> Arrival:
    """A creature that no fight would accept is refused here, where its place in the file is known."""
    arrival = statblocks.read_arrival(copied_in(value, own or {}, rules), rules)
    with fields.inside("name"):
        roster.require_usable_name(arrival.creature.name)
    return arrival
