"""The two editions of the SRD's rules: 2014 is SRD 5.1, and 2024 is SRD 5.2.1."""

from domain.fields import Field, choice
from domain.model.state import Fight

ORIGINAL, REVISED = "2014", "2024"
EDITION = choice("edition", ORIGINAL, REVISED)
SETTING = Field("edition", EDITION, "Edition", ORIGINAL)


def edition_of(fight: Fight) -> str:
    """A fight from release 0.1 has no such setting."""
    return str(fight.settings.get(SETTING.name, ORIGINAL))


def is_revised(fight: Fight) -> bool:
    return edition_of(fight) == REVISED
