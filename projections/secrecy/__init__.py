"""The one secrecy filter. Every projection reads a fight through a `Sight`, never directly.

It works by allow-lists: what players get is built afresh from the fields named here, so a field or
an event that is added later stays secret until it is let through.
"""

from domain.engine.ruleset import Ruleset
from domain.model.state import DM, Fight
from projections.audience import Audience
from projections.secrecy.events import SeenEvents, event_visibility, filtered
from projections.secrecy.players import PlayersSight
from projections.secrecy.sight import DmSight, Sight

__all__ = ["DmSight", "PlayersSight", "SeenEvents", "Sight", "event_visibility", "filtered", "sight_of"]


def sight_of(fight: Fight, rules: Ruleset, audience: Audience) -> Sight:
    return DmSight(fight, rules) if audience.seat == DM else PlayersSight(fight, rules)
