"""A forecast, as the API and the command line give it. A chance runs from 0 to 1."""

from msgspec import Struct

from domain.model.creatures import Side
from domain.playouts.results import Ending


class Margins(Struct, frozen=True):
    """Each figure is within its margin of the true one, 19 times in 20."""

    party_wins: float
    party_loses: float
    cut_off: float
    someone_falls: float
    someone_dies: float
    mean_rounds: float


class RoundsChance(Struct, frozen=True):
    rounds: int
    chance: float


class Spending(Struct, frozen=True):
    name: str
    mean: float


class CharacterForecast(Struct, frozen=True):
    """`hit_points` are those at the start. Eight fights in ten leave between `low` and `high`."""

    id: str
    name: str
    hit_points: int
    max_hit_points: int
    mean_hit_points: float
    low: int
    high: int
    falls: float
    dies: float
    spent: tuple[Spending, ...]


class DamageDealt(Struct, frozen=True):
    id: str
    name: str
    side: Side
    mean: float


class Unused(Struct, frozen=True):
    """What a combatant, or every copy of one creature, used in none of the fights."""

    name: str
    abilities: tuple[str, ...]


class SampleFight(Struct, frozen=True):
    """One of the fights that were played, with how many characters `fell` and `died` in it."""

    number: int
    ending: Ending
    rounds: int
    fell: int
    died: int


class Forecast(Struct, frozen=True):
    """`fights` of those `planned` have been played, from the DM's position `at`.

    `refused` counts the commands that the rules turned down, which the policies should never send.
    """

    fights: int
    planned: int
    seed: int
    at: int
    party_wins: float
    party_loses: float
    cut_off: float
    someone_falls: float
    someone_dies: float
    mean_rounds: float
    margins: Margins
    rounds: tuple[RoundsChance, ...]
    characters: tuple[CharacterForecast, ...]
    damage: tuple[DamageDealt, ...]
    unused: tuple[Unused, ...]
    assumptions: tuple[str, ...]
    typical: SampleFight
    worst: SampleFight
    refused: int
