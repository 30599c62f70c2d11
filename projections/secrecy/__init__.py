"""The one secrecy filter. Every projection reads a fight through a `Sight`, never directly.

It works by allow-lists: what players get is built afresh from the fields named here, so a field or
an event that is added later stays secret until it is let through.
"""

from projections.secrecy.events import filtered, stamps
from projections.secrecy.sight import DmSight, PlayersSight, Sight, sight_of

__all__ = ["DmSight", "PlayersSight", "Sight", "filtered", "sight_of", "stamps"]
