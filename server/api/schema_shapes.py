"""For the API's schema: the replies that the routes write as plain maps."""

from typing import Literal

from msgspec import Struct, field

from projections.shapes import Health


class Nothing(Struct, forbid_unknown_fields=True):
    pass


class Ready(Struct):
    status: Literal["ok"]


class SummaryRow(Struct):
    """A secret number is `null`."""

    id: str
    name: str
    hit_points: int | None
    health: Health | None
    temp_hit_points: int | None
    conditions: list[str]
    pools: dict[str, int | None]
    loaded: dict[str, int | None]
    supplies: dict[str, int | None]


class SummaryAttack(Struct):
    attacker: str
    target: str
    total: int | None
    outcome: Literal["hit", "miss", "critical-hit", "critical-miss"]


class SummaryPrompt(Struct):
    id: str
    who: str = field(name="for")
    kind: str
    dice: list[str]
    options: list[str]


class Summary(Struct):
    """A small view for scripts and overlays. `turn`, and a prompt's `for`, are a name or `dm`."""

    position: int
    round: int
    turn: str | None
    combatants: list[SummaryRow]
    attacks: list[SummaryAttack]
    prompts: list[SummaryPrompt]
