"""One creature of a file."""

from typing import Any

from domain import fields, statblocks
from domain.creatures import Arrival
from domain.mechanics import roster
from domain.ruleset import Ruleset


def read_fit(value: Any, rules: Ruleset) -> Arrival:
    """What would keep it out of a fight is refused here, where its place in the file is known."""
    arrival = statblocks.read_arrival(value, rules)
    with fields.inside("name"):
        roster.require_usable_name(arrival.creature.name)
    return arrival
