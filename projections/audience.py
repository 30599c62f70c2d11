"""Who is looking at a fight, and which events each may see."""

from domain.base import Data, memoized
from domain.model.state import DM, Combatant
from domain.names import fold

EVERYONE = "table"
"""The visibility of an event that the whole table may see."""


@memoized
def character_visibility(name: str) -> str:
    """The visibility of an event that only the DM and this character's player may see."""
    return f"character:{fold(name)}"


class Audience(Data, frozen=True, cache_hash=True):
    """The DM, a seat or, with no seat, the table screen. `characters` holds a visibility for each."""

    seat: str = ""
    characters: frozenset[str] = frozenset()

    @property
    def is_dm(self) -> bool:
        return self.seat == DM

    def may_see(self, visibility: str) -> bool:
        return visibility == EVERYONE or self.seat == DM or visibility in self.characters

    def plays(self, combatant: Combatant) -> bool:
        return (
            bool(self.characters)
            and combatant.is_played
            and character_visibility(combatant.player) in self.characters
        )

    def runs(self, combatant: Combatant) -> bool:
        return self.seat == DM or self.plays(combatant)


THE_DM = Audience(DM)
THE_TABLE = Audience()
