"""What the DM can say about how the parts are played."""

from typing import Annotated, Literal

from msgspec import Meta

from domain.base import Data
from domain.model.state import Combatant

MOST_CAUGHT = 20


class Assumptions(Data, frozen=True):
    """There is no map, so `area` says how many an area catches."""

    enemies: Literal["spread", "focus"] = "spread"
    party: Literal["spend", "save"] = "spend"
    area: Annotated[int, Meta(ge=1, le=MOST_CAUGHT)] = 2

    def spends(self, who: Combatant) -> bool:
        return self.party == "spend" or is_enemy(who)

    def focuses(self, who: Combatant) -> bool:
        return self.enemies == "focus" or not is_enemy(who)


def is_enemy(who: Combatant) -> bool:
    return who.creature.side == "enemies"


def stands(who: Combatant) -> bool:
    return who.place == "present" and who.hit_points != 0 and not who.defeated
