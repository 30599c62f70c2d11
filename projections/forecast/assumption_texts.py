"""What a forecast takes for granted, in words."""

from collections.abc import Iterator

from domain.model.state import Fight
from domain.names import listed
from domain.playouts.assumptions import Assumptions
from domain.playouts.playout import ROUNDS

_ENEMIES = {
    "spread": "Enemies spread their attacks over the party.",
    "focus": "Enemies focus their attacks on one target at a time.",
}
_PARTY = {
    "spend": "The party spends its slots and limited uses freely.",
    "save": "The party saves its slots and limited uses.",
}


def assumption_texts(fight: Fight, assumptions: Assumptions) -> Iterator[str]:
    yield _ENEMIES[assumptions.enemies]
    yield _PARTY[assumptions.party]
    yield f"An area catches {'one foe' if assumptions.area == 1 else f'up to {assumptions.area} foes'}."
    yield "There is no map: everyone is in reach, and nobody flees or surrenders."
    if waiting := [who.name for who in fight.staying() if who.place == "waiting"]:
        yield f"Reinforcements stay out: {listed(waiting)}."
    yield "A fight stops when one side is down. Those who are then dying count as fallen, not dead."
    yield f"A fight is cut off after {ROUNDS} rounds."
