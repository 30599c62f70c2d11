"""All that decides a forecast's result."""

from domain.base import Data
from domain.model.creatures import Creature
from domain.model.state import Fight
from domain.playouts.assumptions import Assumptions

FIGHTS = 1_000
MOST_SEED = 2**53 - 1


class Plan(Data, frozen=True):
    """`fight` is the state at the DM's position `at`. `library` has what can be summoned, or become."""

    fight: Fight
    at: int
    assumptions: Assumptions
    seed: int
    library: dict[str, Creature] = {}
