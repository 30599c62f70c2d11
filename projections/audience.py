"""Who is looking."""

from domain.base import Data, memoized
from domain.model.state import DM, Combatant
from domain.names import fold

EVERYONE = "table"
"""The stamp of what the whole table may see."""


@memoized
def character_visibility(name: str) -> str:
    """The stamp of what only the DM and this character's player may see."""
    return f"character:{fold(name)}"


class Audience(Data, frozen=True, cache_hash=True):
    """The DM, a seat with the stamps of its characters, or, with no seat, the table screen."""

    seat: str = ""
    characters: frozenset[str] = frozenset()

    @property
    def is_dm(self) -> bool:
        return self.seat == DM

    def may_see(self, stamp: str) -> bool:
        return stamp == EVERYONE or self.seat == DM or stamp in self.characters

    def plays(self, combatant: Combatant) -> bool:
        return (
            bool(self.characters)
            and combatant.is_character
            and character_visibility(combatant.joined_as) in self.characters
        )

    def runs(self, combatant: Combatant) -> bool:
        return self.seat == DM or self.plays(combatant)


THE_DM = Audience(DM)
THE_TABLE = Audience()
