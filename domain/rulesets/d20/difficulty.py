"""How hard a fight is, by the figures of the System Reference Document 5.2.1."""

from domain.engine.classes import level_of
from domain.engine.ruleset import Budget
from domain.engine.vocabulary import EXPERIENCE
from domain.model.creatures import Creature

# fmt: off
_BY_LEVEL = (
    (50, 75, 100), (100, 150, 200), (150, 225, 400), (250, 375, 500),
    (500, 750, 1100), (600, 1000, 1400), (750, 1300, 1700), (1000, 1700, 2100),
    (1300, 2000, 2600), (1600, 2300, 3100), (1900, 2900, 4100), (2200, 3700, 4700),
    (2600, 4200, 5400), (2900, 4900, 6200), (3300, 5400, 7800), (3800, 6100, 9800),
    (4500, 7200, 11700), (5000, 8700, 14200), (5500, 10700, 17200), (6400, 13200, 22000),
)
# fmt: on


def _worth(creature: Creature) -> int | str:
    points = EXPERIENCE.get(creature.challenge) if creature.experience is None else creature.experience
    return "challenge" if points is None else points


def _bear(character: Creature) -> tuple[int, ...] | str:
    level = level_of(character)
    return _BY_LEVEL[min(level, len(_BY_LEVEL)) - 1] if level else "level"


BUDGET = Budget(
    ("Low", "Moderate", "High"),
    "XP",
    _worth,
    _bear,
    "The budgets are from the System Reference Document 5.2.1 by Wizards of the Coast LLC, under CC-BY-4.0.",
)
