"""Who is looking."""

from dataclasses import dataclass

from domain.names import fold
from domain.state import DM, Combatant

EVERYONE = "table"
"""The stamp of what the whole table may see."""


def character_stamp(name: str) -> str:
    """The stamp of what only the DM and this character's player may see."""
    return f"character:{fold(name)}"


@dataclass(frozen=True, slots=True)
class Audience:
    """The DM, a seat with the stamps of its characters, or, with no seat, the table screen."""

    seat: str = ""
    characters: frozenset[str] = frozenset()

    @property
    def is_dm(self) -> bool:
        return self.seat == DM

    def may_see(self, stamp: str) -> bool:
        return self.is_dm or stamp == EVERYONE or stamp in self.characters

    def plays(self, combatant: Combatant) -> bool:
        return combatant.is_character and character_stamp(combatant.joined_as) in self.characters

    def runs(self, combatant: Combatant) -> bool:
        return self.is_dm or self.plays(combatant)


THE_DM = Audience(DM)
THE_TABLE = Audience()
